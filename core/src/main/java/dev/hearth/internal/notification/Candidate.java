package dev.hearth.internal.notification;

import dev.hearth.api.Comment;
import dev.hearth.api.LikeTarget;
import dev.hearth.api.Notification;
import dev.hearth.api.Post;
import dev.hearth.api.PostId;
import dev.hearth.spi.Position;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * What may turn out to be a notification. It starts at the place of its row. A group then moves
 * down to its latest visible cause, since the time on a target stays when a like is undone.
 */
final class Candidate {
  private final Topic topic;
  private final Causes causes;
  private final Position origin;

  private Position place;
  private boolean topicChecked;
  private boolean aboutSomethingHidden;
  private boolean dropped;

  Candidate(Topic topic, Causes causes, Position origin) {
    this.topic = topic;
    this.causes = causes;
    this.origin = origin;
    this.place = origin;
  }

  /** Holds the place of a row that is malformed. */
  static Candidate hiddenAt(Position place) {
    return new Candidate(Topic.of(Notification.Type.LIKE, ""), Causes.none(), place);
  }

  static boolean isAbove(Position place, Position other) {
    return Position.NEWEST_FIRST.compare(place, other) < 0;
  }

  Topic topic() {
    return topic;
  }

  Causes causes() {
    return causes;
  }

  Position origin() {
    return origin;
  }

  Position place() {
    return place;
  }

  /** Where its causes put it. That is never above its row, by which a later page finds it. */
  Position truePlace() {
    return causes.latest().stream()
        .map(Cause::arrivedAt)
        .max(Comparator.naturalOrder())
        .filter(origin.time()::isAfter)
        .map(time -> new Position(time, origin.id()))
        .orElse(origin);
  }

  void moveToTruePlace() {
    place = truePlace();
  }

  void drop() {
    dropped = true;
  }

  boolean isHidden() {
    return dropped || (!causes.needsRows() && causes.latest().isEmpty());
  }

  /** Whether nothing is left to read or check. */
  boolean isSettled() {
    return isHidden() || (topicChecked && !causes.needsRows() && causes.unchecked().isEmpty());
  }

  boolean awaitsCheck() {
    return !isSettled() && !causes.needsRows();
  }

  /** Whether it is a comment, a quote or a mention. */
  boolean isText() {
    return causes.edges().isEmpty() && !topic.targets().isEmpty();
  }

  boolean isAboutSomethingHidden() {
    return aboutSomethingHidden;
  }

  /** The people come first, so that a hidden author is noted once and not for each comment. */
  void check(Visibility visibility) {
    causes.check(actor -> visibility.seesActor(topic.type(), actor));
    if (!topicChecked && !isHidden()) {
      topicChecked = true;
      aboutSomethingHidden = !topic.targets().stream().allMatch(visibility::sees);
      dropped = aboutSomethingHidden || !topic.stands().test(visibility);
    }
  }

  /** What the user is shown, once it is settled and visible. */
  Notification describe(Visibility visibility, long actorCount, SeenMark seen) {
    List<Cause> latest = causes.latest();
    Optional<LikeTarget> about = topic.targets().stream().findFirst();
    Optional<Comment> comment = about.flatMap(visibility::comment);
    return new Notification(
        topic.id(),
        topic.type(),
        latest.stream()
            .map(
                by ->
                    new Notification.Actor(
                        by.actor(), visibility.summary(by.actor()), by.at(), by.reaction()))
            .toList(),
        actorCount,
        comment
            .map(Comment::target)
            .or(() -> about)
            .filter(PostId.class::isInstance)
            .flatMap(visibility::content)
            .map(Post.class::cast),
        comment,
        latest.get(0).at(),
        isUnread(seen));
  }

  boolean isUnread(SeenMark seen) {
    // A cause is later than its place if it landed after the group's row was read.
    return causes.latest().stream()
        .filter(cause -> !place.time().isBefore(seen.since()) || !cause.at().isBefore(seen.since()))
        .anyMatch(cause -> seen.isNew(topic, cause));
  }
}
