package dev.hearth.testkit.contract.simulation;

import static dev.hearth.testkit.contract.simulation.ModelState.Flag.DELETING;

import dev.hearth.api.LikeTarget;
import dev.hearth.api.PostId;
import dev.hearth.api.ThreadOptions;
import dev.hearth.api.UserId;
import dev.hearth.api.Viewer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Chooses the calls: those that create the initial data, random ones, and those that read
 * everything.
 */
final class Workload {
  private static final int OPEN_SESSIONS = 6;

  /** What a burst of calls is mostly about. */
  private enum Theme {
    ACCOUNTS,
    POSTS,
    MARKS,
    COMMENTS,
    REPOSTS,
    PAIRS,
    NOTIFICATIONS,
    TIMELINES,
    MODERATION,
    /** One reader and one author, which is where the races of an inbox are. */
    DELIVERY
  }

  private final Population population;
  private final SeededRandom random;
  private final AccountCalls accounts;
  private final PostCalls posts;
  private final RepostCalls reposts;
  private final MarkCalls marks;
  private final CommentCalls comments;
  private final PairCalls pairs;
  private final NotificationCalls notifications;
  private final MaintenanceCalls maintenance;
  private final Map<Theme, List<Runnable>> calls = new EnumMap<>(Theme.class);
  private final Deque<Runnable> sessions = new ArrayDeque<>();
  private List<Theme> themes = List.of(Theme.values());

  Workload(Population population) {
    this.population = population;
    this.random = population.random;
    this.accounts = new AccountCalls(population);
    this.posts = new PostCalls(population);
    this.reposts = new RepostCalls(population);
    this.marks = new MarkCalls(population);
    this.comments = new CommentCalls(population);
    this.pairs = new PairCalls(population);
    this.notifications = new NotificationCalls(population);
    this.maintenance = new MaintenanceCalls(population);
    addAccountCalls();
    addPostCalls();
    addMarkCalls();
    addCommentCalls();
    addRepostCalls();
    addPairCalls();
    addNotificationCalls();
    addTimelineCalls();
    addDeliveryCalls();
    addModerationCalls(new ModerationCalls(population));
  }

  void createInitialData() {
    Scenario.Kind kind = population.context.scenario.kind();
    for (UserId user : population.users) {
      while (!population.context.model.state().hasAccount(user)) {
        accounts.save(user);
      }
    }
    for (UserId author :
        population.users.subList(0, kind == Scenario.Kind.MANY_POSTS ? 2 : kind.users)) {
      IntStream.range(0, kind.postsEach).forEach(i -> posts.publish(author));
    }
    for (UserId user : population.users) {
      double share = random.oneOf(List.of(0.3, 0.6, 1.0));
      List<UserId> others =
          population.users.stream()
              .filter(other -> !other.equals(user) && random.chance(share))
              .toList();
      pairs.followAll(user, others);
      if (kind == Scenario.Kind.CROWD) {
        population.context.model.published().subList(0, 3).forEach(post -> marks.like(user, post));
        marks.like(user, population.contents.get(0));
      }
    }
  }

  void startBurst() {
    population.changeFocus();
    themes = List.of(random.oneOf(List.of(Theme.values())), random.oneOf(List.of(Theme.values())));
  }

  /** Now and then, calls that a whole crowd makes at one counter at once, so that it is sharded. */
  List<Runnable> stampede() {
    if (population.context.scenario.kind() == Scenario.Kind.FEW && random.chance(0.3)) {
      return followsAgainstPrivacy();
    }
    if (population.context.scenario.kind() != Scenario.Kind.CROWD || !random.chance(0.12)) {
      return List.of();
    }
    LikeTarget target =
        random.chance(0.6)
            ? random.oneOf(population.context.model.published().subList(0, 3))
            : population.contents.get(0);
    UserId star = population.user();
    List<Consumer<UserId>> comeOrGo =
        random.chance(0.6)
            ? List.of(
                fan -> marks.like(fan, target),
                fan -> marks.react(fan, target),
                fan -> marks.unlike(fan, target))
            : List.of(fan -> pairs.follow(fan, star), fan -> pairs.unfollow(fan, star));
    Consumer<UserId> talk =
        target instanceof PostId post && random.chance(0.4)
            ? fan -> reposts.repost(fan, post)
            : fan -> comments.add(fan, target, false);
    Consumer<UserId> rush = random.chance(0.3) ? talk : random.oneOf(comeOrGo);
    population.focusOn(target);
    return population.users.stream()
        .filter(fan -> !fan.equals(star))
        .<Runnable>map(fan -> () -> rush.accept(fan))
        .toList();
  }

