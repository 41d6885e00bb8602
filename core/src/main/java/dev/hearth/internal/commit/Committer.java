package dev.hearth.internal.commit;

import dev.hearth.internal.call.Call;
import dev.hearth.internal.counter.ContentionWatch;
import dev.hearth.internal.counter.ShardedCounters;
import dev.hearth.internal.table.Table;
import dev.hearth.spi.CommitOutcome;
import dev.hearth.spi.Write;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads, decides and commits, and starts over if the commit is refused or its reply is lost. */
public final class Committer {
  private static final int MAX_UNKNOWN_OUTCOMES = 4;

  private final Pacing pacing = new Pacing();
  private final ShardedCounters counters;
  private final String jobs;
  private final Runnable onJobQueued;
  private final EventLog eventLog;

  public Committer(ShardedCounters counters, Table jobs, Runnable onJobQueued, EventLog eventLog) {
    this.counters = counters;
    this.jobs = jobs.name();
    this.onJobQueued = onJobQueued;
    this.eventLog = eventLog;
  }

  /**
   * Carries out a change. The decision may run several times, so it must have no outside effects,
   * and must recognise its own earlier work.
   */
  public <T> T run(Call call, Supplier<Plan<T>> decide) {
    return run(call, null, decide);
  }

  /** The same, in turn with the other changes of a group. */
  public <T> T run(Call call, @Nullable ChangeGroup group, Supplier<Plan<T>> decide) {
    boolean mayHaveQueued = false;
    try (RaisedEvents events = new RaisedEvents(call, eventLog);
        Pacing.Attempts attempts = pacing.new Attempts(call, group);
        ContentionWatch watch = counters.watch(call)) {
      Precedence precedence = new Precedence(call, group);
      int unknownOutcomes = 0;
      int conflicts = 0;

      while (true) {
        if (!precedence.hasReserved()) {
          attempts.awaitPermit();
        }
        Duration began = call.elapsed();
        Plan<T> plan = decide.get();
        Duration readTime = call.elapsed().minus(began);
        if (plan.writes().isEmpty()) {
          return finish(events, plan, Instant.EPOCH);
        }
        if (precedence.mustStandBack(plan.writes())) {
          watch.releasePermit();
          precedence.standBack();
          continue;
        }
        if (attempts.mustGiveWay(plan.writes())) {
          watch.releasePermit();
          attempts.giveWay();
          continue;
        }
        if (!watch.awaitPermit(plan.counters())) {
          continue;
        }
        mayHaveQueued |= queuesJob(plan.writes());
        Instant storedAt = call.now();
        List<Write> writes = events.addTo(plan.writes(), plan.storedEvents(), List.of());
        Duration sent = call.elapsed();
        CommitOutcome outcome = watch.commit(precedence.endingReservations(writes), readTime);
        Duration commitTime = call.elapsed().minus(sent);
        watch.releasePermit();
        if (outcome instanceof CommitOutcome.Committed committed) {
          attempts.committed();
          return finish(events, plan, committed.time());
        }
        if (outcome instanceof CommitOutcome.Unknown unknown) {
          if (++unknownOutcomes == MAX_UNKNOWN_OUTCOMES) {
            throw unknown.cause();
          }
          call.backOffFromOutage(unknownOutcomes);
          continue;
        }
        if (!watch.metCrowd()) {
          attempts.failed(plan.writes(), commitTime.minus(readTime));
        }
        precedence.reserve(plan, storedAt.plus(commitTime));
        if (!precedence.hasReserved()) {
          call.backOffFromConflict(++conflicts);
        }
      }
    } finally {
      if (mayHaveQueued) {
        onJobQueued.run();
      }
    }
  }

  /** Sends a guarded batch once, for a caller that will look again whatever becomes of it. */
  public CommitOutcome tryOnce(Call call, List<Write> writes) {
    CommitOutcome outcome = call.commit(writes).await();
    if (queuesJob(writes)) {
      onJobQueued.run();
    }
    return outcome;
  }

  private static <T> T finish(RaisedEvents events, Plan<T> plan, Instant committedAt) {
    events.report(plan.events());
    return plan.result().apply(committedAt);
  }

  private boolean queuesJob(List<Write> writes) {
    return writes.stream()
        .anyMatch(
            write -> write.key().collection().equals(jobs) && !(write instanceof Write.Delete));
  }
}
