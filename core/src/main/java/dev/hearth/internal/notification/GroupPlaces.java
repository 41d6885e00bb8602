package dev.hearth.internal.notification;

import dev.hearth.api.Notification;
import dev.hearth.internal.paging.QueryStream;
import dev.hearth.spi.Position;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Moves groups down from their rows to their true places, which may be on a later page. The time on
 * a target stays when a like is undone or hidden, and on a sharded counter it is set ahead.
 */
final class GroupPlaces {
  /** Once so many groups have moved on a page, others are shown at their rows. */
  private static final int MOST_MOVED = 1_000;

  private final @Nullable Position after;
  private final GroupSizes sizes;
  private final Set<Candidate> carried = new HashSet<>();

  /** Those that have moved because a like was undone or hidden. */
  private final Set<Candidate> moved = new HashSet<>();

  GroupPlaces(@Nullable Position after, GroupSizes sizes) {
    this.after = after;
    this.sizes = sizes;
  }

  /** Notes a group that the page knows of without meeting its row. */
  void carry(Candidate group) {
    carried.add(group);
  }

  boolean isCarried(Candidate group) {
    return carried.contains(group);
  }

  /** Follows have no row, so their group is put at the top until its people have been read. */
  boolean isLikelyToMove(Candidate candidate) {
    return !candidate.causes().isStarted()
        && (isFollows(candidate) || sizes.mayBeSharded(candidate));
  }

  /** The latest person is enough to tell that a group belongs to an earlier page. */
  void limitPeople(Candidate group) {
    if (isPassed(group.origin())) {
      boolean staysAbove = isPassed(group.truePlace()) && !group.causes().hasLateLikes();
      group.causes().seek(staysAbove ? 1 : Causes.SHOWN);
    }
  }

  void moveDown(Candidate group) {
    if (group.causes().hasLateLikes() && !group.isSettled()) {
      // Hiding someone could bring a late like among the latest three, and the group back up.
      return;
    }
    boolean isExpected = carried.contains(group) || sizes.mayBeSharded(group);
    boolean mayMove =
        isExpected
            || moved.size() < MOST_MOVED
            || moved.contains(group)
            || isPassed(group.origin());
    if (mayMove && !group.truePlace().equals(group.place())) {
      group.moveToTruePlace();
      if (!isExpected) {
        moved.add(group);
      }
    }
  }

  /** How many have moved to a place that passes a test. */
  int movedTo(Predicate<Position> test) {
    return (int) moved.stream().map(Candidate::place).filter(test).count();
  }

  /** Whether an earlier page has passed a place. */
  boolean isPassed(Position place) {
    return after != null && !Candidate.isAbove(after, place);
  }

  /** A shard's row can lie far below the place at which its group was shown. */
  boolean wasOnEarlierPage(Candidate group) {
    return !carried.contains(group)
        && !isPassed(group.origin())
        && sizes.mayBeSharded(group)
        && isPassed(new Position(group.causes().newest(), group.origin().id()));
  }

  /** Those of the waiting candidates that a page which starts at a place must be told of. */
  CarriedGroups toCarry(List<Candidate> waiting, Position resume) {
    return CarriedGroups.of(
        withRowsAbove(resume, waiting)
            .sorted(
                Comparator.comparing((Candidate each) -> !isFollows(each))
                    .thenComparing(Candidate::place, Position.NEWEST_FIRST))
            .toList(),
        group -> spanOf(group, resume));
  }

  /**
   * Whether the place of a group that will be carried may tell when a hidden person acted. Follows
   * and sharded counts are exempt: the user could see each follower, and a crowd hides one like.
   *
   * @param wasSecret what holds for the groups that came with the cursor and have not been read
   */
  boolean carriesSecret(List<Candidate> waiting, Position resume, boolean wasSecret) {
    return withRowsAbove(resume, waiting)
        .filter(each -> !each.isSettled() && !isFollows(each))
        .anyMatch(each -> each.causes().isStarted() ? !sizes.mayBeSharded(each) : wasSecret);
  }

  private Stream<Candidate> withRowsAbove(Position resume, List<Candidate> waiting) {
    return waiting.stream()
        .filter(each -> !each.isHidden())
        .filter(each -> carried.contains(each) || !Candidate.isAbove(resume, each.origin()));
  }

  private static boolean isFollows(Candidate candidate) {
    return candidate.topic().type() == Notification.Type.FOLLOW;
  }

  /** A cursor does not say where a group's row is, so that may be anywhere above. */
  private Span spanOf(Candidate group, Position resume) {
    Instant due = group.place().time();
    return carried.contains(group)
        ? new Span(QueryStream.TOP.time(), resume.time(), due)
        : new Span(group.origin().time(), group.origin().time(), due);
  }
}
