package dev.hearth.internal.notification;

import static dev.hearth.api.InvalidInputException.requirePresent;

import dev.hearth.api.CursorRequest;
import dev.hearth.internal.call.Call;
import dev.hearth.internal.paging.CursorCipher;
import dev.hearth.internal.paging.CursorCodec;
import dev.hearth.internal.paging.CursorScope;
import dev.hearth.spi.Position;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The groups whose rows a page has passed, though their true place is further down. They travel in
 * a second part of the cursor, since the next page would not meet their rows.
 *
 * @param places of the highest that fit
 * @param rest where to find any others again
 */
record CarriedGroups(List<Position> places, @Nullable Span rest) {
  static final CarriedGroups NONE = new CarriedGroups(List.of(), null);

  /** With the longest first part, a cursor still has fewer than 4,096 characters. */
  private static final int MOST_BYTES = 1_350;

  private static final String SEPARATOR = ".";

  /**
   * The times of some groups' rows, both included.
   *
   * @param due the time of the highest of their places. A page that reaches it reads the rows
   *     again.
   */
  record Span(Instant newest, Instant oldest, Instant due) {
    Span with(Span other) {
      return new Span(
          Collections.max(List.of(newest, other.newest)),
          Collections.min(List.of(oldest, other.oldest)),
          Collections.max(List.of(due, other.due)));
    }

    /** Whether a page reaches it, which ends at a place or else at the end of the list. */
    boolean isDueBy(@Nullable Position end) {
      return end == null || !end.time().isAfter(due);
    }
  }

  /** Names the first groups that fit, and spans the rows of the others. */
  static CarriedGroups of(List<Candidate> groups, Function<Candidate, Span> spanOf) {
    List<Position> places = new ArrayList<>();
    int bytes = 0;
    for (Candidate group : groups) {
      bytes += bytesOf(group.place());
      if (bytes <= MOST_BYTES) {
        places.add(group.place());
      }
    }
    return new CarriedGroups(
        places, groups.stream().skip(places.size()).map(spanOf).reduce(Span::with).orElse(null));
  }

  /** The same, with any span that the page has left unread. */
  CarriedGroups with(@Nullable Span unread) {
    return unread == null
        ? this
        : new CarriedGroups(places, rest == null ? unread : rest.with(unread));
  }

  /** The request with only the first part of its cursor. */
  static CursorRequest without(CursorRequest request) {
    Optional<String> cursor = requirePresent(request, "request").cursor();
    return CursorRequest.of(
        cursor
            .map(whole -> whole.indexOf(SEPARATOR) > 0 ? whole.split("\\.", 2)[0] : whole)
            .orElse(null),
        request.size());
  }

  static CarriedGroups in(
      Call call, CursorCipher cipher, CursorScope scope, CursorRequest request) {
    String cursor = request.cursor().orElse("");
    if (!cursor.contains(SEPARATOR)) {
      return NONE;
    }
    CursorCodec part = CursorCodec.open(scope, cursor.substring(cursor.indexOf(SEPARATOR) + 1));
    if (part.kind() != CursorCodec.Kind.ENCRYPTED_PAGE) {
      return new CarriedGroups(placesIn(part.contents()), null);
    }
    ByteBuffer bytes = cipher.open(call, scope, part.contents());
    Span rest = new Span(CursorCodec.time(bytes), CursorCodec.time(bytes), CursorCodec.time(bytes));
    return new CarriedGroups(placesIn(bytes), rest);
  }

  /** A span is encrypted, since it can tell when a hidden person acted. */
  String appendedTo(String cursor, Call call, CursorCipher cipher, CursorScope scope) {
    if (equals(NONE)) {
      return cursor;
    }
    ByteBuffer bytes =
        ByteBuffer.allocate(
            (rest == null ? 0 : 3 * Long.BYTES)
                + places.stream().mapToInt(CarriedGroups::bytesOf).sum());
    if (rest != null) {
      List.of(rest.newest(), rest.oldest(), rest.due())
          .forEach(time -> bytes.putLong(CursorCodec.micros(time)));
    }
    for (Position place : places) {
      byte[] encoded = CursorCodec.endingIn(place, new byte[0]);
      bytes.putShort((short) encoded.length).put(encoded);
    }
    return cursor
        + SEPARATOR
        + (rest == null
            ? CursorCodec.wrap(scope, CursorCodec.Kind.PAGE, bytes.array())
            : CursorCodec.wrap(
                scope, CursorCodec.Kind.ENCRYPTED_PAGE, cipher.close(call, scope, bytes.array())));
  }

  private static List<Position> placesIn(ByteBuffer bytes) {
    List<Position> places = new ArrayList<>();
    while (bytes.hasRemaining()) {
      int length = bytes.remaining() < Short.BYTES ? -1 : bytes.getShort();
      if (length <= Long.BYTES || length > bytes.remaining()) {
        throw CursorCodec.damaged();
      }
      places.add(CursorCodec.position(bytes.slice(bytes.position(), length)));
      bytes.position(bytes.position() + length);
    }
    return places;
  }

  private static int bytesOf(Position place) {
    return Short.BYTES + Long.BYTES + place.id().getBytes(StandardCharsets.UTF_8).length;
  }
}
