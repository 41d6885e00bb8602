package dev.hearth.internal.event;

import dev.hearth.api.ChangeEvent;
import dev.hearth.spi.Environment;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Hands a batch of events to one subscriber, in order. It has a thread of its own, so that a
 * subscriber that hangs can be left behind.
 */
final class Delivery {
  private static final Logger LOG = LoggerFactory.getLogger(Delivery.class);
  private static final String HUNG = "it did not return in time";

  private final Subscriber subscriber;
  private final List<ChangeEvent> events;
  private final Environment environment;
  private final CompletableFuture<Boolean> ended = new CompletableFuture<>();

  // Guarded by this.
  private final Set<ChangeEvent> delivered = new HashSet<>();
  private final Map<ChangeEvent, String> errors = new HashMap<>();
  private @Nullable ChangeEvent inHand;
  private @Nullable Thread thread;
  private long lastBegan;
  private long longestCallNanos;
  private boolean abandoned;

  /**
   * What became of the events. One that is in neither part was not tried.
   *
   * @param complete whether every event was tried, and no call hung
   * @param longestCall of those that returned or threw
   */
  record Result(
      Set<ChangeEvent> delivered,
      Map<ChangeEvent, String> errors,
      boolean complete,
      boolean hung,
      Duration longestCall) {
    static final Result NOTHING = new Result(Set.of(), Map.of(), false, false, Duration.ZERO);

    boolean tried(ChangeEvent event) {
      return delivered.contains(event) || errors.containsKey(event);
    }
  }

  private Delivery(Subscriber subscriber, List<ChangeEvent> events, Environment environment) {
    this.subscriber = subscriber;
    this.events = events;
    this.environment = environment;
    this.lastBegan = environment.nanoTime();
  }

  /** Tries the first event, and the others while there is time. */
  static Delivery start(
      Subscriber subscriber,
      List<ChangeEvent> events,
      Environment environment,
      BooleanSupplier timeLeft) {
    Delivery delivery = new Delivery(subscriber, events, environment);
    environment.start(() -> delivery.run(timeLeft));
    return delivery;
  }

  /** Waits for the end, or until one event has taken longer than the time-out. */
  Result await(Duration timeout) throws InterruptedException {
    while (true) {
      try {
        environment.await(ended, patience(timeout));
        return result();
      } catch (TimeoutException | ExecutionException e) {
        if (patience(timeout).isZero()) {
          LOG.warn("Subscriber {} failed: {}", subscriber.name(), HUNG);
          abandon();
          return result();
        }
      }
    }
  }

  /** Interrupts the call that is under way, counts it as failed, and makes no more. */
  synchronized void abandon() {
    if (!abandoned && inHand != null && thread != null) {
      errors.put(inHand, HUNG);
      subscriber.callHung(inHand);
      thread.interrupt();
    }
    abandoned = true;
  }

  private void run(BooleanSupplier timeLeft) {
    try {
      for (ChangeEvent event : events) {
        if (!begin(event)) {
          break;
        }
        end(event, subscriber.canTake(event) ? attempt(event) : HUNG);
        if (!timeLeft.getAsBoolean()) {
          break;
        }
      }
    } finally {
      ended.complete(true);
    }
  }

  /** Returns the error, if there is one. */
  private @Nullable String attempt(ChangeEvent event) {
    try {
      subscriber.listener().onChange(event);
      return null;
    } catch (Throwable thrown) {
      if (isFirstFailure()) {
        // The message may quote an image URL, or whatever the subscriber has looked up.
        Throwable withoutText = new Throwable(thrown.getClass().getName());
        withoutText.setStackTrace(thrown.getStackTrace());
        LOG.warn("Subscriber {} failed on event {}", subscriber.name(), event.id(), withoutText);
      }
      return thrown.getClass().getName();
    }
  }

  private synchronized boolean begin(ChangeEvent event) {
    inHand = event;
    thread = Thread.currentThread();
    lastBegan = environment.nanoTime();
    return !abandoned;
  }

  private synchronized void end(ChangeEvent event, @Nullable String error) {
    inHand = null;
    longestCallNanos = Math.max(longestCallNanos, environment.nanoTime() - lastBegan);
    // A subscriber may leave the flag set, which would fail its next event too.
    Thread.interrupted();
    if (abandoned) {
      subscriber.hungCallEnded(event);
    } else if (error == null) {
      delivered.add(event);
    } else {
      errors.put(event, error);
    }
  }

  private synchronized boolean isFirstFailure() {
    return errors.isEmpty();
  }

  /** What is left of the time-out of the call in hand. */
  private synchronized Duration patience(Duration timeout) {
    Duration left = timeout.minusNanos(environment.nanoTime() - lastBegan);
    return left.isNegative() ? Duration.ZERO : left;
  }

  private synchronized Result result() {
    boolean all =
        events.stream().allMatch(event -> delivered.contains(event) || errors.containsKey(event));
    return new Result(
        Set.copyOf(delivered),
        Map.copyOf(errors),
        all && !abandoned,
        abandoned,
        Duration.ofNanos(longestCallNanos));
  }
}
