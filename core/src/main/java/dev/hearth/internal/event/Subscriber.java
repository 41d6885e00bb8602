package dev.hearth.internal.event;

import dev.hearth.api.ChangeEvent;
import dev.hearth.api.ChangeListener;
import dev.hearth.internal.job.WakeSignal;
import java.time.Duration;
import java.util.Collections;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** A subscriber of this instance, and how it has been doing. */
final class Subscriber {
  /** A call that ignores its interrupt keeps a thread, so with this many no more are made. */
  private static final int MOST_HUNG_CALLS = 16;

  /** The retries of one event must not use all of those up. */
  private static final int MOST_HUNG_CALLS_PER_EVENT = 2;

  /** A stall that comes this soon after another is taken for a habit. */
  private static final Duration STALLS_ARE_RELATED = Duration.ofHours(1);

  private static final Duration APART_AFTER_STALLS = Duration.ofMinutes(10);

  /** When it kept the shared queue waiting, by {@code Environment.nanoTime}. */
  private record Stall(long at, boolean repeated) {
    boolean isWithin(Duration time, long now) {
      return now - at < time.toNanos();
    }
  }

  private final String name;
  private final ChangeListener listener;
  private final WakeSignal ownQueue;

  /** For each call that still hangs, the id of its event. */
  private final Queue<String> hung = new ConcurrentLinkedQueue<>();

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

  /** Notes that it has kept the shared queue waiting. */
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

  void callHung(ChangeEvent event) {
    hung.add(event.id());
  }

  void hungCallEnded(ChangeEvent event) {
    hung.remove(event.id());
  }

  /** Whether few enough calls still hang for it to be called with an event. */
  boolean canTake(ChangeEvent event) {
    return hung.size() < MOST_HUNG_CALLS
        && Collections.frequency(hung, event.id()) < MOST_HUNG_CALLS_PER_EVENT;
  }
}
