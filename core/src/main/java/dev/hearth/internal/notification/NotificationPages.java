package dev.hearth.internal.notification;

import dev.hearth.api.CursorPage;
import dev.hearth.api.CursorRequest;
import dev.hearth.api.Notification;
import dev.hearth.api.StoredDataException;
import dev.hearth.api.UserId;
import dev.hearth.internal.call.Call;
import dev.hearth.internal.call.Found;
import dev.hearth.internal.feature.Context;
import dev.hearth.internal.paging.CursorCipher;
import dev.hearth.internal.paging.CursorCodec;
import dev.hearth.internal.paging.CursorScope;
import dev.hearth.internal.paging.PageStart;
import dev.hearth.spi.Position;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads a page of a user's notifications, and makes its cursors. */
record NotificationPages(Context context, NotificationTables tables) {
  static CursorScope scope(UserId user) {
    return CursorScope.of("notifications", user, user);
  }

  /** A scan that has taken its page. */
  private record Scanned(
      NotificationScan scan, List<Candidate> shown, Instant readAt, Instant began) {}

  CursorPage<Notification> read(Call call, UserId user, CursorRequest request) {
    CursorScope scope = scope(user);
    CursorCipher cipher = context.pager().cipher();
    PageStart start = context.pager().start(call, scope, CarriedGroups.without(request));
    CarriedGroups carried = CarriedGroups.in(call, cipher, scope, request);

    // Most pages end above the groups that the cursor had no room for, and need not look for them.
    CarriedGroups.Span unread = carried.rest();
    Scanned page = scan(call, user, start, new CarriedGroups(carried.places(), null));
    if (unread != null && unread.isDueBy(page.scan().resume())) {
      page = scan(call, user, start, carried);
      unread = null;
    }

    List<Candidate> shown = page.shown();
    Position resume = page.scan().resume();
    String next = null;
    if (resume != null) {
      boolean isHidden = shown.isEmpty() || !shown.get(shown.size() - 1).place().equals(resume);
      next =
          page.scan()
              .toCarry(resume)
              .with(unread)
              .appendedTo(
                  context.pager().cursorAt(call, scope, resume, isHidden, 0), call, cipher, scope);
    }
    return new CursorPage<>(
        shown.stream().map(page.scan()::describe).toList(),
        Optional.ofNullable(next),
        start.after() == null ? Optional.of(markOf(page).toCursor(scope)) : Optional.empty());
  }

  private Scanned scan(Call call, UserId user, PageStart start, CarriedGroups carried) {
    SourceStreams streams =
        new SourceStreams(
            tables, call, user, ReadState.INITIAL, start.after(), carried.rest(), start.size());
    Found read = call.get(Recipient.keys(tables, user)).await();
    Instant began = call.now();
    NotificationScan scan =
        new NotificationScan(
            context, tables, call, Recipient.in(tables, user, read), streams, start.after());
    try {
      carried.places().forEach(scan::carry);
    } catch (StoredDataException namesNoTarget) {
      throw CursorCodec.damaged();
    }
    List<Candidate> shown = scan.take(start.size());
    return new Scanned(scan, shown, streams.firstReadAt(read.readTime()), began);
  }

  /** What lands late below the first page would not have been on it anyway. */
  private static SeenMark markOf(Scanned page) {
    Position resume = page.scan().resume();
    Instant since = page.began().minus(Call.SETTLE);
    if (resume != null && resume.time().isAfter(since)) {
      since = Collections.min(List.of(resume.time(), page.began()));
    }
    Set<Long> digests = new LinkedHashSet<>();
    for (Candidate candidate : page.shown()) {
      candidate.causes().latest().forEach(cause -> digests.add(candidate.topic().digest(cause)));
    }
    return new SeenMark(page.readAt(), since, digests);
  }
}
