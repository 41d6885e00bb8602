package dev.hearth.internal.notification;

import dev.hearth.spi.Position;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The times of some groups' rows above a cursor, both included.
 *
 * @param due the time of the highest of their places. A page that reaches it reads the rows again.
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
