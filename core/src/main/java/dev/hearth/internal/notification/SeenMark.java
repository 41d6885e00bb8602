package dev.hearth.internal.notification;

import dev.hearth.internal.paging.QueryStream;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How far a user has seen their notifications. A cause is new if it was written after {@code
 * readAt}, arrived from {@code since} on, and is not among those shown.
 *
 * <p>Times alone would not do, because a commit that was planned before the page was read can land
 * after it. Versions alone would not do, because a like changes the version of a comment.
 *
 * @param readAt when the page was read, by the store's clock
 * @param since the earliest time of a cause that could have landed on that page late
 * @param shown the {@linkplain #digestOf digests} of causes that were on first pages or hidden from
 *     them, the latest first
 */
record SeenMark(Instant readAt, Instant since, Set<Long> shown) {
  static final SeenMark NEVER =
      new SeenMark(QueryStream.BOTTOM.time(), QueryStream.BOTTOM.time(), Set.of());

  private static final int REMEMBERED = 1_000;

  boolean isNew(Topic topic, Cause cause) {
    return cause.announced()
        && cause.version().isAfter(readAt)
        && !cause.arrivedAt().isBefore(since)
        && !shown.contains(digestOf(topic, cause));
  }

  /** A cause that was never on a page is named with its time, so that doing it again is news. */
  long digestOf(Topic topic, Cause cause) {
    long untimed = topic.digest(cause);
    return shown.contains(untimed) ? untimed : topic.timedDigest(cause);
  }

  /** The same mark, with more causes that it covers whatever their versions become. */
  SeenMark covering(Set<Long> digests) {
    return advancedTo(new SeenMark(readAt, since, digests));
  }

  /** What this mark and a later one cover together. */
  SeenMark advancedTo(SeenMark later) {
    return new SeenMark(
        later.readAt,
        Collections.max(List.of(since, later.since)),
        Stream.concat(later.shown.stream(), shown.stream())
            .distinct()
            .limit(REMEMBERED)
            .collect(Collectors.toCollection(LinkedHashSet::new)));
  }
}
