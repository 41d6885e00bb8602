package dev.hearth.internal.job;

import dev.hearth.internal.call.Call;
import dev.hearth.internal.commit.Plan;
import dev.hearth.internal.table.Buckets;
import dev.hearth.internal.table.Expiry;
import dev.hearth.internal.table.FieldWriter;
import dev.hearth.internal.table.Table;
import dev.hearth.internal.table.Writes;
import dev.hearth.spi.Document;
import dev.hearth.spi.Index;
import dev.hearth.spi.Position;
import dev.hearth.spi.Query;
import dev.hearth.spi.Write;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Deletes tombstones that have expired. One job serves all that are made within a few minutes. */
public final class Purge implements JobHandler {
  public static final String JOB = "purge";

  private static final long PERIOD_SECONDS = 300;

  /** Instances that queue a period's job at once would otherwise meet on one document. */
  private static final int JOBS_PER_PERIOD = 8;

  private final JobTable jobs;
  private final List<Index> indexes = new ArrayList<>();
  private volatile long lastQueuedPeriod = -1;

  public Purge(JobTable jobs) {
    this.jobs = jobs;
  }

  public void add(Table table) {
    indexes.add(Expiry.index(table.name()));
  }

  /**
   * Whether a copy of the commit that made a document can still be in flight.
   *
   * @param createdAt the time that the document gives for itself, which an import may have set back
   */
  public static boolean needsTombstone(Call call, Instant createdAt, Instant version) {
    return call.now().isBefore(createdAt.plus(Call.SETTLE))
        || Duration.between(version, call.now()).abs().compareTo(Call.SETTLE) < 0;
  }

  /**
   * Deletes a document, or leaves its tombstone if it {@linkplain #needsTombstone needs one}.
   *
   * @param fields those by which lists and counts find it
   */
  public static Write remove(Call call, Document document, Instant createdAt, String... fields) {
    if (!needsTombstone(call, createdAt, document.version())) {
      return new Write.Delete(document.key(), document.version());
    }
    FieldWriter emptied =
        new FieldWriter().set(Buckets.FIELD, Buckets.of(document.key())).token(call.token());
    Stream.of(fields).forEach(field -> emptied.set(field, null));
    return Expiry.tombstone(emptied, call.now().plus(Call.SETTLE))
        .update(document.key(), document.version());
  }

  /** The plan, with the job that its tombstones need, unless this instance has queued that. */
  public <T> Plan<T> after(Call call, Plan<T> plan) {
    long period = call.now().getEpochSecond() / PERIOD_SECONDS;
    if (period == lastQueuedPeriod || plan.writes().stream().noneMatch(Expiry::makesTombstone)) {
      return plan;
    }
    String id = Math.floorMod(call.randomLong(), JOBS_PER_PERIOD) + "-" + period;
    Instant due = Instant.ofEpochSecond((period + 1) * PERIOD_SECONDS).plus(Call.SETTLE);
    List<Write> writes = new ArrayList<>(plan.writes());
    writes.add(jobs.order(JOB, id, "", "").queue(due));
    return new Plan<>(
        writes,
        plan.counters(),
        plan.events(),
        plan.cascade(),
        committed -> {
          lastQueuedPeriod = period;
          return plan.result().apply(committed);
        },
        plan.standIns());
  }

  @Override
  public Step next(Call call, Job job) {
    Position now = Position.past(call.now());
    List<Document> expired =
        call.documents(
                indexes.stream()
                    .map(index -> Query.of(index, Buckets.ALL).through(now).limit(Sweep.BATCH_SIZE))
                    .toList())
            .await();
    List<Write> writes = Writes.deletingUnchanged(expired);
    return expired.size() < Sweep.BATCH_SIZE
        ? Step.last(writes)
        : Step.then(writes, Job.Progress.START);
  }
}
