package dev.hearth;

import static dev.hearth.api.InvalidInputException.requirePresent;

import dev.hearth.api.BlockService;
import dev.hearth.api.BookmarkService;
import dev.hearth.api.CallListener;
import dev.hearth.api.ChangeListener;
import dev.hearth.api.CommentService;
import dev.hearth.api.FollowService;
import dev.hearth.api.InvalidInputException;
import dev.hearth.api.LikeService;
import dev.hearth.api.Limits;
import dev.hearth.api.Maintenance;
import dev.hearth.api.ModerationService;
import dev.hearth.api.NotificationService;
import dev.hearth.api.PostService;
import dev.hearth.api.TimelineService;
import dev.hearth.api.Usage;
import dev.hearth.api.UserId;
import dev.hearth.api.UserService;
import dev.hearth.internal.Features;
import dev.hearth.internal.access.ModeratorCheck;
import dev.hearth.internal.block.DefaultBlockService;
import dev.hearth.internal.bookmark.DefaultBookmarkService;
import dev.hearth.internal.cache.PostCache;
import dev.hearth.internal.call.Calls;
import dev.hearth.internal.call.TimeSource;
import dev.hearth.internal.comment.DefaultCommentService;
import dev.hearth.internal.event.Outbox;
import dev.hearth.internal.event.Subscriptions;
import dev.hearth.internal.feature.Context;
import dev.hearth.internal.feature.Schema;
import dev.hearth.internal.follow.DefaultFollowService;
import dev.hearth.internal.follow.Routing;
import dev.hearth.internal.input.ReactionKinds;
import dev.hearth.internal.input.ReservedHandles;
import dev.hearth.internal.input.Validator;
import dev.hearth.internal.job.BackgroundWorker;
import dev.hearth.internal.job.JobRunner;
import dev.hearth.internal.job.WakeSignal;
import dev.hearth.internal.like.DefaultLikeService;
import dev.hearth.internal.moderation.DefaultModerationService;
import dev.hearth.internal.notification.DefaultNotificationService;
import dev.hearth.internal.notification.OlderLikes;
import dev.hearth.internal.post.DefaultPostService;
import dev.hearth.internal.repost.Reposts;
import dev.hearth.internal.timeline.DefaultTimelineService;
import dev.hearth.internal.user.DefaultUserService;
import dev.hearth.spi.DocumentStore;
import dev.hearth.spi.Environment;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Likes, follows and timelines on one store. Make one for the life of the application and share it
 * between threads. Any number of instances, in any number of processes, may share a database.
 *
 * <pre>{@code
 * try (Hearth hearth = Hearth.builder(new InMemoryStore()).build()) {
 *   UserId ann = UserId.of("ann");
 *   hearth.users().save(ann, UserProfile.named("Ann"));
 *   hearth.posts().publish(ann, PostDraft.text("First light"));
 * }
 * }</pre>
 *
 * @see dev.hearth.api what holds for every call
 */
public final class Hearth implements AutoCloseable {
  private final Calls calls;
  private final UserService users;
  private final PostService posts;
  private final LikeService likes;
  private final CommentService comments;
  private final FollowService follows;
  private final TimelineService timelines;
  private final BookmarkService bookmarks;
  private final BlockService blocks;
  private final ModerationService moderation;
  private final NotificationService notifications;
  private final Maintenance maintenance;
  private final List<BackgroundWorker> workers = new ArrayList<>();

  private Hearth(Builder builder) {
    Schema schema = Features.schema(builder.prefix, builder.reactions);
    PostCache postCache = new PostCache(schema.cachedPosts(), builder.postCacheBytes);
    calls =
        new Calls(
            postCache.revising(builder.store, builder.environment::randomLong),
            builder.settings(),
            new ModeratorCheck(schema.profiles()));
    WakeSignal onJobs = new WakeSignal(builder.environment);
    WakeSignal onEvents = new WakeSignal(builder.environment);
    Outbox outbox = new Outbox(schema, builder.subscribers.keySet(), builder.whenQueued(onEvents));
    Context context =
        Context.of(
            schema,
            calls,
            new Validator(builder.limits, builder.reservedHandles),
            builder.profileCacheBytes,
            postCache,
            builder.whenQueued(onJobs),
            outbox);
    Routing routing = new Routing(builder.inboxAbove);

    users = new DefaultUserService(context);
    posts = new DefaultPostService(context, new Reposts(context));
    likes = new DefaultLikeService(context);
    comments = new DefaultCommentService(context);
    follows = new DefaultFollowService(context, routing);
    timelines = new DefaultTimelineService(context, routing);
    bookmarks = new DefaultBookmarkService(context);
    blocks = new DefaultBlockService(context, routing);
    moderation = new DefaultModerationService(context);

    OlderLikes olderLikes = new OlderLikes(context);
    notifications = new DefaultNotificationService(context, olderLikes::noteRead);

    BooleanSupplier startMigration =
        () -> {
          boolean migrating = schema.migration().startIfNeeded(calls, context.committer());
          return olderLikes.startIfUsed() || migrating;
        };
    JobRunner runner =
        new JobRunner(
            calls,
            context.committer(),
            outbox,
            schema.jobs(),
            schema.handlers(),
            startMigration,
            olderLikes::startIfRead);
    Subscriptions subscriptions =
        new Subscriptions(context, builder.subscribers, onEvents, builder.whenQueued(onEvents));
    maintenance = new DefaultMaintenance(context, runner, subscriptions);
    if (builder.backgroundWork) {
      workers.add(
          new BackgroundWorker(
              "hearth-jobs", runner, subscriptions.jobPoll(), calls.settings().time(), onJobs));
      workers.addAll(subscriptions.workers());
      workers.forEach(BackgroundWorker::start);
    }
  }

