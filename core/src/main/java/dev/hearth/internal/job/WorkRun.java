package dev.hearth.internal.job;

import static dev.hearth.api.InvalidInputException.requirePresent;

import dev.hearth.api.InvalidInputException;
import dev.hearth.api.PendingWork;
import dev.hearth.internal.call.Calls;
import dev.hearth.internal.call.TimeSource;
import dev.hearth.spi.Environment;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Works through several queues in turn, on the calling thread. They share its time evenly, so a
 * queue whose turns are slow, as a failing subscriber's are, does not set the pace of the others.
 */
public final class WorkRun {
  /** The most parked items that a report lists. */
  public static final int PARKED_LISTED = 100;

  /** A run sleeps through pauses up to this long, which covers the pacing of a delivery. */
  private static final Duration SHORT_PAUSE = Duration.ofSeconds(10);

  private final List<WorkQueue> queues;
  private final TimeSource time;
  private final Environment environment;

  public WorkRun(Calls calls, List<WorkQueue> queues) {
    this.queues = List.copyOf(queues);
    this.time = calls.settings().time();
    this.environment = calls.settings().environment();
  }

  public PendingWork run(Duration budget) {
    if (requirePresent(budget, "budget").isNegative()) {
      throw new InvalidInputException("the budget is negative");
    }
    long started = environment.nanoTime();
    Supplier<Duration> left = () -> budget.minusNanos(environment.nanoTime() - started);
    Map<WorkQueue, Duration> spent = new HashMap<>();
    long finished = 0;
    do {
      Instant looked = time.now();
      OptionalInt ended = round(spent, () -> isPositive(left.get()));
      finished += ended.orElse(0);
      if (ended.isEmpty() && !sleepUntilDue(looked, left.get())) {
        break;
      }
    } while (isPositive(left.get()) && !Thread.currentThread().isInterrupted());
    return report(finished);
  }

  /**
   * Gives a turn to the queues that have spent the fewest whole seconds, and to the next fewest if
   * those have no work. Returns how many items ended, or nothing if no queue had work.
   */
  private OptionalInt round(Map<WorkQueue, Duration> spent, BooleanSupplier timeLeft) {
    Map<Long, List<WorkQueue>> bySeconds =
        queues.stream()
            .collect(
                Collectors.groupingBy(
                    queue -> spent.getOrDefault(queue, Duration.ZERO).toSeconds(),
                    TreeMap::new,
                    Collectors.toList()));
    for (List<WorkQueue> level : bySeconds.values()) {
      List<Integer> ended = new ArrayList<>();
      for (WorkQueue queue : level) {
        long began = environment.nanoTime();
        queue.runDue(timeLeft).ifPresent(ended::add);
        spent.merge(queue, Duration.ofNanos(environment.nanoTime() - began), Duration::plus);
      }
      if (!ended.isEmpty()) {
        return ended.stream().mapToInt(Integer::intValue).reduce(Integer::sum);
      }
    }
    return OptionalInt.empty();
  }

  /**
   * Returns whether work has become due since the last look. Under a clock that stands still, none
   * does.
   */
  private boolean sleepUntilDue(Instant looked, Duration timeLeft) {
    Optional<Instant> next =
        earliest(queues.stream().map(WorkQueue::nextDue)).filter(due -> due.isAfter(looked));
    if (next.isEmpty()) {
      return false;
    }
    Instant before = time.now();
    Duration pause = Duration.between(before, next.get());
    if (pause.compareTo(SHORT_PAUSE) > 0 || pause.compareTo(timeLeft) >= 0) {
      return false;
    }
    try {
      // A short first sleep finds out whether the clock runs at all.
      environment.sleep(Duration.ofMillis(2));
      if (time.now().equals(before)) {
        return false;
      }
      environment.sleep(isPositive(pause) ? pause : Duration.ZERO);
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  private PendingWork report(long finished) {
    List<PendingWork> parts = queues.stream().map(WorkQueue::report).toList();
    return new PendingWork(
        finished,
        parts.stream().mapToLong(PendingWork::due).sum(),
        parts.stream().mapToLong(PendingWork::waiting).sum(),
        earliest(parts.stream().map(PendingWork::nextDueAt)),
        parts.stream().flatMap(part -> part.parked().stream()).limit(PARKED_LISTED).toList());
  }

  private static Optional<Instant> earliest(Stream<Optional<Instant>> times) {
    return times.flatMap(Optional::stream).min(Comparator.naturalOrder());
  }

  private static boolean isPositive(Duration duration) {
    return duration.compareTo(Duration.ZERO) > 0;
  }
}