  void makeOneCall() {
    if (random.chance(0.002)) {
      maintenance.audit(random.chance(0.5));
    } else if (random.chance(0.03)) {
      // Someone who has been deleted comes back, so that the population does not dwindle.
      ModelState state = population.context.model.state();
      accounts.save(
          population.users.stream()
              .filter(user -> !state.hasAccount(user) && !state.is(DELETING, user))
              .findFirst()
              .orElseGet(population::user));
    } else if (!sessions.isEmpty() && random.chance(0.12)) {
      sessions.removeFirst().run();
    } else {
      Theme theme = random.oneOf(random.chance(0.8) ? themes : List.of(Theme.values()));
      random.oneOf(calls.get(theme)).run();
    }
  }

  /** With no call in progress a window has one state, so each of these checks is exact. */
  void readEverything() {
    List<LikeTarget> targets = new ArrayList<>(population.contents);
    targets.addAll(population.context.model.published());
    Viewer admin = Viewer.admin();
    accounts.findAll(admin, population.users);
    comments.states(admin, List.copyOf(targets));
    targets.addAll(population.context.model.threads().all());
    marks.likeStates(admin, targets);
    population.context.model.threads().all().forEach(id -> comments.find(admin, id));
    new PagingReader<>(population, Listings.latest(admin).listing()).readToEnd();
    new PagingReader<>(population, ModerationCalls.queue()).readToEnd();
    PostModel.TEXT_TAGS.forEach(
        tag -> new PagingReader<>(population, Listings.byTag(admin, tag).listing()).readToEnd());
    for (UserId user : population.users) {
      pairs.relationships(user, population.users);
      accounts.findPrivateProfile(user);
      notifications.readEverything(user);
      Stream.concat(
              Listings.people(admin, user).stream(),
              Stream.of(
                  Listings.home(population.context.model, user).listing(),
                  Listings.likedPosts(admin, user),
                  Listings.bookmarks(user)))
          .forEach(listing -> new PagingReader<>(population, listing).readToEnd());
    }
  }

  private void addAccountCalls() {
    Theme theme = Theme.ACCOUNTS;
    add(theme, 16, () -> accounts.save(population.user()));
    add(theme, 8, () -> accounts.setPrivate(population.user()));
    add(theme, 6, () -> accounts.update(population.user()));
    add(theme, 2, () -> accounts.createIfAbsent(population.user()));
    add(theme, 4, () -> accounts.setLikesHidden(population.user()));
    add(theme, 6, () -> accounts.savePrivateProfile(population.user()));
    // A nonstop run is over before a deleted user could return.
    add(
        theme,
        population.context.scenario.isNonstop() ? 0 : 1,
        () -> deleteUser(population.user()));
    add(theme, 5, () -> accounts.find(population.viewer(), population.user()));
    add(
        theme,
        3,
        () -> accounts.findAll(population.viewer(), population.several(population::user)));
    add(theme, 3, () -> accounts.findByHandle(population.viewer()));
    add(theme, 2, () -> accounts.search(population.viewer()));
    add(theme, 3, () -> accounts.findPrivateProfile(population.user()));
    add(theme, 1, () -> accounts.export(population.user()));
  }

  private void addPostCalls() {
    Theme theme = Theme.POSTS;
    add(theme, 5, () -> posts.publish(population.user()));
    add(theme, 3, () -> posts.publishWithKey(population.user()));
    add(theme, 3, () -> posts.edit(population.post()));
    add(theme, 2, () -> posts.update(population.post()));
    add(theme, 3, () -> deletePost(population.post()));
    add(theme, 3, () -> posts.find(population.viewer(), population.post()));
  }

