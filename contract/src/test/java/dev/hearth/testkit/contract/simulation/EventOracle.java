package dev.hearth.testkit.contract.simulation;

import static dev.hearth.testkit.contract.simulation.Edge.Kind.BLOCKS;
import static dev.hearth.testkit.contract.simulation.Edge.Kind.BOOKMARKS;
import static dev.hearth.testkit.contract.simulation.Edge.Kind.FOLLOWS;
import static dev.hearth.testkit.contract.simulation.Edge.Kind.LIKES;
import static dev.hearth.testkit.contract.simulation.Edge.Kind.MUTES;
import static dev.hearth.testkit.contract.simulation.Edge.Kind.REPOSTS;
import static dev.hearth.testkit.contract.simulation.Edge.Kind.REQUESTS;
import static dev.hearth.testkit.contract.simulation.Violation.require;

import dev.hearth.api.ChangeEvent;
import dev.hearth.api.Comment;
import dev.hearth.api.CommentId;
import dev.hearth.api.Post;
import dev.hearth.api.PostId;
import dev.hearth.api.ReportTarget;
import dev.hearth.api.UserId;
import dev.hearth.internal.table.Ids;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Says which events one commit must raise, and may raise, from the model before and after it. */
record EventOracle(ModelState before, ModelState after) {
  void check(SentCommit sent, List<ChangeEvent> raised, Predicate<ChangeEvent> isRepeat) {
    for (ChangeEvent event : raised) {
      require(happened(event) || isRepeat.test(event), "an event for no change", event);
    }
    if (before.equals(after)) {
      return;
    }
    List<Object> announced = raised.stream().flatMap(EventOracle::madeOrRemovedBy).toList();
    Stream.concat(gained(), reversed().gained())
        .forEach(
            thing ->
                require(announced.contains(thing), "something came or went with no event", thing));
    after
        .posts()
        .map(Post::id)
        .filter(post -> !Objects.equals(before.post(post), after.post(post)))
        .filter(post -> !isHiddenUntilSwept(post))
        .forEach(post -> require(names(raised, post), "a post changed with no event", post));
    after
        .edges()
        .filter(
            edge -> !ReactionModel.kindOf(before, edge).equals(ReactionModel.kindOf(after, edge)))
        .forEach(
            edge ->
                require(
                    names(raised, edge.from(), edge.to()), "an edge changed with no event", edge));
    sent.keysIn(SentCommit.LAYOUT.profiles()).stream()
        .map(key -> Ids.userIn(key, 0))
        .filter(user -> !Objects.equals(before.account(user), after.account(user)))
        .forEach(user -> require(names(raised, user), "an account changed with no event", user));
  }

  private boolean happened(ChangeEvent event) {
    return switch (event.type()) {
      case LIKED -> made(event).anyMatch(this::came) && reacted(event);
      case REACTION_CHANGED -> !came(onTarget(LIKES, event)) && reacted(event);
      case FOLLOWED, FOLLOW_REQUESTED, REQUEST_APPROVED -> made(event).anyMatch(this::came);
      default ->
          madeOrRemovedBy(event).findAny().isEmpty()
              ? !before.equals(after)
              : made(event).anyMatch(this::came) || removed(event).anyMatch(reversed()::came);
    };
  }

  private static Stream<Object> madeOrRemovedBy(ChangeEvent event) {
    return Stream.concat(made(event), removed(event));
  }

  /** What the event says has come to be. */
  private static Stream<Object> made(ChangeEvent event) {
    return switch (event.type()) {
      case PUBLISHED, COMMENTED -> Stream.of(event.target().orElseThrow());
      case LIKED -> Stream.of(onTarget(LIKES, event));
      case BOOKMARKED -> Stream.of(onTarget(BOOKMARKS, event));
      case REPOSTED -> Stream.of(onTarget(REPOSTS, event));
      case FOLLOWED -> Stream.of(toUser(FOLLOWS, event));
      case FOLLOW_REQUESTED -> Stream.of(toUser(REQUESTS, event));
      case REQUEST_APPROVED -> Stream.of(fromUser(FOLLOWS, event));
      case BLOCKED -> Stream.of(toUser(BLOCKS, event));
      case MUTED -> Stream.of(toUser(MUTES, event));
      case REPORTED -> Stream.of(Reporting.in(event));
      default -> Stream.empty();
    };
  }

