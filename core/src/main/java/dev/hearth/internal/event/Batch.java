package dev.hearth.internal.event;

import dev.hearth.api.ChangeEvent;
import dev.hearth.internal.table.Format;
import dev.hearth.internal.table.Lenient;
import dev.hearth.spi.Document;
import dev.hearth.spi.Key;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The documents that a worker has leased for one round of delivery.
 *
 * @param leaseHolder the one on which the lease is stored, which comes first
 * @param contents of each document that this release can read
 */
record Batch(Key leaseHolder, List<Document> documents, Map<Key, QueuedEvents> contents) {
  static Batch of(EventTable table, Key leaseHolder, List<Document> documents) {
    Map<Key, QueuedEvents> contents = new LinkedHashMap<>();
    for (Document document : documents) {
      if (!Format.isNewer(document)) {
        Lenient.decode(document, table::decode)
            .ifPresent(queued -> contents.put(document.key(), queued));
      }
    }
    return new Batch(leaseHolder, documents, contents);
  }

  /** Empty if the document is malformed, or a later release's. */
  Optional<QueuedEvents> contentsOf(Document document) {
    return Optional.ofNullable(contents.get(document.key()));
  }

  List<ChangeEvent> owedTo(String subscriber) {
    return contents.values().stream()
        .filter(queued -> queued.subscribers().contains(subscriber))
        .flatMap(queued -> queued.events().stream())
        .toList();
  }
}
