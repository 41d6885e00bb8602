package dev.hearth.internal.notification;

import dev.hearth.internal.paging.CursorCodec;
import dev.hearth.spi.Position;
import java.nio.ByteBuffer;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Where a page of notifications starts.
 *
 * @param after null for the first page
 * @param began when the page before was read, by the clock that gives rows their times
 * @param readAt the same by the store's clock, which gives them their versions
 */
record PageCursor(@Nullable Position after, CarriedGroups carried, Instant began, Instant readAt) {
  static final PageCursor FIRST =
      new PageCursor(null, CarriedGroups.NONE, Instant.EPOCH, Instant.EPOCH);

  static PageCursor readFrom(ByteBuffer bytes) {
    Instant began = CursorCodec.time(bytes);
    Instant readAt = CursorCodec.time(bytes);
    CarriedGroups carried = CarriedGroups.readFrom(bytes);
    return new PageCursor(CursorCodec.position(bytes), carried, began, readAt);
  }

  static byte[] bytesOf(Position after, CarriedGroups carried, Instant began, Instant readAt) {
    byte[] groups = carried.toBytes();
    ByteBuffer first =
        ByteBuffer.allocate(2 * Long.BYTES + groups.length)
            .putLong(CursorCodec.micros(began))
            .putLong(CursorCodec.micros(readAt))
            .put(groups);
    return CursorCodec.endingIn(after, first.array());
  }

  /** The same, with only the carried groups that it names. */
  PageCursor withoutSpan() {
    return new PageCursor(after, new CarriedGroups(carried.places(), null), began, readAt);
  }
}
