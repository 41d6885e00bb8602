package dev.hearth.internal.follow;

import dev.hearth.api.ChangeEvent;
import dev.hearth.api.UserId;
import dev.hearth.internal.access.EdgeType;
import dev.hearth.internal.access.Pair;
import dev.hearth.internal.commit.Event;
import java.util.ArrayList;
import java.util.List;

/**
 * What a user's block, or background work for them, has done to a pair, as the events of calls that
 * do the same.
 */
record PairEvents(UserId user, Pair before, Pair after) {
  List<Event> all() {
    UserId other = before.other(user);
    List<Event> events = new ArrayList<>();
    addIf(events, lost(user, EdgeType.FOLLOWS), ChangeEvent.Type.UNFOLLOWED, user);
    addIf(events, lost(user, EdgeType.REQUESTS), ChangeEvent.Type.REQUEST_CANCELLED, user);
    addIf(events, lost(user, EdgeType.BLOCKS), ChangeEvent.Type.UNBLOCKED, user);
    addIf(events, lost(user, EdgeType.MUTES), ChangeEvent.Type.UNMUTED, user);
    addIf(events, lost(other, EdgeType.MUTES), ChangeEvent.Type.UNMUTED, other);
    addIf(events, lost(other, EdgeType.FOLLOWS), ChangeEvent.Type.FOLLOWER_REMOVED, user);
    addIf(events, gained(other, EdgeType.REQUESTS), ChangeEvent.Type.FOLLOW_REQUESTED, other);
    ChangeEvent.Type answer =
        gained(other, EdgeType.FOLLOWS)
            ? ChangeEvent.Type.REQUEST_APPROVED
            : ChangeEvent.Type.REQUEST_REJECTED;
    addIf(events, lost(other, EdgeType.REQUESTS), answer, user);
    return events;
  }

  private void addIf(List<Event> events, boolean happened, ChangeEvent.Type type, UserId actor) {
    if (happened) {
      events.add(new Event(type, actor, before.other(actor), null));
    }
  }

  private boolean lost(UserId from, EdgeType type) {
    return before.has(from, type) && !after.has(from, type);
  }

  private boolean gained(UserId from, EdgeType type) {
    return !before.has(from, type) && after.has(from, type);
  }
}