  private void addMarkCalls() {
    Theme theme = Theme.MARKS;
    add(theme, 24, () -> marks.like(population.fan(), population.target()));
    add(theme, 20, () -> marks.react(population.fan(), population.target()));
    add(theme, 20, () -> marks.unlike(population.fan(), population.target()));
    add(theme, 12, () -> marks.bookmark(population.user(), population.target()));
    add(theme, 8, () -> marks.removeBookmark(population.user(), population.target()));
    add(theme, 2, () -> marks.deleteContent(random.oneOf(population.contents)));
    add(theme, 4, () -> marks.count(population.viewer(), population.target()));
    add(
        theme,
        4,
        () -> marks.likeStates(population.viewer(), population.several(population::target)));
    add(
        theme,
        2,
        () -> marks.bookmarkStates(population.user(), population.several(population::target)));
    add(theme, 3, () -> marks.totalLikedBy(population.viewer(), population.user()));
    add(theme, 4, () -> page(Listings.likers(population.viewer(), population.target())));
    add(theme, 4, () -> page(Listings.likedPosts(population.viewer(), population.user())));
    add(theme, 2, () -> page(Listings.bookmarks(population.user())));
  }

  private void addCommentCalls() {
    Theme theme = Theme.COMMENTS;
    add(theme, 10, () -> comments.add(population.fan(), population.parent(), false));
    add(theme, 4, () -> comments.add(population.user(), population.parent(), true));
    add(theme, 8, () -> population.comment().ifPresent(comments::delete));
    add(theme, 3, () -> population.comment().ifPresent(comments::update));
    add(theme, 1, () -> comments.setPolicy(population.post()));
    add(theme, 2, () -> marks.like(population.fan(), population.parent()));
    add(theme, 2, () -> marks.react(population.fan(), population.parent()));
    add(theme, 2, () -> marks.unlike(population.fan(), population.parent()));
    add(theme, 1, () -> marks.bookmark(population.user(), population.parent()));
    add(
        theme,
        2,
        () -> population.comment().ifPresent(id -> comments.find(population.viewer(), id)));
    add(
        theme,
        1,
        () -> comments.states(population.viewer(), population.several(population::target)));
    add(
        theme,
        6,
        () -> {
          ThreadOptions order =
              random.chance(0.5) ? ThreadOptions.oldestFirst() : ThreadOptions.newestFirst();
          page(
              comments.thread(
                  population.viewer(),
                  population.parent(),
                  order.withFirstReplies(random.below(3))));
        });
  }

  private void addRepostCalls() {
    Theme theme = Theme.REPOSTS;
    add(theme, 10, () -> reposts.repost(population.fan(), population.post()));
    add(theme, 5, () -> reposts.undo(population.fan(), population.post()));
    add(theme, 3, () -> posts.quote(population.user(), population.post()));
    add(theme, 1, () -> reposts.reposted(population.user(), population.several(population::post)));
    add(theme, 2, () -> page(RepostCalls.reposters(population.viewer(), population.post())));
    add(theme, 4, () -> page(Listings.home(population.context.model, population.user()).listing()));
  }

  private void addPairCalls() {
    addPairCall(14, pairs::follow);

    addPairCall(
        2,
        (user, other) -> pairs.followAll(user, population.several(() -> population.other(user))));
    addPairCall(5, pairs::unfollow);
    addPairCall(1, pairs::cancelRequest);
    addPairCall(4, pairs::approve);
    addPairCall(1, pairs::reject);
    addPairCall(1, pairs::removeFollower);
    addPairCall(2, pairs::block);
    addPairCall(7, pairs::unblock);
    addPairCall(2, pairs::mute);
    addPairCall(4, pairs::unmute);
    add(
        Theme.PAIRS,
        2,
        () -> pairs.relationships(population.viewer(), population.several(population::user)));
    add(
        Theme.PAIRS,
        6,
        () -> page(random.oneOf(Listings.people(population.viewer(), population.user()))));
  }

  private void addNotificationCalls() {
    Theme theme = Theme.NOTIFICATIONS;
    add(theme, 4, () -> notifications.look(population.author()));
    add(theme, 3, () -> notifications.unreadCount(population.user()));
    add(theme, 1, () -> notifications.setEnabled(population.user()));
    add(theme, 4, () -> marks.like(population.fan(), population.parent()));
    add(theme, 2, () -> marks.unlike(population.fan(), population.parent()));
    add(theme, 2, () -> comments.add(population.fan(), population.parent(), false));
  }

