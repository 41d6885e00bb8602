package dev.hearth.internal.event;

import dev.hearth.api.ChangeEvent;
import dev.hearth.internal.call.Call;
import dev.hearth.internal.table.FieldWriter;
import dev.hearth.internal.table.Format;
import dev.hearth.spi.Document;
import dev.hearth.spi.Write;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What becomes of a batch's documents once it has been delivered. Each is deleted, and whatever a
 * subscriber is still owed goes to that subscriber's own queue in the same commit.
 *
 * @param results by subscriber. One that this instance lacks, or that is lagging, has none.
 */
record Settlement(EventTable table, Batch batch, Map<String, Delivery.Result> results) {
  private static final Logger LOG = LoggerFactory.getLogger(Settlement.class);
  private static final Duration WAIT_FOR_LATER_RELEASE = Duration.ofMinutes(1);

  /** The documents that leave the queue. The lease's is last, so that it outlasts the others. */
  List<Document> documents() {
    List<Document> leaving = new ArrayList<>(batch.documents());
    leaving.removeIf(
        document ->
            !document.key().equals(batch.leaseHolder())
                && batch.contentsOf(document).filter(this::isUntouched).isPresent());
    Collections.reverse(leaving);
    return leaving;
  }

  /** How many documents' worth of bytes its writes take at most. */
  int copies(Document document) {
    return 1 + batch.contentsOf(document).map(queued -> queued.subscribers().size()).orElse(0);
  }

  List<Write> writes(Call call, Document document) {
    return batch
        .contentsOf(document)
        .map(queued -> replace(call, document, queued))
        .orElseGet(() -> List.of(postponeUnreadable(call, document)));
  }

  /** Whether the subscriber is still owed any of the batch's events. */
  boolean owes(String subscriber) {
    return !resultOf(subscriber).delivered().containsAll(batch.owedTo(subscriber));
  }

  /** Whether time ran out before any subscriber came to it, so that it can stay where it is. */
  private boolean isUntouched(QueuedEvents queued) {
    List<Delivery.Result> own =
        queued.subscribers().stream().map(results::get).filter(Objects::nonNull).toList();
    return !own.isEmpty()
        && own.stream().noneMatch(result -> queued.events().stream().anyMatch(result::tried));
  }

  private List<Write> replace(Call call, Document document, QueuedEvents queued) {
    List<Write> writes = new ArrayList<>();
    for (String subscriber : queued.subscribers()) {
      Delivery.Result result = resultOf(subscriber);
      List<ChangeEvent> untried =
          queued.events().stream().filter(event -> !result.tried(event)).toList();
      if (!untried.isEmpty()) {
        int failures = queued.failures();
        QueuedEvents rest = new QueuedEvents(List.of(subscriber), untried, failures);
        // Due since it was raised, which keeps the subscriber's own queue in order.
        Instant since = Collections.min(List.of(untried.get(0).at(), call.now()));
        writes.add(table.add(call, subscriber, rest, EventTable.due(since, failures)));
      }
      List<ChangeEvent> failed =
          queued.events().stream().filter(result.errors()::containsKey).toList();
      if (!failed.isEmpty()) {
        int failures = queued.failures() + 1;
        String error = Objects.requireNonNull(result.errors().get(failed.get(0)));
        if (Retries.parks(failures)) {
          LOG.error("Parking {} events of subscriber {}: {}", failed.size(), subscriber, error);
        }
        QueuedEvents rest = new QueuedEvents(List.of(subscriber), failed, failures);
        writes.add(table.add(call, subscriber, rest, Retries.after(failures, call.now(), error)));
      }
    }
    // The version keeps a rival, or a copy of this commit, from queuing the rest a second time.
    writes.add(new Write.Delete(document.key(), writes.isEmpty() ? null : document.version()));
    return writes;
  }

  /**
   * A document that cannot be read is kept: it waits for a later release, or fails as events do.
   */
  private Write postponeUnreadable(Call call, Document document) {
    int failures = table.failures(document);
    FieldWriter schedule =
        Format.isNewer(document)
            ? EventTable.due(call.now().plus(WAIT_FOR_LATER_RELEASE), failures)
            : Retries.after(failures + 1, call.now(), "it is malformed");
    return schedule.update(document.key(), document.version());
  }

  private Delivery.Result resultOf(String subscriber) {
    return results.getOrDefault(subscriber, Delivery.Result.NOTHING);
  }
}
