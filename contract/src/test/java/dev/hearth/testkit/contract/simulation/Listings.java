package dev.hearth.testkit.contract.simulation;

import static dev.hearth.testkit.contract.simulation.Edge.Kind.BLOCKS;
import static dev.hearth.testkit.contract.simulation.Edge.Kind.BOOKMARKS;
import static dev.hearth.testkit.contract.simulation.Edge.Kind.FOLLOWS;
import static dev.hearth.testkit.contract.simulation.Edge.Kind.LIKES;
import static dev.hearth.testkit.contract.simulation.Edge.Kind.MUTES;
import static dev.hearth.testkit.contract.simulation.Edge.Kind.REQUESTS;
import static dev.hearth.testkit.contract.simulation.ModelState.Flag.HAS_INBOX;
import static dev.hearth.testkit.contract.simulation.ModelState.Flag.UNDELIVERED;
import static dev.hearth.testkit.contract.simulation.Violation.require;

import dev.hearth.Hearth;
import dev.hearth.api.Bookmark;
import dev.hearth.api.Connection;
import dev.hearth.api.CursorPage;
import dev.hearth.api.CursorRequest;
import dev.hearth.api.Like;
import dev.hearth.api.LikeTarget;
import dev.hearth.api.Liker;
import dev.hearth.api.Post;
import dev.hearth.api.PostId;
import dev.hearth.api.PostView;
import dev.hearth.api.Refresh;
import dev.hearth.api.Restriction;
import dev.hearth.api.UserId;
import dev.hearth.api.Viewer;
import dev.hearth.testkit.contract.simulation.Listing.Row;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Stream;

/** What each of Hearth's lists means. */
final class Listings {
  private Listings() {}

  /** A list of posts, and the call that refreshes it. */
  record Timeline(Listing<PostView> listing, Since since) {}

  @FunctionalInterface
  interface Since {
    Refresh call(Hearth hearth, String head, int size);
  }

  static Timeline home(Model model, UserId user) {
    Timeline posts =
        timeline(
            "timelines.home",
            user,
            (hearth, request) -> hearth.timelines().home(user, request),
            (hearth, head, size) -> hearth.timelines().homeSince(user, head, size),
            VisibilityOracle::inHome,
            (oracle, post) ->
                oracle
                    .window()
                    .is(HAS_INBOX, user)
                    .and(
                        oracle
                            .window()
                            .is(UNDELIVERED, post instanceof RepostRow repost ? repost.id() : post))
                    .possible());
    return withReposts(
        model,
        posts,
        VisibilityOracle::inHome,
        (oracle, post) ->
            oracle
                .does(MUTES, model.authorOf(post))
                .or(oracle.window().is(ModelState.Flag.TAKEN_DOWN, post)));
  }

  static Timeline byAuthor(Model model, Viewer viewer, UserId author) {
    BiFunction<VisibilityOracle, UserId, Truth> belongs =
        (oracle, someone) -> Truth.of(someone.equals(author));
    Timeline posts =
        timeline(
            "timelines.byAuthor",
            viewer,
            (hearth, request) -> hearth.timelines().byAuthor(viewer, author, request),
            (hearth, head, size) -> hearth.timelines().byAuthorSince(viewer, author, head, size),
            belongs,
            Listings::never);
    return withReposts(model, posts, belongs, (oracle, post) -> Truth.NEVER);
  }

  static Timeline latest(Viewer viewer) {
    return timeline(
        "timelines.latest",
        viewer,
        (hearth, request) -> hearth.timelines().latest(viewer, request),
        (hearth, head, size) -> hearth.timelines().latestSince(viewer, head, size),
        Listings::inLatest,
        Listings::never);
  }

  static Timeline byTag(Viewer viewer, String tag) {
    Timeline all =
        timeline(
            "timelines.byTag",
            viewer,
            (hearth, request) -> hearth.timelines().byTag(viewer, tag, request),
            (hearth, head, size) -> hearth.timelines().byTagSince(viewer, tag, head, size),
            (oracle, author) ->
                inLatest(oracle, author)
                    .and(
                        oracle.window().is(ModelState.Flag.CHANGING_PRIVACY, author).possible()
                            ? Truth.SOMETIMES
                            : Truth.ALWAYS),
            Listings::never);
    return new Timeline(
        all.listing().only((state, row) -> state.post((PostId) row.subject()).tags().contains(tag)),
        all.since());
  }

