package dev.hearth.benchmarks.overhead;

import dev.hearth.Hearth;
import dev.hearth.api.BlockService;
import dev.hearth.api.BookmarkService;
import dev.hearth.api.CommentDraft;
import dev.hearth.api.CommentService;
import dev.hearth.api.ContentId;
import dev.hearth.api.CursorPage;
import dev.hearth.api.CursorRequest;
import dev.hearth.api.FollowService;
import dev.hearth.api.ImportRow;
import dev.hearth.api.LikeService;
import dev.hearth.api.Maintenance;
import dev.hearth.api.ModerationService;
import dev.hearth.api.NotificationService;
import dev.hearth.api.PostDraft;
import dev.hearth.api.PostId;
import dev.hearth.api.PostService;
import dev.hearth.api.PrivateProfile;
import dev.hearth.api.TimelineService;
import dev.hearth.api.UserId;
import dev.hearth.api.UserProfile;
import dev.hearth.api.UserService;
import dev.hearth.api.Viewer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The calls that are timed, by their names. */
public final class Cases {
  private final Map<String, Case> single = new LinkedHashMap<>();
  private final Map<String, IntFunction<Case>> sized = new LinkedHashMap<>();
  private final Dataset dataset;
  private final UserId me;

  // What the next call is about. Preparing picks them from the whole store.
  private UserId user;
  private PostId post;
  private String head = "";
  private boolean flag;
  private int serial;

  Cases(Dataset dataset, Hearth hearth) {
    this.dataset = dataset;
    this.me = dataset.me;
    this.user = me;
    this.post = dataset.popular;
    // Reads go first: in a shared dataset, deletions leave jobs and tombstones behind.
    maintenance(hearth.maintenance());
    timelines(hearth.timelines());
    notifications(hearth.notifications());
    comments(hearth.comments());
    likes(hearth.likes());
    bookmarks(hearth.bookmarks());
    follows(hearth.follows());
    blocks(hearth.blocks());
    posts(hearth.posts());
    users(hearth.users());
    moderation(hearth.moderation());
  }

  /** Each call as {@code name}, or as {@code name/size} for each size if it takes one. */
  public static List<String> names(List<Integer> sizes) {
    Dataset dataset = Dataset.of(1_000);
    Cases cases = new Cases(dataset, Dataset.on(dataset.store).build());
    List<String> names = new ArrayList<>();
    cases.sized.keySet().forEach(name -> sizes.forEach(size -> names.add(name + "/" + size)));
    names.addAll(cases.single.keySet());
    return names;
  }

  Case get(String name) {
    String[] parts = name.split("/");
    return parts.length == 1
        ? single.get(name)
        : sized.get(parts[0]).apply(Integer.parseInt(parts[1]));
  }

  private void maintenance(Maintenance service) {
    plain("maintenance.runPending", () -> service.runPending(Duration.ofSeconds(1)));
    plain("maintenance.retryParked", service::retryParked);
    plain("maintenance.checkIndexes", () -> done(service::checkIndexes));
    plain("maintenance.audit", service::audit);
    plain("maintenance.repair", service::repair);
    sized.put(
        "maintenance.importRows",
        size -> {
          UserProfile profile = UserProfile.named("Imported");
          List<ImportRow> rows =
              IntStream.range(0, size)
                  .<ImportRow>mapToObj(
                      i -> new ImportRow.Account("import" + i, profile, false, Instant.EPOCH))
                  .toList();
          return new Case(
              () -> IntStream.range(0, size).forEach(i -> dataset.dropProfile("import" + i)),
              () -> service.importRows(rows.stream()));
        });
  }