  private void addTimelineCalls() {
    Supplier<Listings.Timeline> any =
        () ->
            switch (random.below(6)) {
              case 0 -> Listings.latest(population.viewer());
              case 2 -> Listings.byTag(population.viewer(), PostModel.ADDED_TAG);
              case 1 ->
                  Listings.byAuthor(
                      population.context.model, population.viewer(), population.user());
              default -> Listings.home(population.context.model, population.user());
            };
    add(Theme.TIMELINES, 4, () -> page(any.get().listing()));
    add(
        Theme.TIMELINES,
        1,
        () ->
            page(Listings.byTag(population.viewer(), random.oneOf(PostModel.TEXT_TAGS)).listing()));
    add(Theme.TIMELINES, 1, () -> refresh(new RefreshingReader(population, any.get())));
    add(Theme.TIMELINES, 1, () -> posts.publish(population.user()));
  }

  private void addModerationCalls(ModerationCalls moderation) {
    Theme theme = Theme.MODERATION;
    add(theme, 2, () -> moderation.setSuspended(population.user(), true));
    add(theme, 5, moderation::reinstateSomeone);
    add(theme, 3, () -> moderation.setTakenDown(moderation.work(), true));
    add(theme, 4, moderation::restoreSomething);
    add(theme, 4, () -> moderation.report(moderation.work()));
    add(theme, 2, () -> moderation.report(population.user()));
    add(theme, 2, moderation::resolveSomething);
    add(theme, 2, () -> moderation.findAsModerator(population.user(), population.post()));
    add(theme, 2, () -> page(ModerationCalls.queue()));
    add(theme, 2, () -> posts.edit(population.post()));
    add(
        theme,
        2,
        () ->
            page(
                Listings.byAuthor(
                        population.context.model, population.viewer(), population.author())
                    .listing()));
  }

  private void addDeliveryCalls() {
    Theme theme = Theme.DELIVERY;
    add(theme, 2, () -> pairs.follow(population.reader(), population.author()));
    add(theme, 1, () -> pairs.unfollow(population.reader(), population.author()));
    add(theme, 2, () -> posts.publish(population.author()));
    add(theme, 1, () -> reposts.repost(population.author(), population.post()));
    add(
        theme,
        4,
        () ->
            new PagingReader<>(
                    population,
                    Listings.home(population.context.model, population.reader()).listing())
                .next());
  }

  /** Leaves a copy of a commit in flight, which only the second sweep can clear up after. */
  private void deleteUser(UserId user) {
    population.context.resendNext = true;
    marks.like(user, population.target());
    accounts.delete(user);
  }

  private void deletePost(PostId post) {
    if (random.chance(0.3)) {
      population.context.resendNext = true;
      marks.bookmark(population.user(), post);
    }
    posts.delete(post);
  }

  private void addPairCall(int weight, BiConsumer<UserId, UserId> call) {
    add(
        Theme.PAIRS,
        weight,
        () -> {
          UserId user = population.fan();
          call.accept(user, population.other(user));
        });
  }

  private void add(Theme theme, int weight, Runnable call) {
    calls
        .computeIfAbsent(theme, none -> new ArrayList<>())
        .addAll(Collections.nCopies(weight, call));
  }

  private void page(Listing<?> listing) {
    page(new PagingReader<>(population, listing));
  }

  private void page(PagingReader<?> paging) {
    paging.next();
    if (!paging.hasEnded() && sessions.size() < OPEN_SESSIONS / 2) {
      sessions.addLast(() -> page(paging));
    }
  }

  private void refresh(RefreshingReader refreshing) {
    refreshing.next();
    if (sessions.size() < OPEN_SESSIONS && random.chance(0.85)) {
      sessions.addLast(() -> refresh(refreshing));
    }
  }

  /** Everyone follows one account while its privacy changes, so that some follows land late. */
  private List<Runnable> followsAgainstPrivacy() {
    UserId owner = population.author();
    return population.users.stream()
        .<Runnable>map(
            user ->
                user.equals(owner)
                    ? () -> accounts.setPrivate(owner)
                    : () -> pairs.follow(user, owner))
        .toList();
  }
}
