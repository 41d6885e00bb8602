package dev.hearth.internal.notification;

import static dev.hearth.api.InvalidInputException.requirePresent;

import dev.hearth.api.InvalidInputException;
import dev.hearth.internal.call.Call;
import dev.hearth.internal.paging.CursorCodec;
import dev.hearth.internal.paging.CursorScope;
import dev.hearth.spi.Position;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a first page has shown, as its head cursor holds it.
 *
 * @param began when the page was read, by the clock that gives causes their times
 */
record PageMark(SeenMark seen, Instant began) {
  /** So many digests fit in a cursor. */
  private static final int MOST_SHOWN = 300;

  static PageMark of(Instant readAt, Instant began, Set<Long> shown) {
    return new PageMark(new SeenMark(readAt, began.minus(Call.SETTLE), shown), began);
  }

  static PageMark parse(CursorScope scope, String cursor) {
    if (requirePresent(cursor, "head cursor").isBlank()) {
      throw new InvalidInputException("the head cursor is empty");
    }
    CursorCodec envelope = CursorCodec.open(scope, cursor);
    if (envelope.kind() != CursorCodec.Kind.HEAD) {
      throw new InvalidInputException("the cursor is for paging, and is not a head cursor");
    }
    ByteBuffer contents = envelope.contents();
    Instant readAt = CursorCodec.time(contents);
    Instant since = CursorCodec.time(contents);
    Instant began = CursorCodec.time(contents);
    Set<Long> shown = new LinkedHashSet<>();
    while (contents.remaining() >= Long.BYTES) {
      shown.add(contents.getLong());
    }
    return new PageMark(new SeenMark(readAt, since, shown), began);
  }

  String toCursor(CursorScope scope) {
    List<Long> shown = seen.shown().stream().limit(MOST_SHOWN).toList();
    ByteBuffer contents = ByteBuffer.allocate((3 + shown.size()) * Long.BYTES);
    List.of(seen.readAt(), seen.since(), began)
        .forEach(time -> contents.putLong(CursorCodec.micros(time)));
    shown.forEach(contents::putLong);
    return CursorCodec.wrap(scope, CursorCodec.Kind.HEAD, contents.array());
  }

  /** The same, if whatever lands late with a time below a place and below the page's is seen. */
  PageMark endingAt(@Nullable Position place) {
    if (place == null || !place.time().isAfter(seen.since())) {
      return this;
    }
    Instant since = Collections.min(List.of(place.time(), began));
    return new PageMark(new SeenMark(seen.readAt(), since, seen.shown()), began);
  }

  /** No page has such a mark. One never moves back, so it would silence the user for good. */
  boolean isFromTheFuture(Instant storeTime, Instant now) {
    return seen.readAt().isAfter(storeTime)
        || seen.since().isAfter(began)
        || began.isAfter(now.plus(Call.SETTLE));
  }
}
