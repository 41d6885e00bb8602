package dev.hearth.internal.like;

import static dev.hearth.api.InvalidInputException.requirePresent;

import dev.hearth.api.Change;
import dev.hearth.api.ChangeEvent;
import dev.hearth.api.ContentId;
import dev.hearth.api.CursorPage;
import dev.hearth.api.CursorRequest;
import dev.hearth.api.Like;
import dev.hearth.api.LikeResult;
import dev.hearth.api.LikeService;
import dev.hearth.api.LikeState;
import dev.hearth.api.LikeTarget;
import dev.hearth.api.Liker;
import dev.hearth.api.UserId;
import dev.hearth.api.Viewer;
import dev.hearth.internal.access.Policy;
import dev.hearth.internal.access.ViewerRelation;
import dev.hearth.internal.call.Call;
import dev.hearth.internal.call.Calls;
import dev.hearth.internal.call.Pending;
import dev.hearth.internal.commit.Event;
import dev.hearth.internal.commit.Plan;
import dev.hearth.internal.counter.CounterRead;
import dev.hearth.internal.counter.ShardedCounters;
import dev.hearth.internal.feature.Context;
import dev.hearth.internal.input.ReactionKinds;
import dev.hearth.internal.paging.CursorScope;
import dev.hearth.internal.paging.Join;
import dev.hearth.internal.paging.Pager;
import dev.hearth.internal.post.PostTarget;
import dev.hearth.internal.targets.Mark;
import dev.hearth.internal.targets.MarkTable;
import dev.hearth.internal.targets.TargetTypes;
import dev.hearth.spi.Aggregate;
import dev.hearth.spi.Document;
import dev.hearth.spi.Key;
import dev.hearth.spi.Write;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** The like service. */
public final class DefaultLikeService implements LikeService {
  private final Context context;
  private final Calls calls;
  private final MarkTable marks;
  private final TargetTypes types;
  private final ContentTable contents;
  private final LikeChanges changes;
  private final ReactionKinds kinds;

  public DefaultLikeService(Context context) {
    this.context = context;
    this.calls = context.calls();
    this.marks = context.schema().marks();
    this.types = context.schema().targets();
    this.contents = new ContentTable(context.prefix());
    this.changes = new LikeChanges(context);
    this.kinds = context.schema().reactions();
  }

  @Override
  public LikeResult like(UserId user, LikeTarget target) {
    return calls.run("likes.like", user, call -> changes.react(call, user, target, kinds.first()));
  }

  @Override
  public LikeResult react(UserId user, LikeTarget target, String kind) {
    return calls.run("likes.react", user, call -> changes.react(call, user, target, kind));
  }

  @Override
  public LikeResult unlike(UserId user, LikeTarget target) {
    return calls.run("likes.unlike", user, call -> changes.unlike(call, user, target));
  }

  @Override
  public long count(Viewer viewer, LikeTarget target) {
    return calls.run(
        "likes.count",
        viewer,
        call -> {
          Pending<Optional<CounterRead>> visible =
              context.targets().visibleLikes(call, viewer, target);
          ShardedCounters.Reader totals =
              context.counters().reader(call, List.of(types.likes(target)));
          return visible.await().map(likes -> totals.total(likes).await()).orElse(0L);
        });
  }

  @Override
  public List<LikeState> states(Viewer viewer, List<? extends LikeTarget> wanted) {
    return calls.run(
        "likes.states",
        viewer,
        call ->
            context
                .targets()
                .states(
                    call,
                    viewer,
                    wanted,
                    (target, view) ->
                        new LikeState(
                            target,
                            view.likeCount(),
                            view.reactions(),
                            view.liked(),
                            view.reaction())));
  }

  @Override
  public CursorPage<Liker> likers(Viewer viewer, LikeTarget target, CursorRequest request) {
    return calls.run(
        "likes.likers",
        viewer,
        call -> {
          CursorScope scope =
              new CursorScope(types.of(target).likersList(), viewer, target.value());
          Pager.Listing listing =
              context.pager().open(call, scope, request, List.of(marks.of(target, Mark.Kind.LIKE)));
          boolean visible =
              context.targets().visibleLikes(call, viewer, target).await().isPresent();
          return listing.pageIf(visible, likersJoin(call, viewer));
        });
  }

  @Override
  public CursorPage<Like> likedPosts(Viewer viewer, UserId user, CursorRequest request) {
    return calls.run(
        "likes.likedPosts",
        viewer,
        call ->
            context
                .marks()
                .page(
                    call,
                    CursorScope.of("liked", viewer, user),
                    request,
                    Mark.Kind.LIKE,
                    Policy::seesLikes,
                    (like, view) ->
                        new Like(
                            like.target(),
                            like.at(),
                            kinds.shown(like.reaction()),
                            PostTarget.view(view))));
  }

  @Override
  public long totalLikedBy(Viewer viewer, UserId user) {
    return calls.run(
        "likes.totalLikedBy",
        viewer,
        call -> {
          Pending<Aggregate> total =
              call.aggregate(marks.by(requirePresent(user, "user"), Mark.Kind.LIKE));
          boolean visible = Policy.seesLikes(context.users().relation(call, viewer, user).await());
          return visible ? total.await().count() : 0L;
        });
  }

  @Override
  public Change deleteContent(Viewer actor, ContentId content) {
    return context.change(
        "likes.deleteContent",
        actor,
        call -> {
          Policy.requireModerator(actor);
          Key key = contents.key(requirePresent(content, "content"));
          Document stored = call.get(key).await().get(key);
          Event event = new Event(ChangeEvent.Type.CONTENT_DELETED, actor, null, content);
          Write job = context.schema().erasure().of(content).queueOnce(call.now());
          return contents.isDeleting(stored)
              ? Plan.alreadySo(call, stored, event)
              : Plan.change(
                  List.of(contents.markDeleting(content, stored, call.token()), job), event);
        });
  }

  private Join<Mark, Liker> likersJoin(Call call, Viewer viewer) {
    return new Join<>(
        row -> marks.decode(row.document()),
        likes -> {
          Set<UserId> users = new LinkedHashSet<>(likes.stream().map(Mark::user).toList());
          Function<UserId, ViewerRelation> relations =
              context.users().anyone(call, viewer).start(users).await();
          return like ->
              Optional.of(relations.apply(like.user()))
                  .filter(Policy::seesActivity)
                  .map(
                      liker ->
                          new Liker(
                              like.user(),
                              liker.summary(),
                              like.at(),
                              kinds.shown(like.reaction())));
        });
  }
}
