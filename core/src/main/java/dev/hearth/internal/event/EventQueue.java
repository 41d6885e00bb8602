package dev.hearth.internal.event;

import dev.hearth.api.ChangeEvent;
import dev.hearth.api.PendingWork;
import dev.hearth.internal.call.Calls;
import dev.hearth.internal.call.Pending;
import dev.hearth.internal.job.WorkQueue;
import dev.hearth.internal.job.WorkRun;
import dev.hearth.internal.table.Buckets;
import dev.hearth.internal.table.Lenient;
import dev.hearth.spi.Document;
import dev.hearth.spi.Environment;
import dev.hearth.spi.Position;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BooleanSupplier;

/** Delivers one queue in rounds: leases a batch, hands it to the subscribers, and settles it. */
final class EventQueue implements WorkQueue {
  static final String POLL = "events.poll";
  static final String DELIVER = "events.deliver";

  static final int LARGEST_BATCH = 400;
  private static final int SMALLEST_BATCH = 4;

  /** A batch in hand gets this long even if the run's budget is spent, as a job gets one step. */
  private static final Duration SHORTEST_ROUND = Duration.ofMillis(250);

  /** After this long a subscriber is handed no more of the batch. */
  private static final Duration LONGEST_ROUND = Duration.ofSeconds(2);

  /** A worker whose subscribers take longer over a batch leaves buckets to other instances. */
  private static final Duration SLOW = Duration.ofMillis(40);

  private final Calls calls;
  private final EventTable table;
  private final Rewrites rewrites;
  private final String name;
  private final List<Subscriber> subscribers;
  private final BucketLeases leases;
  private final Environment environment;

  /** Shrinks to what the subscribers got through in the last round, or else doubles. */
  private volatile int batchSize = LARGEST_BATCH;

  /** Whether the last round took longer than {@link #SLOW}. */
  private volatile boolean slow;

  EventQueue(Rewrites rewrites, EventTable table, String name, List<Subscriber> subscribers) {
    this.calls = rewrites.calls();
    this.table = table;
    this.rewrites = rewrites;
    this.name = name;
    this.subscribers = subscribers;
    this.leases = new BucketLeases(calls, table, name);
    this.environment = calls.settings().environment();
  }

  @Override
  public OptionalInt runDue(BooleanSupplier timeLeft) {
    Optional<Batch> batch = leases.take(batchSize, slow);
    try {
      return batch.isEmpty() ? OptionalInt.empty() : OptionalInt.of(run(batch.get(), timeLeft));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return OptionalInt.empty();
    }
  }

  @Override
  public Optional<Instant> nextDue() {
    return leases.nextDue();
  }

  @Override
  public boolean knowsNextDue() {
    return true;
  }

  /** The shared queue reports what is parked in any. */
  @Override
  public PendingWork report() {
    return calls.run(
        "maintenance.runPending",
        call -> {
          Pending<Long> all = call.count(List.of(table.queued(name, Buckets.ALL)));
          Pending<List<Document>> parked =
              call.documents(
                  isShared() ? List.of(table.parked().limit(WorkRun.PARKED_LISTED)) : List.of());
          BucketLeases.Front front = leases.front(call);
          long due =
              front.due() == null
                  ? 0
                  : call.aggregate(
                          table.queued(name, front.free()).through(Position.past(call.now())))
                      .await()
                      .count();
          return new PendingWork(
              0,
              due,
              Math.max(0, all.await() - due),
              front.nextDue(),
              Lenient.decodeAll(parked.await(), table::describeParked));
        });
  }

  /** Returns how many documents have left the queue. */
  private int run(Batch batch, BooleanSupplier timeLeft) throws InterruptedException {
    Settlement settlement = new Settlement(table, batch, deliver(batch, timeLeft));
    List<Document> settled = settlement.documents();
    batchSize =
        settled.size() < batch.documents().size()
            ? Math.max(SMALLEST_BATCH, settled.size())
            : Math.min(LARGEST_BATCH, 2 * batchSize);
    rewrites.apply(DELIVER, settled, settlement::copies, settlement::writes);
    subscribers.stream()
        .filter(subscriber -> settlement.owes(subscriber.name()))
        .forEach(subscriber -> subscriber.ownQueue().ring());
    return settled.size();
  }

  /** Serves the subscribers side by side, and returns their results by name. */
  private Map<String, Delivery.Result> deliver(Batch batch, BooleanSupplier timeLeft)
      throws InterruptedException {
    long began = environment.nanoTime();
    BooleanSupplier inTime =
        () ->
            environment.nanoTime() - began
                < (timeLeft.getAsBoolean() ? LONGEST_ROUND : SHORTEST_ROUND).toNanos();
    Map<Subscriber, Delivery> deliveries = new LinkedHashMap<>();
    Map<String, Delivery.Result> results = new LinkedHashMap<>();
    try {
      for (Subscriber subscriber : subscribers) {
        List<ChangeEvent> events = batch.owedTo(subscriber.name());
        if (!events.isEmpty() && !isServedApart(subscriber)) {
          deliveries.put(subscriber, Delivery.start(subscriber, events, environment, inTime));
        }
      }
      for (Map.Entry<Subscriber, Delivery> entry : deliveries.entrySet()) {
        results.put(entry.getKey().name(), entry.getValue().await(calls.settings().timeout()));
      }
    } finally {
      deliveries.values().forEach(Delivery::abandon);
    }
    slow = environment.nanoTime() - began > SLOW.toNanos();
    noteWhoLags(results);
    return results;
  }

  /** Whether the shared queue passes its events on to its own queue, without trying them. */
  private boolean isServedApart(Subscriber subscriber) {
    return isShared()
        && (subscriber.isLagging()
            || (subscribers.size() > 1 && subscriber.keepsStalling(environment.nanoTime())));
  }

  /** A subscriber lags once it hangs or falls behind another, and until it keeps up by itself. */
  private void noteWhoLags(Map<String, Delivery.Result> results) {
    boolean anyComplete = results.values().stream().anyMatch(Delivery.Result::complete);
    for (Subscriber subscriber : subscribers) {
      Delivery.Result result = results.get(subscriber.name());
      if (result == null) {
        continue;
      }
      boolean stalled = result.hung() || result.longestCall().compareTo(LONGEST_ROUND) > 0;
      if (isShared()) {
        subscriber.setLagging(result.hung() || (anyComplete && !result.complete()));
        if (stalled || subscriber.isLagging()) {
          subscriber.stalled(environment.nanoTime());
        }
      } else if (result.complete() && !stalled && !(slow && leases.isBehind())) {
        subscriber.setLagging(false);
      }
    }
  }

  private boolean isShared() {
    return name.equals(EventTable.SHARED);
  }
}
