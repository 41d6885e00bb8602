package dev.hearth.internal.notification;

import dev.hearth.internal.paging.CursorCodec;
import dev.hearth.spi.Position;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The groups whose rows are above a cursor, though their true place is below it. They travel in the
 * cursor, since the next page would not meet their rows.
 *
 * @param places of the highest that fit
 * @param rest where to find any others again
 */
record CarriedGroups(List<Position> places, @Nullable Span rest) {
  static final CarriedGroups NONE = new CarriedGroups(List.of(), null);

  /** Beside the longest id, these still leave a cursor below 4,096 characters. */
  private static final int MOST_BYTES = 1_350;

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

  static CarriedGroups readFrom(ByteBuffer bytes) {
    int header = length(bytes);
    Span rest =
        header % 2 == 0
            ? null
            : new Span(CursorCodec.time(bytes), CursorCodec.time(bytes), CursorCodec.time(bytes));
    List<Position> places = new ArrayList<>();
    while (places.size() < header / 2) {
      int length = length(bytes);
      if (length <= Long.BYTES || length > bytes.remaining()) {
        throw CursorCodec.damaged();
      }
      places.add(CursorCodec.position(bytes.slice(bytes.position(), length)));
      bytes.position(bytes.position() + length);
    }
    return new CarriedGroups(places, rest);
  }

  /** They start with twice the number of places, and one more if a span comes before those. */
  byte[] toBytes() {
    int spanBytes = rest == null ? 0 : 3 * Long.BYTES;
    int placeBytes = places.stream().mapToInt(CarriedGroups::bytesOf).sum();
    ByteBuffer bytes = ByteBuffer.allocate(Short.BYTES + spanBytes + placeBytes);
    bytes.putShort((short) (2 * places.size() + (rest == null ? 0 : 1)));
    if (rest != null) {
      List.of(rest.newest(), rest.oldest(), rest.due())
          .forEach(time -> bytes.putLong(CursorCodec.micros(time)));
    }
    for (Position place : places) {
      byte[] encoded = CursorCodec.endingIn(place, new byte[0]);
      bytes.putShort((short) encoded.length).put(encoded);
    }
    return bytes.array();
  }

  /** The same, with any span that the page has left for later. */
  CarriedGroups with(@Nullable Span postponed) {
    return postponed == null
        ? this
        : new CarriedGroups(places, rest == null ? postponed : rest.with(postponed));
  }

  private static int length(ByteBuffer bytes) {
    if (bytes.remaining() < Short.BYTES) {
      throw CursorCodec.damaged();
    }
    return Short.toUnsignedInt(bytes.getShort());
  }

  private static int bytesOf(Position place) {
    return Short.BYTES + Long.BYTES + place.id().getBytes(StandardCharsets.UTF_8).length;
  }
}