  /** What the event says is gone. A follow and a request each take the place of the other. */
  private static Stream<Object> removed(ChangeEvent event) {
    return switch (event.type()) {
      case POST_DELETED, COMMENT_DELETED -> Stream.of(event.target().orElseThrow());
      case UNLIKED -> Stream.of(onTarget(LIKES, event));
      case BOOKMARK_REMOVED -> Stream.of(onTarget(BOOKMARKS, event));
      case REPOST_UNDONE -> Stream.of(onTarget(REPOSTS, event));
      case UNFOLLOWED -> Stream.of(toUser(FOLLOWS, event), toUser(REQUESTS, event));
      case FOLLOW_REQUESTED -> Stream.of(toUser(FOLLOWS, event));
      case FOLLOWED, REQUEST_CANCELLED -> Stream.of(toUser(REQUESTS, event));
      case REQUEST_APPROVED, REQUEST_REJECTED -> Stream.of(fromUser(REQUESTS, event));
      case FOLLOWER_REMOVED -> Stream.of(fromUser(FOLLOWS, event));
      case UNBLOCKED -> Stream.of(toUser(BLOCKS, event));
      case UNMUTED -> Stream.of(toUser(MUTES, event));
      case REPORT_REMOVED -> Stream.of(Reporting.in(event));
      default -> Stream.empty();
    };
  }

  /** The posts, comments, edges and reports that the commit has added. */
  private Stream<Object> gained() {
    return Stream.of(
            after.posts().map(Post::id),
            after.comments().map(Comment::id),
            after.edges(),
            FiledReport.in(after).map(report -> new Reporting(report.reporter(), report.target())))
        .<Object>flatMap(things -> things)
        .filter(thing -> !holds(before, thing));
  }

  private boolean came(Object thing) {
    return !holds(before, thing) && holds(after, thing);
  }

  private EventOracle reversed() {
    return new EventOracle(after, before);
  }

  private static boolean holds(ModelState state, Object thing) {
    if (thing instanceof Edge edge) {
      return state.has(edge);
    }
    if (thing instanceof Reporting report) {
      return FiledReport.at(state, FiledReport.TABLE.key(report.by(), report.of())).isPresent();
    }
    return thing instanceof PostId post
        ? state.post(post) != null
        : state.comment((CommentId) thing) != null;
  }

  /** No one can see what becomes of such a post, and its removal will raise an event. */
  private boolean isHiddenUntilSwept(PostId id) {
    return before.post(id) != null
        && before.is(ModelState.Flag.DELETING, after.post(id).authorId());
  }

  private boolean reacted(ChangeEvent event) {
    Edge like = onTarget(LIKES, event);
    return event.reaction().equals(ReactionModel.kindOf(after, like))
        && !event.reaction().equals(ReactionModel.kindOf(before, like));
  }

  private static Edge onTarget(Edge.Kind kind, ChangeEvent event) {
    return kind.of((UserId) event.actor(), event.target().orElseThrow());
  }

  private static Edge toUser(Edge.Kind kind, ChangeEvent event) {
    return kind.of((UserId) event.actor(), event.user().orElseThrow());
  }

  private static Edge fromUser(Edge.Kind kind, ChangeEvent event) {
    return kind.of(event.user().orElseThrow(), event.actor());
  }

  private static boolean names(List<ChangeEvent> events, Object... parties) {
    return events.stream()
        .map(
            event ->
                Arrays.asList(
                    event.actor(), event.user().orElse(null), event.target().orElse(null)))
        .anyMatch(named -> named.containsAll(List.of(parties)));
  }

  /** A report, as far as an event names it. */
  private record Reporting(UserId by, ReportTarget of) {
    static Reporting in(ChangeEvent event) {
      return new Reporting(
          (UserId) event.actor(),
          event.target().isPresent() ? event.target().get() : event.user().orElseThrow());
    }
  }
}