  private void timelines(TimelineService service) {
    page("timelines.home", request -> service.home(dataset.any(dataset.readers), request));
    IntFunction<Case> homePage = sized.get("timelines.home");
    sized.put(
        "timelines.home",
        size -> {
          // A long-lived instance has served every reader before.
          dataset.readers.forEach(reader -> service.home(reader, CursorRequest.first(size)));
          return homePage.apply(size);
        });
    page("timelines.byAuthor", request -> service.byAuthor(dataset.owner, me, request));
    page("timelines.latest", request -> service.latest(me, request));
    CursorRequest first = CursorRequest.first(20);
    String home = service.home(me, first).headCursor().orElseThrow();
    String author = service.byAuthor(me, me, first).headCursor().orElseThrow();
    String latest = service.latest(me, first).headCursor().orElseThrow();
    plain("timelines.homeSince", () -> service.homeSince(me, home, 20));
    plain("timelines.byAuthorSince", () -> service.byAuthorSince(me, me, author, 20));
    plain("timelines.latestSince", () -> service.latestSince(me, latest, 20));
  }

  private void notifications(NotificationService service) {
    UserId owner = dataset.owner;
    page("notifications.list", request -> service.list(me, request));
    plain("notifications.unreadCount of 100", () -> service.unreadCount(me));
    plain("notifications.unreadCount of none", () -> service.unreadCount(dataset.loner));
    change(
        "notifications.markSeen",
        () -> head = service.list(owner, CursorRequest.first(20)).headCursor().orElseThrow(),
        () -> service.markSeen(owner, head));
  }

  private void comments(CommentService service) {
    page("comments.list", request -> service.list(me, dataset.popular, request));
    change("comments.add", this::pick, () -> service.add(user, post, CommentDraft.text("Yes")));
  }

  private void moderation(ModerationService service) {
    Viewer admin = Viewer.admin();
    page("moderation.reports", request -> service.reports(admin, request));
    change(
        "moderation.report",
        () -> {
          post = dataset.anyLikeable();
          user = dataset.any(dataset.users.subList(0, Dataset.LISTED));
        },
        () -> service.report(user, post, "Spam"));
    opposites(
        "moderation.takeDown",
        () -> service.takeDown(admin, post),
        "moderation.restore",
        () -> service.restore(admin, post));
    opposites(
        "moderation.suspend",
        () -> service.suspend(admin, user),
        "moderation.reinstate",
        () -> service.reinstate(admin, user));
  }

  private void likes(LikeService service) {
    page("likes.likers", request -> service.likers(me, dataset.popular, request));
    page("likes.likedPosts", request -> service.likedPosts(me, me, request));
    batch("likes.states", dataset.posts, targets -> service.states(me, targets));
    plain("likes.count", () -> service.count(me, dataset.any(dataset.posts)));
    plain("likes.totalLikedBy", () -> service.totalLikedBy(me, me));
    opposites(
        "likes.like",
        () -> service.like(user, post),
        "likes.unlike",
        () -> service.unlike(user, post));
    plain(
        "likes.deleteContent",
        () -> service.deleteContent(Viewer.admin(), ContentId.of(fresh().value())));
  }

  private void bookmarks(BookmarkService service) {
    page("bookmarks.list", request -> service.list(me, request));
    batch("bookmarks.states", dataset.posts, targets -> service.states(me, targets));
    opposites(
        "bookmarks.add",
        () -> service.add(user, post),
        "bookmarks.remove",
        () -> service.remove(user, post));
  }

  private void follows(FollowService service) {
    UserId owner = dataset.owner;
    page("follows.followers", request -> service.followers(owner, me, request));
    page("follows.following", request -> service.following(owner, me, request));
    page("follows.friends", request -> service.friends(owner, me, request));
    page("follows.requests", request -> service.requests(owner, request));
    batch("follows.relationships", dataset.users, users -> service.relationships(me, users));
    sized.put(
        "follows.followAll",
        size -> {
          List<UserId> others = dataset.users.subList(0, size);
          return new Case(
              () -> others.forEach(other -> service.unfollow(owner, other)),
              () -> service.followAll(owner, others));
        });
    opposites(
        "follows.follow",
        () -> service.follow(owner, user),
        "follows.unfollow",
        () -> service.unfollow(owner, user));
    Runnable ask =
        () -> {
          service.unfollow(me, owner);
          service.follow(me, owner);
        };
    change("follows.cancelRequest", ask, () -> service.cancelRequest(me, owner));
    change("follows.approve", ask, () -> service.approve(owner, me));
    change("follows.reject", ask, () -> service.reject(owner, me));
    change(
        "follows.removeFollower",
        () -> {
          ask.run();
          service.approve(owner, me);
        },
        () -> service.removeFollower(owner, me));
  }