  static Listing<Liker> likers(Viewer viewer, LikeTarget target) {
    return new Listing<>(
        "likes.likers",
        viewer,
        (hearth, request) -> hearth.likes().likers(viewer, target, request),
        liker -> new Row(liker.id(), liker.likedAt()),
        incoming(LIKES, target),
        (oracle, liker) -> oracle.target(target).and(oracle.activity((UserId) liker)),
        Listings::never,
        (oracle, liker) -> {
          oracle.check(liker.id(), liker.profile());
          ReactionModel.checkKind(oracle.window(), LIKES.of(liker.id(), target), liker.reaction());
        });
  }

  static Listing<Like> likedPosts(Viewer viewer, UserId user) {
    return new Listing<>(
        "likes.likedPosts",
        viewer,
        (hearth, request) -> hearth.likes().likedPosts(viewer, user, request),
        like -> new Row(like.target(), like.likedAt()),
        outgoing(LIKES, user),
        (oracle, target) -> oracle.likesOf(user).and(oracle.target((LikeTarget) target)),
        Listings::never,
        (oracle, like) -> {
          oracle.check(like.target(), like.post());
          ReactionModel.checkKind(oracle.window(), LIKES.of(user, like.target()), like.reaction());
        });
  }

  static Listing<Bookmark> bookmarks(UserId user) {
    return new Listing<>(
        "bookmarks.list",
        user,
        (hearth, request) -> hearth.bookmarks().list(user, request),
        bookmark -> new Row(bookmark.target(), bookmark.bookmarkedAt()),
        outgoing(BOOKMARKS, user),
        (oracle, target) -> oracle.user(user).and(oracle.target((LikeTarget) target)),
        Listings::never,
        (oracle, bookmark) -> oracle.check(bookmark.target(), bookmark.post()));
  }

  /** The lists of other users that belong to one user. */
  static List<Listing<?>> people(Viewer viewer, UserId user) {
    return List.of(
        connections(
            "follows.followers",
            viewer,
            user,
            incoming(FOLLOWS, user),
            (hearth, request) -> hearth.follows().followers(viewer, user, request)),
        connections(
            "follows.following",
            viewer,
            user,
            outgoing(FOLLOWS, user),
            (hearth, request) -> hearth.follows().following(viewer, user, request)),
        connections(
            "follows.friends",
            viewer,
            user,
            state -> friends(state, user),
            (hearth, request) -> hearth.follows().friends(viewer, user, request)),
        connections(
            "follows.requests",
            user,
            user,
            incoming(REQUESTS, user),
            (hearth, request) -> hearth.follows().requests(user, request)),
        restrictions(
            "blocks.blocked",
            user,
            BLOCKS,
            (oracle, other) -> Truth.ALWAYS,
            (hearth, request) -> hearth.blocks().blocked(user, request)),
        restrictions(
            "blocks.muted",
            user,
            MUTES,
            (oracle, other) ->
                oracle
                    .does(BLOCKS, other)
                    .or(oracle.window().deleting(other))
                    // An erased id is listed as one that never existed, suspended or not.
                    .or(oracle.hidesSuspended(other).and(oracle.window().hasAccount(other)))
                    .not(),
            (hearth, request) -> hearth.blocks().muted(user, request)));
  }

  private static Truth inLatest(VisibilityOracle oracle, UserId author) {
    Truth isPrivate =
        oracle
            .window()
            .held(state -> state.hasAccount(author) && state.account(author).isPrivate());
    boolean mayBeReturning =
        oracle.window().is(ModelState.Flag.CHANGING_PRIVACY, author).possible();
    return isPrivate
        .or(oracle.window().is(ModelState.Flag.SUSPENDED, author))
        .or(oracle.does(MUTES, author))
        .not()
        .and(mayBeReturning ? Truth.SOMETIMES : Truth.ALWAYS);
  }

