package dev.hearth.internal.notification;

import dev.hearth.api.ConfigurationException;
import dev.hearth.api.LikeTarget;
import dev.hearth.api.StoredDataException;
import dev.hearth.internal.call.Call;
import dev.hearth.internal.call.Found;
import dev.hearth.internal.commit.Plan;
import dev.hearth.internal.feature.Context;
import dev.hearth.internal.job.Job;
import dev.hearth.internal.job.JobHandler;
import dev.hearth.internal.job.JobOrder;
import dev.hearth.internal.job.Step;
import dev.hearth.internal.job.Sweep;
import dev.hearth.internal.table.Activity;
import dev.hearth.internal.table.FieldReader;
import dev.hearth.internal.table.FieldWriter;
import dev.hearth.internal.table.Lenient;
import dev.hearth.internal.table.Writes;
import dev.hearth.internal.targets.Mark;
import dev.hearth.internal.targets.TargetTypes;
import dev.hearth.spi.Document;
import dev.hearth.spi.Key;
import dev.hearth.spi.Query;
import dev.hearth.spi.Write;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes in the likes that mobile clients and format 1 write, which tell no one of themselves. They
 * are found by their format. Nothing is rewritten for a host that does not use notifications.
 */
public final class OlderLikes {
  static final String JOB = "notifyLikes";

  private static final Logger LOG = LoggerFactory.getLogger(OlderLikes.class);
  private static final String ARRIVED_AT = "arrivedAt";
  private static final int BATCH_SIZE = 100;

  /** Keeps within the 500 writes a second at which Firestore wants new traffic to start. */
  private static final Duration PAUSE_PER_WRITE = Duration.ofMillis(2);

  /** Workers look at least once a day, so a like that is older than this is history. */
  private static final Duration RECENT = Duration.ofDays(2);

  private final Context context;
  private final NotificationTables tables;
  private final AtomicBoolean wasRead = new AtomicBoolean();

  public OlderLikes(Context context) {
    this.context = context;
    this.tables = NotificationTables.of(context.schema());
  }

  public void noteRead() {
    wasRead.set(true);
  }

  /**
   * Queues the job if it has work, and this instance has read notifications since it last asked.
   */
  public void startIfRead() {
    if (wasRead.getAndSet(false)) {
      start(call -> true);
    }
  }

  /** The same for a worker that serves no reads: if any user has marked notifications as seen. */
  public boolean startIfUsed() {
    return start(call -> !call.query(tables.states().all().limit(1)).await().documents().isEmpty());
  }

  static Instant arrivalOf(Document like, Instant likedAt) {
    return new FieldReader(like)
        .ifReadable(ARRIVED_AT, Instant.class)
        .filter(likedAt::isBefore)
        .orElse(likedAt);
  }

  /** Whether a like from before a time has arrived on a post since then. */
  static boolean arrivedLateSince(@Nullable Document post, Instant time) {
    return post != null
        && new FieldReader(post)
            .ifReadable(Activity.LATE_LIKE_AT, Instant.class)
            .filter(at -> !at.isBefore(time))
            .isPresent();
  }

  static JobHandler handler(NotificationTables tables) {
    Sweep<NotificationTables> sweep =
        new Sweep<NotificationTables>(
                JOB, all -> all.schema().marks().olderLikes(), BATCH_SIZE, OlderLikes::takeIn)
            .ofLargeDocuments();
    return (call, job) ->
        sweep
            .next(call, tables, job.progress().position())
            .map(
                batch ->
                    new Step(
                        batch.writes(),
                        new Job.Progress(0, batch.reached(), 0),
                        PAUSE_PER_WRITE.multipliedBy(batch.writes().size())))
            .orElse(Step.last(List.of()));
  }

  private boolean start(Predicate<Call> isWanted) {
    try {
      return context
          .calls()
          .run("jobs.poll", call -> context.committer().run(call, () -> planJob(call, isWanted)));
    } catch (ConfigurationException | StoredDataException e) {
      LOG.warn("Could not look for likes to notify of: {}", e.getMessage());
      return true;
    }
  }

  private Plan<Boolean> planJob(Call call, Predicate<Call> isWanted) {
    Query first = context.schema().marks().olderLikes().limit(1);
    if (!isWanted.test(call) || call.query(first).await().documents().isEmpty()) {
      return Plan.settled(false);
    }
    JobOrder job = context.schema().jobs().order(JOB, "all", "", "");
    boolean queued = call.get(job.key()).await().has(job.key());
    return Plan.commit(queued ? List.of() : List.of(job.queueOnce(call.now())), true);
  }

  private static Sweep.Handled takeIn(Call call, NotificationTables tables, List<Document> marks) {
    TargetTypes types = tables.schema().targets();
    Map<Document, Mark> likes = new LinkedHashMap<>();
    List<Key> related = new ArrayList<>();
    for (Document document : marks) {
      Lenient.decode(document, tables.schema().marks()::decode)
          .filter(
              like -> types.author(like.target()).filter(by -> !by.equals(like.user())).isPresent())
          .ifPresent(
              like -> {
                likes.put(document, like);
                related.add(types.key(like.target()));
                related.add(tables.states().key(types.author(like.target()).orElseThrow()));
              });
    }
    Found found = call.get(related).await();

    List<Write> writes = new ArrayList<>();
    Map<LikeTarget, Instant> latest = new LinkedHashMap<>();
    Set<LikeTarget> likedLate = new HashSet<>();
    for (Document document : marks) {
      FieldWriter fields = new FieldWriter().currentFormat();
      Mark like = likes.get(document);
      if (like != null) {
        boolean late = isLate(call, tables, like, found);
        fields.set(ARRIVED_AT, late ? call.now() : null);
        if (late) {
          likedLate.add(like.target());
        }
        latest.merge(
            like.target(), late ? call.now() : like.at(), BinaryOperator.maxBy(Instant::compareTo));
      }
      writes.add(fields.update(document.key(), document.version()));
    }
    latest.forEach(
        (target, at) ->
            found
                .decode(types.key(target), post -> announce(call, types, target, post, at))
                .map(
                    write ->
                        likedLate.contains(target)
                            ? Writes.also(write, Activity.LATE_LIKE_AT, call.now())
                            : write)
                .ifPresent(writes::add));
    return new Sweep.Handled(writes, marks.size());
  }

  /** Whether the author has marked as seen a list that this like should have been in. */
  private static boolean isLate(Call call, NotificationTables tables, Mark like, Found found) {
    Key state = tables.states().key(tables.schema().targets().author(like.target()).orElseThrow());
    return like.at().isBefore(tables.states().decode(found.get(state)).seen().since())
        && like.at().isAfter(call.now().minus(RECENT));
  }

  /**
   * Likes would starve a write that takes the post's version, so it takes none where it can do
   * without: if the post's time reaches far enough, or the present can stand for the like's.
   */
  private static Write announce(
      Call call, TargetTypes types, LikeTarget target, Document post, Instant at) {
    Activity.Group likes = Activity.Group.LIKES;
    Write update = new FieldWriter().update(post.key(), null);
    if (likes.until(post).filter(until -> !until.isBefore(at)).isEmpty()) {
      boolean fresh =
          at.isAfter(call.now().minus(Call.SETTLE)) && types.likes(target).shardsOf(post) == 0;
      update =
          fresh
              ? likes.reaching(update, post, Collections.max(List.of(at, call.now())))
              : likes.reaching(new FieldWriter().update(post.key(), post.version()), post, at);
    }
    return Activity.noting(update, types.author(target).orElseThrow(), call.now(), call.token());
  }
}
