package dev.hearth.internal.notification;

import static dev.hearth.api.InvalidInputException.requirePresent;

import dev.hearth.api.CursorPage;
import dev.hearth.api.CursorRequest;
import dev.hearth.api.Notification;
import dev.hearth.api.StoredDataException;
import dev.hearth.api.UserId;
import dev.hearth.internal.call.Call;
import dev.hearth.internal.call.Found;
import dev.hearth.internal.feature.Context;
import dev.hearth.internal.paging.CursorCodec;
import dev.hearth.internal.paging.CursorScope;
import dev.hearth.internal.paging.Pager;
import dev.hearth.spi.Position;
import java.time.Instant;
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
      NotificationScan scan, List<Candidate> shown, Instant readAt, Instant began) {
    boolean endsAt(Position place) {
      return !shown.isEmpty() && shown.get(shown.size() - 1).place().equals(place);
    }
  }

  CursorPage<Notification> read(Call call, UserId user, CursorRequest request) {
    CursorScope scope = scope(user);
    PageCursor start =
        requirePresent(request, "request")
            .cursor()
            .map(cursor -> PageCursor.readFrom(context.pager().unwrap(call, scope, cursor)))
            .orElse(PageCursor.FIRST);

    // Most pages end above the groups that the cursor had no room for, and need not look for them.
    Span postponed = start.carried().rest();
    Scanned page = scan(call, user, start.withoutSpan(), request.size());
    if (postponed != null && postponed.isDueBy(page.scan().resume())) {
      postponed = null;
      page = scan(call, user, start, request.size());
    }

    Position resume = page.scan().resume();
    String next = null;
    if (resume != null) {
      CarriedGroups carried = page.scan().toCarry(resume).with(postponed);
      boolean wasSecret =
          request.cursor().filter(cursor -> Pager.isEncrypted(scope, cursor)).isPresent();
      boolean isSecret =
          !page.endsAt(resume)
              || carried.rest() != null
              || page.scan().carriesSecret(resume, wasSecret);
      byte[] contents = PageCursor.bytesOf(resume, carried, call.began(), page.readAt());
      next = context.pager().wrap(call, scope, contents, isSecret);
    }
    return new CursorPage<>(
        page.shown().stream().map(page.scan()::describe).toList(),
        Optional.ofNullable(next),
        start.after() == null ? Optional.of(markOf(page).toCursor(scope)) : Optional.empty());
  }

  private Scanned scan(Call call, UserId user, PageCursor start, int size) {
    SourceStreams streams = new SourceStreams(tables, call, user, ReadState.INITIAL, start, size);
    Found read = call.get(Recipient.keys(tables, user)).await();
    Instant began = call.now();
    NotificationScan scan =
        new NotificationScan(
            context, tables, call, Recipient.in(tables, user, read), streams, start.after());
    try {
      start.carried().places().forEach(scan::carry);
    } catch (StoredDataException namesNoTarget) {
      throw CursorCodec.damaged();
    }
    List<Candidate> shown = scan.take(size);
    return new Scanned(scan, shown, streams.firstReadAt(read.readTime()), began);
  }

  /** What lands late below the first page would not have been on it anyway. */
  private static PageMark markOf(Scanned page) {
    Set<Long> digests = new LinkedHashSet<>();
    for (Candidate candidate : page.shown()) {
      candidate.causes().latest().forEach(cause -> digests.add(candidate.topic().digest(cause)));
    }
    return PageMark.of(page.readAt(), page.began(), digests).endingAt(page.scan().resume());
  }
}
