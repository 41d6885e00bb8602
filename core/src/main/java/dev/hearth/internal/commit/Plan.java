package dev.hearth.internal.commit;

import dev.hearth.api.Change;
import dev.hearth.internal.call.Call;
import dev.hearth.internal.counter.CounterRead;
import dev.hearth.spi.Document;
import dev.hearth.spi.Key;
import dev.hearth.spi.Write;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a change has decided from one read: a batch whose preconditions fail if that read is out of
 * date or the batch has been applied before, and the result if it commits.
 *
 * @param counters the counters that the batch changes, which may need sharding
 * @param events what the call has changed, with this batch or with an earlier attempt
 * @param cascade what else the batch removes, which only subscribers hear of
 * @param result is given the commit's time; it is not for a plan with no writes to use
 * @param standIns for a document that must not be reserved, the one to reserve in its place
 */
public record Plan<T>(
    List<Write> writes,
    List<CounterRead> counters,
    List<Event> events,
    List<Event> cascade,
    Function<Instant, T> result,
    Map<Key, Key> standIns) {
  /** Nothing is left to write. */
  public static <T> Plan<T> settled(T result) {
    return commit(List.of(), result);
  }

  public static <T> Plan<T> commit(List<Write> writes, T result) {
    return counting(writes, List.of(), time -> result);
  }

  public static <T> Plan<T> counting(
      List<Write> writes, List<CounterRead> counters, Function<Instant, T> result) {
    return new Plan<>(writes, counters, List.of(), List.of(), result, Map.of());
  }

  /** Nothing is left to write: a change if this call's earlier attempt wrote the document. */
  public static Plan<Change> alreadySo(Call call, @Nullable Document document, Event event) {
    boolean changed = call.wrote(document);
    return settled(new Change(changed)).reportingIf(changed, event);
  }

  public static Plan<Change> change(List<Write> writes, Event event) {
    return commit(writes, new Change(true)).reporting(List.of(event));
  }

  public Plan<T> reporting(List<Event> changes) {
    return new Plan<>(writes, counters, changes, cascade, result, standIns);
  }

  public Plan<T> cascading(List<Event> removals) {
    return new Plan<>(writes, counters, events, removals, result, standIns);
  }

  /** What the batch stores for subscribers. */
  List<Event> storedEvents() {
    return Stream.concat(events.stream(), cascade.stream()).toList();
  }

  /** Names a rival's profile, which an urgent change reserves in place of a document. */
  public Plan<T> reservingInstead(Key document, Key rivalsProfile) {
    return new Plan<>(writes, counters, events, cascade, result, Map.of(document, rivalsProfile));
  }

  public Plan<T> reportingIf(boolean changed, Event event) {
    return changed ? reporting(List.of(event)) : this;
  }
}
