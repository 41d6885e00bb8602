package dev.hearth.internal.notification;

import static dev.hearth.api.InvalidInputException.requirePresent;

import dev.hearth.api.Change;
import dev.hearth.api.ChangeEvent;
import dev.hearth.api.CursorPage;
import dev.hearth.api.CursorRequest;
import dev.hearth.api.Notification;
import dev.hearth.api.NotificationService;
import dev.hearth.api.UserId;
import dev.hearth.internal.access.Policy;
import dev.hearth.internal.access.ProfileTable;
import dev.hearth.internal.call.Call;
import dev.hearth.internal.call.Found;
import dev.hearth.internal.commit.Event;
import dev.hearth.internal.commit.Plan;
import dev.hearth.internal.feature.Context;
import dev.hearth.internal.paging.CursorCodec;
import dev.hearth.spi.Document;
import dev.hearth.spi.Write;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The notification service. */
public final class DefaultNotificationService implements NotificationService {
  private final Context context;
  private final NotificationTables tables;
  private final ReadStateTable states;
  private final ProfileTable profiles;
  private final Badges badges;
  private final Runnable onRead;

  /** {@code onRead} runs whenever notifications are listed or counted. */
  public DefaultNotificationService(Context context, Runnable onRead) {
    this.context = context;
    this.tables = NotificationTables.of(context.schema());
    this.states = tables.states();
    this.profiles = context.schema().profiles();
    this.badges = new Badges(context, tables);
    this.onRead = onRead;
  }

  @Override
  public CursorPage<Notification> list(UserId user, CursorRequest request) {
    return context.calls().run("notifications.list", user, call -> page(call, user, request));
  }

  @Override
  public int unreadCount(UserId user) {
    return context.calls().run("notifications.unreadCount", user, call -> count(call, user));
  }

  @Override
  public Change markSeen(UserId user, String headCursor) {
    return context.change(
        "notifications.markSeen",
        user,
        call -> planSeen(call, user, PageMark.parse(NotificationPages.scope(user), headCursor)));
  }

  @Override
  public Change setEnabled(UserId user, Notification.Type type, boolean enabled) {
    return context.change(
        "notifications.setEnabled",
        user,
        call -> planSwitch(call, user, requirePresent(type, "type"), enabled));
  }

  @Override
  public Set<Notification.Type> enabledTypes(UserId user) {
    return context
        .calls()
        .run(
            "notifications.enabledTypes",
            user,
            call -> {
              Found found = call.get(states.key(user), profiles.key(user)).await();
              ReadState state =
                  profiles.isDeleting(found.get(profiles.key(user)))
                      ? ReadState.INITIAL
                      : states.decode(found.get(states.key(user)));
              Set<Notification.Type> types = EnumSet.allOf(Notification.Type.class);
              types.removeIf(type -> !state.isEnabled(type));
              return Collections.unmodifiableSet(types);
            });
  }

  private CursorPage<Notification> page(Call call, UserId user, CursorRequest request) {
    onRead.run();
    return new NotificationPages(context, tables).read(call, user, request);
  }

  private int count(Call call, UserId user) {
    onRead.run();
    return badges.count(call, user);
  }

  private Plan<Change> planSeen(Call call, UserId user, PageMark page) {
    Found found = call.get(Recipient.keys(tables, user)).await();
    Document stored = found.get(states.key(user));
    Event event = new Event(ChangeEvent.Type.NOTIFICATIONS_SEEN, user, user, null);
    if (call.wrote(stored)) {
      return Plan.alreadySo(call, stored, event);
    }
    requireAccount(call, user, found);
    if (page.isFromTheFuture(found.readTime(), call.now())) {
      throw CursorCodec.damaged();
    }
    Recipient recipient = Recipient.in(tables, user, found);
    if (!page.seen().readAt().isAfter(recipient.state().seen().readAt())) {
      return Plan.settled(new Change(false));
    }
    ReadState next = badges.marked(call, recipient, page);
    Write write = states.markSeen(user, stored, next.seen(), next.quietSum(), call.token());
    return Plan.change(List.of(write), event);
  }

  private Plan<Change> planSwitch(Call call, UserId user, Notification.Type type, boolean enabled) {
    Found found = call.get(states.key(user), profiles.key(user)).await();
    Document stored = found.get(states.key(user));
    Event event = new Event(ChangeEvent.Type.NOTIFICATION_TYPE_SWITCHED, user, user, null);
    if (!call.wrote(stored)) {
      requireAccount(call, user, found);
    }
    Set<String> off = new HashSet<>(states.decode(stored).off());
    boolean changes = enabled ? off.remove(type.name()) : off.add(type.name());
    return changes
        ? Plan.change(List.of(states.switchOff(user, stored, off, call.token())), event)
        : Plan.alreadySo(call, stored, event);
  }

  private void requireAccount(Call call, UserId user, Found found) {
    Policy.requireNotSuspended(call, Policy.requireAccount(profiles.salvage(found, user)));
  }
}