  /** Starts configuring an instance on a store, which stays the caller's to close. */
  public static Builder builder(DocumentStore store) {
    return new Builder(requirePresent(store, "store"));
  }

  /** Accounts. */
  public UserService users() {
    return users;
  }

  /** Posts. */
  public PostService posts() {
    return posts;
  }

  /** Likes. */
  public LikeService likes() {
    return likes;
  }

  /** Comments and replies. */
  public CommentService comments() {
    return comments;
  }

  /** Follows and follow requests. */
  public FollowService follows() {
    return follows;
  }

  /** Timelines. */
  public TimelineService timelines() {
    return timelines;
  }

  /** Bookmarks. */
  public BookmarkService bookmarks() {
    return bookmarks;
  }

  /** Blocks and mutes. */
  public BlockService blocks() {
    return blocks;
  }

  /** Suspensions, takedowns and reports. */
  public ModerationService moderation() {
    return moderation;
  }

  /** Notifications. */
  public NotificationService notifications() {
    return notifications;
  }

  /** Background work, audits and checks of the deployment. */
  public Maintenance maintenance() {
    return maintenance;
  }

  /** What this instance's finished calls and background work have used since it was built. */
  public Usage usage() {
    return calls.usage();
  }

  /**
   * Stops the background thread and refuses new calls. Calls that are under way run to their end,
   * and unfinished jobs stay in the store for the next instance. Closing twice is harmless.
   */
  @Override
  public void close() {
    workers.forEach(BackgroundWorker::close);
    calls.close();
  }

  /** Settings for a {@link Hearth}. Not thread-safe. Each setter refuses a bad value at once. */
  public static final class Builder {
    private static final Duration LONGEST_TIMEOUT = Duration.ofMinutes(1);

    private final DocumentStore store;
    private final List<CallListener> callListeners = new ArrayList<>();
    private final List<ChangeListener> changeListeners = new ArrayList<>();
    private final Map<String, ChangeListener> subscribers = new LinkedHashMap<>();
    private final List<Runnable> jobHooks = new ArrayList<>();
    private String prefix = StorageSchema.DEFAULT_PREFIX;
    private @Nullable Clock clock;
    private Environment environment = Environment.system();
    private Duration timeout = Duration.ofSeconds(10);
    private Limits limits = Limits.defaults();
    private ReservedHandles reservedHandles = ReservedHandles.NONE;
    private ReactionKinds reactions = ReactionKinds.DEFAULT;
    private OptionalInt inboxAbove = OptionalInt.empty();
    private long profileCacheBytes = 32L << 20;
    private long postCacheBytes = 64L << 20;
    private boolean backgroundWork = true;
    private boolean anonymousViewers = true;

    private Builder(DocumentStore store) {
      this.store = store;
    }

    /**
     * What every collection's name starts with; {@code hearth_} by default. Indexes and rules must
     * be generated for the same prefix.
     */
    public Builder collectionPrefix(String prefix) {
      this.prefix = Schema.checkPrefix(prefix);
      return this;
    }

    /**
     * The source of the times that are stored, for tests. By default Hearth uses the store's own
     * time, so the machines' clocks do not matter. Clocks that are given here must agree with one
     * another to within a minute.
     */
    public Builder clock(Clock clock) {
      this.clock = requirePresent(clock, "clock");
      return this;
    }

    /** How long one call may take, retries included: 10 seconds by default, at most a minute. */
    public Builder timeout(Duration timeout) {
      if (requirePresent(timeout, "timeout").compareTo(Duration.ZERO) <= 0
          || timeout.compareTo(LONGEST_TIMEOUT) > 0) {
        throw new InvalidInputException("timeout must be above zero and at most a minute");
      }
      this.timeout = timeout;
      return this;
    }

    /** How much users may write; {@link Limits#defaults()} by default. */
    public Builder limits(Limits limits) {
      this.limits = requirePresent(limits, "limits");
      return this;
    }

    /**
     * The kinds of reaction: from one to eight words or emoji, of up to 64 bytes each; by default
     * only {@code "like"}. The first is what {@link LikeService#like} means. The others may be
     * added, dropped and reordered at any time. Reactions of a dropped kind stay in the total.
     */
    public Builder reactions(String... kinds) {
      reactions = ReactionKinds.of(kinds);
      return this;
    }

