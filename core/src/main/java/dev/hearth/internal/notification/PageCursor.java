package dev.hearth.internal.notification;

import dev.hearth.internal.paging.CursorCodec;
import dev.hearth.internal.paging.QueryStream;
import dev.hearth.spi.Position;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a page of notifications starts.
 *
 * @param after null for the first page
 * @param asOf when the page before was read
 */
record PageCursor(@Nullable Position after, CarriedGroups carried, Instant asOf) {
  static final PageCursor FIRST = new PageCursor(null, CarriedGroups.NONE, Instant.EPOCH);

  static PageCursor readFrom(ByteBuffer bytes) {
    Instant asOf = CursorCodec.time(bytes);
    CarriedGroups carried = CarriedGroups.readFrom(bytes);
    return new PageCursor(CursorCodec.position(bytes), carried, asOf);
  }

  static byte[] bytesOf(Position after, CarriedGroups carried, Instant asOf) {
    byte[] groups = carried.toBytes();
    ByteBuffer first = ByteBuffer.allocate(Long.BYTES + groups.length);
    return CursorCodec.endingIn(after, first.putLong(CursorCodec.micros(asOf)).put(groups).array());
  }

  /**
   * The rows that may have risen past the cursor since it was made. A like that is hidden or undone
   * raises the row of its group, and leaves the group where it was.
   */
  List<Span> risenRows() {
    if (after == null) {
      return List.of();
    }
    Instant top = QueryStream.TOP.time();
    Instant above = after.time().plus(1, ChronoUnit.MICROS);
    return List.of(new Span(top, Collections.max(List.of(asOf, above)), top));
  }
}
