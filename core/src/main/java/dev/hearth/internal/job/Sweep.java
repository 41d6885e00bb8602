package dev.hearth.internal.job;

import dev.hearth.internal.call.Call;
import dev.hearth.internal.call.CommitSizer;
import dev.hearth.internal.commit.Event;
import dev.hearth.internal.table.Lenient;
import dev.hearth.internal.table.Writes;
import dev.hearth.spi.Document;
import dev.hearth.spi.Index;
import dev.hearth.spi.Key;
import dev.hearth.spi.Position;
import dev.hearth.spi.Query;
import dev.hearth.spi.Write;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Works through what a query finds for a subject, a batch at a time. Each batch starts where the
 * last one ended, since Firestore would otherwise step over the index entries of everything deleted
 * so far.
 *
 * <p>A batch is bounded by bytes as well as by documents, so that it fits in a commit.
 *
 * @param name stored in checkpoints, so it must never change
 * @param query empty if the sweep is known to find nothing
 * @param readSize how many documents of a batch are read, planned and held in memory at a time
 */
public record Sweep<S>(
    String name,
    BiFunction<Call, S, Optional<Query>> query,
    int batchSize,
    int readSize,
    Action<S> action) {
  /** How many documents one step deletes, where nothing derives from them. */
  public static final int BATCH_SIZE = 250;

  /** So many of the largest posts take 12.5 MiB. */
  public static final int LARGE_READ_SIZE = 25;

  /** A batch that has this much takes no more, so it stays under 9 MiB with its last plan. */
  public static final long ENOUGH_BYTES = 2L << 20;

  /** For small documents, whose batch is read at once. */
  public Sweep(String name, Function<S, Query> query, int batchSize, Action<S> action) {
    this(name, (call, subject) -> Optional.of(query.apply(subject)), batchSize, batchSize, action);
  }

  /** Plans what becomes of some documents. It may be asked again about fewer of them. */
  @FunctionalInterface
  public interface Action<S> {
    Handled plan(Call call, S subject, List<Document> documents);
  }

  /** The writes that deal with the first {@code count} documents of a batch: at least one. */
  public record Handled(List<Write> writes, int count, List<Event> events) {
    public Handled(List<Write> writes, int count) {
      this(writes, count, List.of());
    }

    /** These writes, with the events that subscribers get for them. */
    public Handled reporting(List<Event> changes) {
      return new Handled(writes, count, changes);
    }
  }

  /** For documents that raised no event of their own when they were made. */
  public static <S> Sweep<S> deleting(String name, Function<S, Query> query) {
    return new Sweep<>(
        name,
        query,
        BATCH_SIZE,
        (call, subject, documents) -> new Handled(Writes.deleting(documents), documents.size()));
  }

  /**
   * Deletes each document with an event. It does so under the document's version, so that only one
   * of two removals at once raises the event.
   */
  public static <S> Sweep<S> removing(
      String name, Function<S, Query> query, Function<Document, Event> removal) {
    return new Sweep<>(
        name,
        query,
        BATCH_SIZE,
        (call, subject, documents) ->
            new Handled(
                Writes.deletingUnchanged(documents),
                documents.size(),
                Lenient.decodeAll(documents, removal)));
  }

  /** The writes for one batch, and the place at which the next starts. */
  public record Planned(List<Write> writes, List<Event> events, @Nullable Position reached) {}

  /** This sweep, for documents that can be as large as a post. */
  public Sweep<S> ofLargeDocuments() {
    return new Sweep<>(name, query, batchSize, Math.min(batchSize, LARGE_READ_SIZE), action);
  }

  /** The batch after a place; empty if nothing lies beyond it. */
  public Optional<Planned> next(Call call, S subject, @Nullable Position after) {
    return query.apply(call, subject).flatMap(all -> firstOf(call, subject, all.after(after)));
  }

  private Optional<Planned> firstOf(Call call, S subject, Query unswept) {
    CommitSizer sizer = call.measureReads();
    Query rest = unswept;
    List<Write> writes = new ArrayList<>();
    List<Event> events = new ArrayList<>();
    int count = 0;
    boolean more = true;
    while (more && count < batchSize && bytes(sizer, writes, events) < ENOUGH_BYTES) {
      int wanted = Math.min(readSize, batchSize - count);
      List<Document> documents = call.query(rest.limit(wanted)).await().documents();
      if (documents.isEmpty()) {
        break;
      }
      Handled handled = planWhatFits(call, subject, withTimes(rest, documents), sizer);
      if (!Collections.disjoint(keys(writes), keys(handled.writes()))) {
        // The later plan did not see the earlier one, so it must wait for the next batch.
        break;
      }
      writes.addAll(handled.writes());
      events.addAll(handled.events());
      count += handled.count();
      rest = rest.after(reached(rest, documents.subList(0, handled.count())));
      more = handled.count() == wanted;
    }
    // Documents that have no place, and that the sweep leaves as they are, would be found for ever.
    boolean stands = writes.isEmpty() && Objects.equals(rest.after(), unswept.after());
    return stands ? Optional.empty() : Optional.of(new Planned(writes, events, rest.after()));
  }

  private Handled planWhatFits(Call call, S subject, List<Document> documents, CommitSizer sizer) {
    Handled handled = action.plan(call, subject, documents);
    long bytes = bytes(sizer, handled.writes(), handled.events());
    if (bytes <= CommitSizer.PLAN_BYTES || handled.count() == 1) {
      return handled;
    }
    int fewer = (int) Math.max(1, handled.count() * CommitSizer.PLAN_BYTES / bytes);
    return planWhatFits(call, subject, documents.subList(0, fewer), sizer);
  }

  private static long bytes(CommitSizer sizer, List<Write> writes, List<Event> events) {
    return sizer.bytes(writes)
        + events.stream().mapToLong(event -> Event.bytes(event.freedImageUrls())).sum();
  }

  private static Set<Key> keys(List<Write> writes) {
    return writes.stream().map(Write::key).collect(Collectors.toSet());
  }

  /** A damaged time must not keep a document from being read, and so from being uncounted. */
  private static List<Document> withTimes(Query query, List<Document> documents) {
    Index.Order order = query.index().order();
    return order == null
        ? documents
        : documents.stream()
            .map(document -> Lenient.withTimes(document, List.of(order.field())))
            .toList();
  }

  /** Passes over a document whose time field holds something else, which is no place to start. */
  private static @Nullable Position reached(Query query, List<Document> documents) {
    Index.Order order = query.index().order();
    Position reached = query.after();
    for (Document document : documents) {
      Object time = order == null ? Instant.EPOCH : document.fields().get(order.field());
      if (time instanceof Instant instant) {
        reached = new Position(instant, document.key().id());
      }
    }
    return reached;
  }
}
