package dev.hearth.internal.event;

import dev.hearth.internal.call.Call;
import dev.hearth.internal.call.Calls;
import dev.hearth.internal.call.CommitSizer;
import dev.hearth.internal.table.Buckets;
import dev.hearth.spi.CommitOutcome;
import dev.hearth.spi.Document;
import dev.hearth.spi.Key;
import dev.hearth.spi.Position;
import dev.hearth.spi.Query;
import dev.hearth.spi.Write;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Shares one queue's buckets between workers. A lease covers a whole batch and costs one write: it
 * is kept on the batch's first document, which then sorts before all others, and it ends when that
 * document is settled. Leases only save repeats; nothing is lost without them.
 */
final class BucketLeases {
  private static final int MAX_CLAIMS = 4;

  /** A lease lasts this much longer than a call may take. */
  private static final Duration MARGIN = Duration.ofSeconds(30);

  /** A bucket is one range of an index, so changes in it wait while a batch is being deleted. */
  private static final int DOCUMENTS_PER_BUCKET = 24;

  /** The documents of a cascade can be large, and a batch is read at once. */
  private static final long BYTES_PER_BATCH = 4L << 20;

  private final Calls calls;
  private final EventTable table;
  private final String queue;
  private volatile Optional<Instant> nextDue = Optional.empty();

  /** Whether the last batch was as large as it could be. */
  private volatile boolean behind;

  /**
   * The front of the queue.
   *
   * @param free the buckets that no one holds
   * @param rivals how many leases there are
   * @param due the first document in those, if it is due
   * @param nextDue when a document comes due, or a lease runs out
   */
  record Front(List<Long> free, int rivals, @Nullable Document due, Optional<Instant> nextDue) {}

  BucketLeases(Calls calls, EventTable table, String queue) {
    this.calls = calls;
    this.table = table;
    this.queue = queue;
  }

  /**
   * Empty if nothing is due, or rivals keep taking it first.
   *
   * @param slow whether this worker's subscribers were slow with the last batch
   */
  Optional<Batch> take(int most, boolean slow) {
    for (int claims = 0; claims < MAX_CLAIMS; claims++) {
      // Read by a call of its own: one that has met a later release's document may not write.
      Front front = calls.run(EventQueue.POLL, this::front);
      nextDue = front.nextDue();
      Document first = front.due();
      if (first == null) {
        break;
      }
      List<Long> buckets = share(front, table.bucket(first), slow);
      Optional<Batch> batch =
          calls.run(EventQueue.DELIVER, call -> claim(call, first, buckets, most));
      if (batch.isPresent()) {
        return batch;
      }
    }
    return Optional.empty();
  }

  /** As the last {@link #take} found it. */
  Optional<Instant> nextDue() {
    return nextDue;
  }

  boolean isBehind() {
    return behind;
  }

  /** One read, unless someone holds a lease. */
  Front front(Call call) {
    List<Long> free = new ArrayList<>(Buckets.ALL);
    Set<Instant> times = new HashSet<>();
    int rivals = 0;
    while (!free.isEmpty()) {
      List<Document> first =
          call.query(table.queued(queue, List.copyOf(free)).limit(1)).await().documents();
      if (first.isEmpty()) {
        break;
      }
      if (leasesIn(first, call.now()).isEmpty()) {
        Instant dueAt = table.dueAt(first.get(0));
        if (!dueAt.isAfter(call.now())) {
          return new Front(free, rivals, first.get(0), Optional.of(call.now()));
        }
        times.add(dueAt);
        break;
      }
      for (EventTable.Lease lease :
          leasesIn(call.query(table.leases(queue)).await().documents(), call.now())) {
        rivals += free.removeAll(lease.buckets()) ? 1 : 0;
        times.add(lease.until());
      }
    }
    return new Front(free, rivals, null, times.stream().min(Comparator.naturalOrder()));
  }

  private Optional<Batch> claim(Call call, Document first, List<Long> buckets, int most) {
    Key key = first.key();
    Instant until = call.now().plus(call.timeout()).plus(MARGIN);
    Write write = table.takeLease(first, new EventTable.Lease(buckets, until), call.token());
    if (!(call.commit(List.of(write)).await() instanceof CommitOutcome.Committed)
        && !call.wrote(call.get(key).await().get(key))) {
      return Optional.empty();
    }
    Query due = table.queued(queue, buckets).through(Position.past(call.now()));
    int limit = Math.min(Math.min(most, DOCUMENTS_PER_BUCKET * buckets.size()), mostThatFit(first));
    List<Document> found = call.query(due.limit(limit)).await().documents();
    behind = found.size() == limit;
    List<Document> others = found.stream().filter(other -> !other.key().equals(key)).toList();
    List<Document> batch =
        new ArrayList<>(found.stream().filter(own -> own.key().equals(key)).toList());
    if (batch.isEmpty()) {
      batch.addAll(call.get(key).await().documents().values());
    }
    // Of two workers who claim at once, at least one sees the other's lease here, and yields.
    List<Long> contested =
        leasesIn(others, call.now()).stream().flatMap(lease -> lease.buckets().stream()).toList();
    others.stream().filter(other -> !contested.contains(table.bucket(other))).forEach(batch::add);
    return Optional.of(Batch.of(table, key, batch));
  }

  /**
   * Judges by the first document. If that still holds the lease of a batch that was never settled,
   * the batch may have been too large, so the others are taken to be as large as any.
   */
  private int mostThatFit(Document first) {
    long bytes = table.wasLeased(first) ? Outbox.BYTES_PER_DOCUMENT : CommitSizer.bytes(first);
    return (int) Math.max(1, BYTES_PER_BATCH / bytes);
  }

  private List<EventTable.Lease> leasesIn(List<Document> documents, Instant now) {
    return documents.stream().flatMap(document -> table.lease(document, now).stream()).toList();
  }

  /**
   * The buckets to lease. A worker that keeps up takes all that are free. Any other takes an even
   * share, leaving room for one more worker, or for two if its subscribers are slow.
   */
  private List<Long> share(Front front, long including, boolean slow) {
    List<Long> buckets = new ArrayList<>(front.free());
    boolean wantsHelp = behind || (slow && front.rivals() > 0);
    if (!wantsHelp) {
      return buckets;
    }
    Collections.rotate(buckets, -buckets.indexOf(including));
    int workers = front.rivals() + 1 + (slow ? 2 : 1);
    return buckets.subList(0, Math.min(1 + Buckets.ALL.size() / workers, buckets.size()));
  }
}