  private void blocks(BlockService service) {
    UserId actor = dataset.loner;
    page("blocks.blocked", request -> service.blocked(me, request));
    page("blocks.muted", request -> service.muted(me, request));
    opposites(
        "blocks.block",
        () -> service.block(actor, user),
        "blocks.unblock",
        () -> service.unblock(actor, user));
    opposites(
        "blocks.mute",
        () -> service.mute(actor, user),
        "blocks.unmute",
        () -> service.unmute(actor, user));
  }

  private void posts(PostService service) {
    PostDraft draft = PostDraft.text("A post. ".repeat(15));
    plain("posts.find", () -> service.find(me, dataset.any(dataset.posts)));
    plain("posts.idOf", () -> service.idOf(me, "key"));
    plain(
        "posts.edit", () -> service.edit(me, dataset.popular, draft.withTitle("No. " + serial++)));
    opposites(
        "posts.publish",
        () -> post = service.publish(user, draft).id(),
        "posts.delete",
        () -> service.delete(user, post));
  }

  private void users(UserService service) {
    UserProfile profile = UserProfile.named("Name");
    batch("users.findAll", dataset.users, users -> service.findAll(me, users));
    plain("users.find", () -> service.find(me, dataset.any(dataset.users)));
    plain("users.findByHandle", () -> service.findByHandle(me, "handle_user300"));
    plain("users.findPrivateProfile", () -> service.findPrivateProfile(me, me));
    plain("users.export", () -> service.export(me, me).toList());
    plain("users.save", () -> service.save(dataset.loner, profile.withBio("No. " + serial++)));
    plain("users.setPrivate", () -> service.setPrivate(dataset.loner, flag ^= true));
    plain("users.setLikesHidden", () -> service.setLikesHidden(dataset.loner, flag ^= true));
    plain(
        "users.savePrivateProfile",
        () ->
            service.savePrivateProfile(
                me, me, PrivateProfile.empty().withAddress("No. " + serial++)));
    change("users.delete", () -> service.save(user = fresh(), profile), () -> service.delete(user));
  }

  /** A call that needs no preparing. */
  private void plain(String name, Supplier<Object> call) {
    change(name, () -> {}, call);
  }

  private void change(String name, Runnable prepare, Supplier<Object> call) {
    single.put(name, new Case(prepare, call));
  }

  /** Two changes that undo each other, each time about another user and post. */
  private void opposites(
      String doName, Supplier<Object> doIt, String undoName, Supplier<Object> undo) {
    change(
        doName,
        () -> {
          if (flag) {
            undo.get();
          }
          flag = true;
          pick();
        },
        doIt);
    change(
        undoName,
        () -> {
          pick();
          doIt.get();
        },
        undo);
  }

  private void page(String name, Function<CursorRequest, CursorPage<?>> list) {
    sized.put(
        name,
        size ->
            new Case(
                () -> {},
                () -> {
                  CursorPage<?> page = list.apply(CursorRequest.first(size));
                  if (page.items().size() != size) {
                    throw new IllegalStateException(name + " gave a short page");
                  }
                  return page;
                }));
  }

  private <T> void batch(String name, List<T> all, Function<List<T>, Object> call) {
    sized.put(
        name,
        size -> new Case(() -> {}, () -> call.apply(all.subList(all.size() - size, all.size()))));
  }

  private void pick() {
    user = dataset.any(dataset.users);
    post = dataset.anyLikeable();
  }

  private static UserId fresh() {
    return Dataset.id(Long.toHexString(ThreadLocalRandom.current().nextLong()));
  }

  private static Object done(Runnable call) {
    call.run();
    return true;
  }
}
