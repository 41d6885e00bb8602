package dev.hearth.internal.commit;

import dev.hearth.api.ChangeEvent;
import dev.hearth.internal.call.Call;
import dev.hearth.spi.Write;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The events of one change or one step of a job. An event keeps its id from attempt to attempt,
 * since the call may never learn which attempt was applied.
 */
public final class RaisedEvents implements AutoCloseable {
  private final Call call;
  private final EventLog log;

  /** Each event as it was last sent, by what it says without its images. */
  private final Map<Event, ChangeEvent> sent = new HashMap<>();

  public RaisedEvents(Call call, EventLog log) {
    this.call = call;
    this.log = log;
  }

  /** The batch of one attempt, with what stores its events for subscribers. */
  public List<Write> addTo(List<Write> batch, List<Event> events, List<String> otherSubscribers) {
    return log.addTo(call, batch, events.stream().map(this::send).toList(), otherSubscribers);
  }

  /** Tells the listeners of events that an attempt has committed. */
  void report(List<Event> events) {
    for (Event event : events) {
      call.report(asSent(event).orElseGet(() -> event.committed(newId(), call.now())));
    }
  }

  /** Has whatever was sent delivered, even if the call has failed. */
  @Override
  public void close() {
    if (!sent.isEmpty()) {
      log.sent();
    }
  }

  /** An attempt after the target's deletion may no longer know whose it was. */
  private Optional<ChangeEvent> asSent(Event event) {
    return Optional.ofNullable(sent.get(event.withoutImages()))
        .or(
            () ->
                sent.entrySet().stream()
                    .filter(earlier -> earlier.getKey().withoutUser().equals(event))
                    .map(Map.Entry::getValue)
                    .findAny());
  }

  private ChangeEvent send(Event event) {
    return sent.compute(
        event.withoutImages(),
        (same, earlier) -> event.committed(idOf(event, earlier), call.now()));
  }

  /** An attempt that frees other images is no repeat, and a subscriber must not skip it as one. */
  private String idOf(Event event, @Nullable ChangeEvent earlier) {
    return earlier != null && earlier.freedImageUrls().equals(event.freedImageUrls())
        ? earlier.id()
        : newId();
  }

  private String newId() {
    HexFormat hex = HexFormat.of();
    return hex.toHexDigits(call.randomLong()) + hex.toHexDigits(call.randomLong());
  }
}
