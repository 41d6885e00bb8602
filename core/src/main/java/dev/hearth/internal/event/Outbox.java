package dev.hearth.internal.event;

import dev.hearth.api.ChangeEvent;
import dev.hearth.internal.call.Call;
import dev.hearth.internal.call.Chunks;
import dev.hearth.internal.commit.Event;
import dev.hearth.internal.commit.EventLog;
import dev.hearth.internal.feature.Schema;
import dev.hearth.internal.job.JobTable;
import dev.hearth.spi.Write;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/**
 * Adds a commit's events to it, as one document for all subscribers. A job that the commit queues
 * is given the subscribers' names, so its events are stored whichever instance runs it.
 */
public final class Outbox implements EventLog {
  /** Only a batch of follows, or a step of a cascade, has enough events for a second document. */
  static final long BYTES_PER_DOCUMENT = 128 << 10;

  private final EventTable table;
  private final JobTable jobs;
  private final List<String> subscribers;
  private final Runnable onSent;

  public Outbox(Schema schema, Collection<String> subscribers, Runnable onSent) {
    this.table = new EventTable(schema);
    this.jobs = schema.jobs();
    this.subscribers = List.copyOf(subscribers);
    this.onSent = onSent;
  }

  @Override
  public List<Write> addTo(
      Call call, List<Write> batch, List<ChangeEvent> events, List<String> others) {
    if (subscribers.isEmpty() && others.isEmpty()) {
      return batch;
    }
    List<String> names = Stream.concat(subscribers.stream(), others.stream()).distinct().toList();
    List<Write> writes = new ArrayList<>();
    batch.forEach(write -> writes.add(jobs.naming(names, write)));
    for (List<ChangeEvent> part :
        Chunks.weighing(events, BYTES_PER_DOCUMENT, event -> Event.bytes(event.freedImageUrls()))) {
      QueuedEvents queued = new QueuedEvents(names, part, 0);
      writes.add(table.add(call, EventTable.SHARED, queued, EventTable.due(call.now(), 0)));
    }
    return writes;
  }

  @Override
  public void sent() {
    if (!subscribers.isEmpty()) {
      onSent.run();
    }
  }
}
