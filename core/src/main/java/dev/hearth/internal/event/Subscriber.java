package dev.hearth.internal.event;

import dev.hearth.api.ChangeListener;
import dev.hearth.internal.job.WakeSignal;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/** A subscriber of this instance, and how it has been doing. */
final class Subscriber {
  /** A call that ignores its interrupt keeps a thread, so with this many no more are made. */
  private static final int MOST_HUNG_CALLS = 8;

  /** A stall that comes this soon after another is taken for a habit. */
  private static final Duration STALLS_ARE_RELATED = Duration.ofHours(1);

  private static final Duration APART_AFTER_STALLS = Duration.ofMinutes(10);

  /** A call that kept the shared queue waiting, by {@code Environment.nanoTime}. */
  private record Stall(long at, boolean repeated) {
    boolean isWithin(Duration time, long now) {
      return now - at < time.toNanos();
    }
  }

  private final String name;
  private final ChangeListener listener;
  private final WakeSignal ownQueue;
  private final AtomicInteger hungCalls = new AtomicInteger();
  private volatile boolean lagging;
  private volatile Optional<Stall> lastStall = Optional.empty();

  Subscriber(String name, ChangeListener listener, WakeSignal ownQueue) {
    this.name = name;
    this.listener = listener;
    this.ownQueue = ownQueue;
  }

  String name() {
    return name;
  }

  ChangeListener listener() {
    return listener;
  }

  /** Wakes the thread that serves its own queue. */
  WakeSignal ownQueue() {
    return ownQueue;
  }

  /** Whether it would hold up the shared queue, so that its events go straight to its own. */
  boolean isLagging() {
    return lagging;
  }

  void setLagging(boolean value) {
    lagging = value;
  }

  /** Notes that one of its calls has kept the shared queue waiting. */
  void stalled(long now) {
    boolean repeated = lastStall.filter(last -> last.isWithin(STALLS_ARE_RELATED, now)).isPresent();
    lastStall = Optional.of(new Stall(now, repeated));
  }

  /** Whether it is likely to do so again, however well it keeps up in between. */
  boolean keepsStalling(long now) {
    return lastStall
        .filter(last -> last.repeated() && last.isWithin(APART_AFTER_STALLS, now))
        .isPresent();
  }

  void callHung() {
    hungCalls.incrementAndGet();
  }

  void hungCallEnded() {
    hungCalls.decrementAndGet();
  }

  /** Whether so many calls still hang that it is called no more. */
  boolean isStuck() {
    return hungCalls.get() >= MOST_HUNG_CALLS;
  }
}
