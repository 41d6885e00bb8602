package dev.hearth.internal.event;

import dev.hearth.api.ParkedEvent;
import dev.hearth.api.PendingWork;
import dev.hearth.internal.call.Call;
import dev.hearth.internal.feature.Schema;
import dev.hearth.internal.table.Buckets;
import dev.hearth.internal.table.FieldReader;
import dev.hearth.internal.table.FieldWriter;
import dev.hearth.internal.table.Table;
import dev.hearth.spi.Document;
import dev.hearth.spi.Index;
import dev.hearth.spi.Key;
import dev.hearth.spi.Position;
import dev.hearth.spi.Query;
import dev.hearth.spi.Write;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/**
 * The {@link QueuedEvents}s. Each starts in the shared queue. What one subscriber has not taken
 * from there moves to a queue of its own, which bears its name.
 *
 * <p>They are no jobs, because format 1 would park them, and each would cost a lease.
 */
public final class EventTable extends Table {
  /** No subscriber has this name. */
  static final String SHARED = "";

  /** The due time of a document that holds a lease, which puts it first in its queue. */
  private static final Instant FRONT = Instant.EPOCH;

  private static final String QUEUE = "queue";
  private static final String SUBSCRIBERS = "subscribers";
  private static final String EVENTS = "events";
  private static final String FAILURES = "failures";
  private static final String DUE_AT = "dueAt";
  private static final String PARKED_AT = "parkedAt";
  private static final String ERROR = "error";
  private static final String LEASED_UNTIL = "leasedUntil";
  private static final String LEASED_BUCKETS = "leasedBuckets";

  private final Index byDueTime = declare(on(QUEUE, Buckets.FIELD).oldestFirst(DUE_AT));
  private final Index byParkingTime = declare(on(Buckets.FIELD).oldestFirst(PARKED_AT));
  private final EventCodec codec;

  /** A worker's hold on some buckets of a queue. */
  record Lease(List<Long> buckets, Instant until) {}

  public EventTable(Schema schema) {
    super(schema.prefix() + "events");
    this.codec = new EventCodec(schema.targets());
  }

  /** The earliest due first, after those that hold leases. */
  Query queued(String queue, List<Long> buckets) {
    return Query.of(byDueTime, queue, buckets);
  }

  Query leases(String queue) {
    return queued(queue, Buckets.ALL).through(Position.past(FRONT));
  }

  Query parked() {
    return Query.of(byParkingTime, Buckets.ALL);
  }

  public QueuedEvents decode(Document document) {
    FieldReader fields = new FieldReader(document);
    List<?> events = fields.required(EVENTS, List.class);
    return new QueuedEvents(
        subscribers(document),
        events.stream().map(event -> codec.decode(document, event)).toList(),
        failures(document));
  }

  List<String> subscribers(Document document) {
    List<String> names = new FieldReader(document).strings(SUBSCRIBERS);
    if (names.isEmpty()) {
      throw FieldReader.malformed(document.key(), "it names no subscriber");
    }
    return names;
  }

  int failures(Document document) {
    return (int) new FieldReader(document).number(FAILURES);
  }

  Instant dueAt(Document document) {
    return new FieldReader(document).ifReadable(DUE_AT, Instant.class).orElse(FRONT);
  }

  long bucket(Document document) {
    return new FieldReader(document).number(Buckets.FIELD);
  }

  /** The lease that the document holds, unless that has run out. */
  Optional<Lease> lease(Document document, Instant now) {
    FieldReader fields = new FieldReader(document);
    List<?> listed = fields.ifReadable(LEASED_BUCKETS, List.class).orElse(List.of());
    List<Long> buckets =
        Buckets.ALL.stream()
            .filter(bucket -> listed.contains(bucket) || bucket == bucket(document))
            .toList();
    return fields
        .ifReadable(LEASED_UNTIL, Instant.class)
        .filter(until -> now.isBefore(until) && dueAt(document).equals(FRONT))
        .map(until -> new Lease(buckets, until));
  }

  /** Whether the document holds a lease, even one that has run out. */
  boolean wasLeased(Document document) {
    return document.fields().containsKey(LEASED_UNTIL);
  }

  /** Any other document is neither delivered nor reported. */
  boolean isQueuedOrParked(Document document) {
    FieldReader fields = new FieldReader(document);
    return fields.ifReadable(PARKED_AT, Instant.class).isPresent()
        || (fields.ifReadable(DUE_AT, Instant.class).isPresent()
            && fields.ifReadable(QUEUE, String.class).isPresent());
  }

  PendingWork.ParkedJob describeParked(Document document) {
    FieldReader fields = new FieldReader(document);
    return new PendingWork.ParkedJob(
        document.key().toString(), fields.required(PARKED_AT, Instant.class), fields.text(ERROR));
  }

  List<ParkedEvent> parkedEvents(Document document) {
    PendingWork.ParkedJob parked = describeParked(document);
    QueuedEvents queued = decode(document);
    return queued.subscribers().stream()
        .flatMap(
            name ->
                queued.events().stream()
                    .map(event -> new ParkedEvent(name, event, parked.parkedAt(), parked.error())))
        .toList();
  }

  /** A new document. Its id is random, so its write needs no precondition and hits no hot spot. */
  Write add(Call call, String queue, QueuedEvents queued, FieldWriter schedule) {
    HexFormat hex = HexFormat.of();
    Key key = keyOf(hex.toHexDigits(call.randomLong()) + hex.toHexDigits(call.randomLong()));
    return schedule
        .set(QUEUE, queue)
        .set(SUBSCRIBERS, queued.subscribers())
        .set(EVENTS, queued.events().stream().map(codec::encode).toList())
        .set(Buckets.FIELD, Buckets.of(key))
        .currentFormat()
        .put(key);
  }

  /** The fields of a document that waits in its queue, and holds no lease. */
  static FieldWriter due(Instant at, int failures) {
    return schedule(failures).set(DUE_AT, at).set(PARKED_AT, null).set(ERROR, null);
  }

  static FieldWriter parking(Instant now, int failures, String error) {
    return schedule(failures).set(DUE_AT, null).set(PARKED_AT, now).set(ERROR, error);
  }

  Write takeLease(Document document, Lease lease, String token) {
    return new FieldWriter()
        .set(DUE_AT, FRONT)
        .set(LEASED_UNTIL, lease.until())
        .set(LEASED_BUCKETS, lease.buckets())
        .token(token)
        .update(document.key(), document.version());
  }

  /** Makes a document due, with all its attempts ahead of it. */
  Write requeue(Document document, Instant now) {
    return due(now, 0)
        .set(QUEUE, new FieldReader(document).ifReadable(QUEUE, String.class).orElse(SHARED))
        .update(document.key(), document.version());
  }

  /** Takes a subscriber off a document, which goes with its last one. */
  Optional<Write> without(Document document, String subscriber) {
    List<String> names = new FieldReader(document).readableStrings(SUBSCRIBERS);
    List<String> others = names.stream().filter(name -> !name.equals(subscriber)).toList();
    if (others.size() == names.size()) {
      return Optional.empty();
    }
    return Optional.of(
        others.isEmpty()
            ? new Write.Delete(document.key(), document.version())
            : new FieldWriter()
                .set(SUBSCRIBERS, others)
                .update(document.key(), document.version()));
  }

  private static FieldWriter schedule(int failures) {
    return new FieldWriter()
        .set(FAILURES, failures == 0 ? null : Long.valueOf(failures))
        .set(LEASED_UNTIL, null)
        .set(LEASED_BUCKETS, null);
  }
}
