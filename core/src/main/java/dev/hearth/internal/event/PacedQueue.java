package dev.hearth.internal.event;

import dev.hearth.api.PendingWork;
import dev.hearth.internal.call.Calls;
import dev.hearth.internal.job.WorkQueue;
import dev.hearth.spi.Environment;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The shared queue, as its thread works it. It lets a batch gather between rounds, and after a
 * round keeps looking for a while, since changes on other instances wake no one here.
 */
final class PacedQueue implements WorkQueue {
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(100);
  private static final Duration FIRST_LOOK_AGAIN = Duration.ofSeconds(1);
  private static final int GROWTH = 4;

  /** While events flow, an instance that lacks a subscriber may be filling that one's queue. */
  private static final Duration BETWEEN_LOOKS_AT_OWN_QUEUES = Duration.ofSeconds(30);

  private final WorkQueue queue;
  private final List<Subscriber> subscribers;
  private final Calls.Settings settings;
  private long nextLook;
  private long nextLookAtOwnQueues;
  private @Nullable Instant lastWorked;

  PacedQueue(WorkQueue queue, List<Subscriber> subscribers, Calls.Settings settings) {
    this.queue = queue;
    this.subscribers = subscribers;
    this.settings = settings;
    this.nextLook = settings.environment().nanoTime();
    this.nextLookAtOwnQueues = nextLook;
  }

  @Override
  public OptionalInt runDue(BooleanSupplier timeLeft) {
    Environment environment = settings.environment();
    try {
      environment.sleep(Duration.ofNanos(Math.max(0, nextLook - environment.nanoTime())));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return OptionalInt.empty();
    }
    long began = environment.nanoTime();
    OptionalInt ended = queue.runDue(timeLeft);
    boolean busy = ended.orElse(0) >= EventQueue.LARGEST_BATCH / 2;
    nextLook = busy ? began : began + BETWEEN_LOOKS.toNanos();
    if (ended.isPresent()) {
      lastWorked = settings.time().now();
      if (began - nextLookAtOwnQueues >= 0) {
        nextLookAtOwnQueues = began + BETWEEN_LOOKS_AT_OWN_QUEUES.toNanos();
        subscribers.forEach(subscriber -> subscriber.ownQueue().ring());
      }
    }
    return ended;
  }

  /** The longer ago the last round was, the longer the pause before looking again. */
  @Override
  public Optional<Instant> nextDue() {
    Instant now = settings.time().now();
    Stream<Instant> again =
        Stream.ofNullable(lastWorked)
            .map(last -> Duration.between(last, now).multipliedBy(GROWTH))
            .map(pause -> now.plus(Collections.max(List.of(FIRST_LOOK_AGAIN, pause))));
    return Stream.concat(queue.nextDue().stream(), again).min(Comparator.naturalOrder());
  }

  @Override
  public boolean knowsNextDue() {
    return queue.knowsNextDue();
  }

  @Override
  public PendingWork report() {
    return queue.report();
  }
}
