package dev.hearth.internal.job;

import dev.hearth.api.PendingWork;
import dev.hearth.api.UserId;
import dev.hearth.internal.call.Call;
import dev.hearth.internal.table.Buckets;
import dev.hearth.internal.table.FieldReader;
import dev.hearth.internal.table.FieldWriter;
import dev.hearth.internal.table.Ids;
import dev.hearth.internal.table.Table;
import dev.hearth.spi.Document;
import dev.hearth.spi.Index;
import dev.hearth.spi.Key;
import dev.hearth.spi.Query;
import dev.hearth.spi.Write;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The {@link Job}s. A job's id follows from its work, so queuing it again starts it over and fails
 * whichever step of it was under way.
 */
public final class JobTable extends Table {

  private static final String KIND = "kind";
  private static final String OWNER = "owner";
  private static final String SUBJECT = "subject";
  private static final String PARTITION = "lane";
  private static final String PHASE = "phase";
  private static final String POSITION_AT = "positionAt";
  private static final String POSITION_ID = "positionId";
  private static final String DONE = "done";
  private static final String SWEEPS = "sweeps";
  private static final String SWEEP = "sweep";
  private static final String ATTEMPTS = "attempts";
  private static final String SUBSCRIBERS = "subscribers";
  private static final String DUE_AT = "dueAt";
  private static final String PARKED_AT = "parkedAt";
  private static final String ERROR = "error";

  private final Index byDueTime = declare(on(Buckets.FIELD).oldestFirst(DUE_AT));
  private final Index parked = declare(on().oldestFirst(PARKED_AT));
  private final Index byOwner = declare(on(OWNER, KIND));

  public JobTable(String prefix) {
    super(prefix + "jobs");
  }

  /** The job of a kind for the thing with this document id. */
  public JobOrder order(String kind, String id, String owner, String subject) {
    return new JobOrder(keyOf(id + ":" + kind), kind, owner, subject, 0, Job.Progress.START);
  }

  /** The job of a kind for a user. */
  public JobOrder order(String kind, UserId owner) {
    return order(kind, Ids.of(owner), owner.value(), "");
  }

  /** Every job that is not parked, the earliest due first. */
  public Query scheduled() {
    return Query.of(byDueTime, Buckets.ALL);
  }

  public Query parked() {
    return Query.of(parked);
  }

  public Query ownedBy(UserId user, List<String> kinds) {
    return Query.of(byOwner, user.value(), kinds);
  }

  public Job decode(Document document) {
    FieldReader fields = new FieldReader(document);
    return new Job(
        document.key(),
        fields.required(KIND, String.class),
        fields.text(OWNER),
        fields.text(SUBJECT),
        (int) fields.number(PARTITION),
        new Job.Progress(
            (int) fields.number(PHASE),
            fields.position(POSITION_AT, POSITION_ID).orElse(null),
            fields.number(DONE),
            fields.strings(SWEEPS),
            fields.text(SWEEP)),
        (int) fields.number(ATTEMPTS),
        fields.readableStrings(SUBSCRIBERS),
        document.version());
  }

  public Optional<Instant> dueAt(Document document) {
    return new FieldReader(document).optional(DUE_AT, Instant.class);
  }

  /** Any other job is neither run nor reported. */
  public boolean isScheduledOrParked(Document document) {
    return Stream.of(DUE_AT, PARKED_AT)
        .anyMatch(field -> document.fields().get(field) instanceof Instant);
  }

  public PendingWork.ParkedJob describeParked(Document document) {
    FieldReader fields = new FieldReader(document);
    return new PendingWork.ParkedJob(
        document.key().toString(), fields.required(PARKED_AT, Instant.class), fields.text(ERROR));
  }

  /** Stores a job's progress and attempts, if it still has its version. */
  public Write checkpoint(Job job, Instant dueAt, String token) {
    return encode(job.progress())
        .set(ATTEMPTS, (long) job.attempts())
        .set(DUE_AT, dueAt)
        .token(token)
        .update(job.key(), job.version());
  }

  /** Leaves a job as it is, for another instance to take later. */
  public Write postpone(Key key, Instant version, Instant dueAt) {
    return new FieldWriter().set(DUE_AT, dueAt).set(ATTEMPTS, null).update(key, version);
  }

  /** Format 1 parks the work of later releases with one of these errors, where it should wait. */
  public boolean wasParkedAsTooNew(Document document) {
    return document.fields().get(ERROR) instanceof String error
        && (error.equals("this release cannot read it")
            || error.contains("has a newer format than version 1,"));
  }

  public Write park(Key key, Instant version, Instant now, String error) {
    return new FieldWriter()
        .set(DUE_AT, null)
        .set(PARKED_AT, now)
        .set(ERROR, error)
        .update(key, version);
  }

  public Write unpark(Document document, Instant now) {
    return new FieldWriter()
        .set(DUE_AT, now)
        .set(ATTEMPTS, null)
        .set(PARKED_AT, null)
        .set(ERROR, null)
        .update(document.key(), document.version());
  }

  /** Starts over a job that another change may have queued. It reads whom that change named. */
  public Write restart(Call call, JobOrder order) {
    Document stored = call.get(order.key()).await().get(order.key());
    Write queue = order.queue(call.now());
    return stored == null
        ? queue
        : naming(new FieldReader(stored).readableStrings(SUBSCRIBERS), queue);
  }

  /** If the write queues a job, the same with further subscribers. Any other stays as it is. */
  public Write naming(List<String> subscribers, Write write) {
    if (subscribers.isEmpty() || !write.key().collection().equals(name())) {
      return write;
    }
    if (write instanceof Write.Put put) {
      return new Write.Put(put.key(), with(put.fields(), subscribers));
    }
    return write instanceof Write.Create create
        ? new Write.Create(create.key(), with(create.fields(), subscribers))
        : write;
  }

  private static Map<String, Object> with(Map<String, Object> fields, List<String> subscribers) {
    Map<String, Object> all = new HashMap<>(fields);
    List<?> named = (List<?>) fields.getOrDefault(SUBSCRIBERS, List.of());
    all.put(SUBSCRIBERS, Stream.concat(named.stream(), subscribers.stream()).distinct().toList());
    return all;
  }

  static FieldWriter encode(JobOrder order, Instant dueAt) {
    return (order.start().equals(Job.Progress.START) ? new FieldWriter() : encode(order.start()))
        .set(KIND, order.kind())
        .set(OWNER, order.owner())
        .set(SUBJECT, order.subject())
        .set(PARTITION, order.partition() == 0 ? null : Long.valueOf(order.partition()))
        .set(Buckets.FIELD, Buckets.of(order.key()))
        .set(DUE_AT, dueAt);
  }

  private static FieldWriter encode(Job.Progress progress) {
    FieldWriter fields =
        new FieldWriter()
            .set(PHASE, (long) progress.phase())
            .position(POSITION_AT, POSITION_ID, progress.position())
            .set(DONE, progress.done());
    return progress.sweeps().isEmpty()
        ? fields
        : fields.set(SWEEPS, progress.sweeps()).set(SWEEP, progress.sweep()).currentFormat();
  }
}
