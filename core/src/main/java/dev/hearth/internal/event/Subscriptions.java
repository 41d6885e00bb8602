package dev.hearth.internal.event;

import static dev.hearth.api.InvalidInputException.requirePresent;

import dev.hearth.api.ChangeListener;
import dev.hearth.api.InvalidInputException;
import dev.hearth.internal.call.Calls;
import dev.hearth.internal.call.TimeSource;
import dev.hearth.internal.feature.Context;
import dev.hearth.internal.job.BackgroundWorker;
import dev.hearth.internal.job.JobRunner;
import dev.hearth.internal.job.WakeSignal;
import dev.hearth.internal.job.WorkQueue;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * The subscribers of one instance, and the queues that it serves for them. Without a subscriber it
 * serves none, and so never touches an event.
 */
public final class Subscriptions {
  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_.-]{0,63}");

  // Each poll is one read. Together they keep an idle instance within two a minute.
  private static final Duration JOB_POLL = Duration.ofSeconds(70);
  private static final Duration SHARED_POLL = Duration.ofSeconds(80);
  private static final Duration OWN_POLL_PER_SUBSCRIBER = Duration.ofMinutes(6);

  private final Calls calls;
  private final List<Subscriber> subscribers = new ArrayList<>();

  /** By name, with the shared queue first. */
  private final Map<String, WorkQueue> queues = new LinkedHashMap<>();

  private final WakeSignal onEvents;
  private final Runnable whenQueued;

  /**
   * Sets up the queues, without touching the store.
   *
   * @param onEvents wakes the thread of the shared queue
   * @param whenQueued rings that signal, and tells a host with no thread that work is due
   */
  public Subscriptions(
      Context context,
      Map<String, ChangeListener> listeners,
      WakeSignal onEvents,
      Runnable whenQueued) {
    this.onEvents = onEvents;
    this.whenQueued = whenQueued;
    this.calls = context.calls();
    EventTable table = new EventTable(context.schema());
    Rewrites rewrites = new Rewrites(calls, context.committer());
    listeners.forEach(
        (name, listener) ->
            subscribers.add(
                new Subscriber(name, listener, new WakeSignal(calls.settings().environment()))));
    if (!subscribers.isEmpty()) {
      queues.put(
          EventTable.SHARED, new EventQueue(rewrites, table, EventTable.SHARED, subscribers));
    }
    subscribers.forEach(
        own -> queues.put(own.name(), new EventQueue(rewrites, table, own.name(), List.of(own))));
  }

  public static String checkName(String name) {
    if (!NAME.matcher(requirePresent(name, "the subscriber's name")).matches()) {
      throw new InvalidInputException(
          "a subscriber's name must be a letter or digit and up to 63 more letters, digits, dots,"
              + " hyphens or underscores");
    }
    return name;
  }

  /** The shared queue, and then each subscriber's own. */
  public List<WorkQueue> queues() {
    return List.copyOf(queues.values());
  }

  /** How seldom the job queue must be polled, to leave reads for these queues. */
  public Duration jobPoll() {
    return subscribers.isEmpty() ? JobRunner.POLL : JOB_POLL;
  }

  /** A thread for each queue, so that none waits for another. */
  public List<BackgroundWorker> workers() {
    List<BackgroundWorker> workers = new ArrayList<>();
    TimeSource time = calls.settings().time();
    if (!subscribers.isEmpty()) {
      WorkQueue shared = new PacedQueue(queue(EventTable.SHARED), subscribers, calls.settings());
      workers.add(new BackgroundWorker("hearth-events", shared, SHARED_POLL, time, onEvents));
    }
    Duration poll = OWN_POLL_PER_SUBSCRIBER.multipliedBy(subscribers.size());
    for (Subscriber own : subscribers) {
      workers.add(
          new BackgroundWorker(
              "hearth-events-" + own.name(), queue(own.name()), poll, time, own.ownQueue()));
    }
    return workers;
  }

  boolean has(String name) {
    return subscribers.stream().anyMatch(subscriber -> subscriber.name().equals(name));
  }

  /** Has every queue looked at. */
  void wake() {

    subscribers.forEach(subscriber -> subscriber.ownQueue().ring());
    whenQueued.run();
  }

  private WorkQueue queue(String name) {
    return Objects.requireNonNull(queues.get(name));
  }
}