    /**
     * Adds handles that no one may take, in any spelling; none by default. Users are refused as if
     * the handle were taken, and one who has it already keeps it.
     */
    public Builder reservedHandles(String... handles) {
      for (String handle : requirePresent(handles, "handles")) {
        reservedHandles = reservedHandles.with(handle, null);
      }
      return this;
    }

    /**
     * Reserves a handle for one user, such as the host's own account, who then saves it like any
     * other. The handle may also be among the {@link #reservedHandles}.
     */
    public Builder reservedHandle(String handle, UserId owner) {
      reservedHandles = reservedHandles.with(handle, requirePresent(owner, "owner"));
      return this;
    }

    /**
     * Whether {@link dev.hearth.api.Viewer#anonymous()} may read what is public; true by default.
     */
    public Builder anonymousViewers(boolean allowed) {
      anonymousViewers = allowed;
      return this;
    }

    /**
     * Gives an inbox to readers who follow more than so many unmuted users; zero means everyone who
     * follows anyone. A reader changes route at their next follow, unfollow or home page, and goes
     * back once they are a fifth below the number, so {@link Integer#MAX_VALUE} winds inboxes down.
     * By default an instance changes no one's route.
     */
    public Builder inboxAbove(int follows) {
      if (follows < 0) {
        throw new InvalidInputException("inboxAbove must not be negative");
      }
      inboxAbove = OptionalInt.of(follows);
      return this;
    }

    /**
     * Roughly how much memory cached profiles may take; 32 MiB by default. The cache saves reads
     * and is verified on every use, so its size never changes a result.
     */
    public Builder profileCacheBytes(long bytes) {
      if (bytes < 0) {
        throw new InvalidInputException("profileCacheBytes must not be negative");
      }
      profileCacheBytes = bytes;
      return this;
    }

    /**
     * Roughly how much memory cached posts may take; 64 MiB by default, which holds about 55,000
     * short ones. Like profiles, they are verified on every use.
     */
    public Builder postCacheBytes(long bytes) {
      if (bytes < 0) {
        throw new InvalidInputException("postCacheBytes must not be negative");
      }
      postCacheBytes = bytes;
      return this;
    }

    /**
     * Whether a daemon thread runs background work; true by default. Without it, something must
     * call {@link Maintenance#runPending}.
     */
    public Builder backgroundWork(boolean enabled) {
      backgroundWork = enabled;
      return this;
    }

    /**
     * Adds a hook that runs on the calling thread when a call may have queued background work, so
     * that a host with no thread can schedule a run. What it throws is logged.
     */
    public Builder onJobQueued(Runnable hook) {
      jobHooks.add(requirePresent(hook, "hook"));
      return this;
    }

    /** Adds a listener for every call's name, outcome, duration and usage. */
    public Builder callListener(CallListener listener) {
      callListeners.add(requirePresent(listener, "listener"));
      return this;
    }

    /**
     * Adds a subscriber, which gets every change at least once, through crashes and restarts. Give
     * it to every instance that makes changes: an instance stores events for its own subscribers.
     *
     * <p>It is called in the background or by {@link Maintenance#runPending}, in no promised order,
     * and must be thread-safe. If it throws, or takes longer than the {@linkplain #timeout
     * time-out}, the event is tried again with growing pauses for a day, and then parked. No other
     * event or subscriber waits for those retries.
     *
     * <p>Budget: 1 more write for each change, however many subscribe. Delivery takes 1 read and 1
     * delete for each change, and 1 write and 2 reads for each batch of up to 400.
     *
     * @param name stored with its events, so it must stay the same from release to release: up to
     *     64 letters, digits, dots, hyphens and underscores
     */
    public Builder subscriber(String name, ChangeListener subscriber) {
      requirePresent(subscriber, "subscriber");
      if (subscribers.putIfAbsent(Subscriptions.checkName(name), subscriber) != null) {
        throw new InvalidInputException("there is already a subscriber named " + name);
      }
      return this;
    }

    /** Adds a listener that hears of this instance's changes at once, and at most once. */
    public Builder changeListener(ChangeListener listener) {
      changeListeners.add(requirePresent(listener, "listener"));
      return this;
    }

    /** For simulations, which also turn background work off: replaces waiting and randomness. */
    public Builder environment(Environment environment) {
      this.environment = requirePresent(environment, "environment");
      return this;
    }

    /** Makes an instance, without touching the store. Later changes here do not affect it. */
    public Hearth build() {
      return new Hearth(this);
    }

    private Calls.Settings settings() {
      return new Calls.Settings(
          new TimeSource(clock, environment),
          environment,
          timeout,
          anonymousViewers,
          List.copyOf(callListeners),
          List.copyOf(changeListeners));
    }

    private Runnable whenQueued(WakeSignal wakeSignal) {
      List<Runnable> hooks = new ArrayList<>(jobHooks);
      if (backgroundWork) {
        hooks.add(0, wakeSignal::ring);
      }
      return () -> hooks.forEach(Calls::tellHost);
    }
  }
}