  private static Timeline timeline(
      String name,
      Viewer viewer,
      BiFunction<Hearth, CursorRequest, CursorPage<PostView>> fetch,
      Since since,
      BiFunction<VisibilityOracle, UserId, Truth> belongs,
      BiPredicate<VisibilityOracle, Object> mayBeMissing) {
    BiFunction<VisibilityOracle, UserId, Truth> showsAuthor =
        (oracle, author) -> belongs.apply(oracle, author).and(oracle.activity(author));
    // Only an author's own page lists a post that is taken down, and only to those who may see it.
    BiFunction<VisibilityOracle, PostId, Truth> leavesOut =
        (oracle, post) ->
            name.equals("timelines.byAuthor")
                ? oracle.hidesTakenDown(post, oracle.model().authorOf(post))
                : oracle.window().is(ModelState.Flag.TAKEN_DOWN, post);
    Function<Post, Row> rowOf = post -> new Row(post.id(), post.createdAt());
    Listing<PostView> listing =
        new Listing<>(
            name,
            viewer,
            fetch,
            rowOf.compose(PostView::post),
            state -> state.posts().map(rowOf),
            (oracle, post) ->
                showsAuthor
                    .apply(oracle, oracle.model().authorOf((PostId) post))
                    .and(leavesOut.apply(oracle, (PostId) post).not()),
            mayBeMissing,
            VisibilityOracle::check);
    return new Timeline(listing, since);
  }

  /** Adds the reposts of the timeline's authors. The reader must see both them and the original. */
  private static Timeline withReposts(
      Model model,
      Timeline timeline,
      BiFunction<VisibilityOracle, UserId, Truth> belongs,
      BiFunction<VisibilityOracle, PostId, Truth> leavesOut) {
    Listing<PostView> posts = timeline.listing();
    Listing<PostView> listing =
        new Listing<>(
            posts.name(),
            posts.viewer(),
            posts.fetch(),
            posts.rowOf(),
            state -> Stream.concat(posts.rows().apply(state), RepostRow.all(model, state)),
            (oracle, subject) ->
                subject instanceof RepostRow repost
                    ? belongs
                        .apply(oracle, repost.user())
                        .and(oracle.activity(repost.user()))
                        .and(oracle.target(repost.original()))
                        .and(leavesOut.apply(oracle, repost.original()).not())
                    : posts.shows().apply(oracle, subject),
            posts.mayBeMissing(),
            posts.check());
    return new Timeline(listing, timeline.since());
  }

  private static Listing<Connection> connections(
      String name,
      Viewer viewer,
      UserId owner,
      Function<ModelState, Stream<Row>> rows,
      BiFunction<Hearth, CursorRequest, CursorPage<Connection>> fetch) {
    return new Listing<>(
        name,
        viewer,
        fetch,
        connection -> new Row(connection.user().id(), connection.since()),
        rows,
        (oracle, other) -> oracle.activity(owner).and(oracle.account((UserId) other)),
        Listings::never,
        (oracle, connection) ->
            oracle.check(connection.user().id(), Optional.of(connection.user())));
  }

  private static Listing<Restriction> restrictions(
      String name,
      UserId owner,
      Edge.Kind kind,
      BiFunction<VisibilityOracle, UserId, Truth> shows,
      BiFunction<Hearth, CursorRequest, CursorPage<Restriction>> fetch) {
    return new Listing<>(
        name,
        owner,
        fetch,
        restriction -> new Row(restriction.id(), restriction.since()),
        outgoing(kind, owner),
        (oracle, other) -> oracle.user(owner).and(shows.apply(oracle, (UserId) other)),
        Listings::never,
        (oracle, restriction) -> {
          Truth idOnly =
              oracle
                  .window()
                  .has(BLOCKS.of(restriction.id(), owner))
                  .or(oracle.hidesSuspended(restriction.id()));
          if (restriction.profile().isPresent() || !idOnly.possible()) {
            require(!idOnly.certain(), "a hidden profile was shown", restriction);
            oracle.check(restriction.id(), restriction.profile());
          }
        });
  }

  static Function<ModelState, Stream<Row>> incoming(Edge.Kind kind, Object end) {
    return state -> state.edgesTo(kind, end).map(edge -> new Row(edge.from(), state.since(edge)));
  }

  private static Function<ModelState, Stream<Row>> outgoing(Edge.Kind kind, UserId user) {
    return state -> state.edgesFrom(kind, user).map(edge -> new Row(edge.to(), state.since(edge)));
  }

  private static Stream<Row> friends(ModelState state, UserId user) {
    return incoming(FOLLOWS, user)
        .apply(state)
        .flatMap(
            follower ->
                Stream.ofNullable(state.since(FOLLOWS.of(user, follower.subject())))
                    .map(
                        back ->
                            new Row(
                                follower.subject(),
                                back.isAfter(follower.at()) ? back : follower.at())));
  }

  private static boolean never(VisibilityOracle oracle, Object subject) {
    return false;
  }
}
