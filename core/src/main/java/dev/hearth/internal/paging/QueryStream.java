package dev.hearth.internal.paging;

import dev.hearth.internal.call.Call;
import dev.hearth.internal.call.Pending;
import dev.hearth.spi.Document;
import dev.hearth.spi.Index;
import dev.hearth.spi.Position;
import dev.hearth.spi.Query;
import dev.hearth.spi.Snapshot;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One query that feeds a list in the order of its index, and how far it has been read. */
public final class QueryStream {
  // Bounding every query by these leaves out documents whose time field holds another type.
  public static final Position TOP = Position.past(Instant.parse("9999-12-31T23:59:59Z"));
  public static final Position BOTTOM = Position.past(Instant.parse("0001-01-02T00:00:00Z"));

  /** As in an index, the place with no id comes after every document of its time. */
  private static final Comparator<Position> OLDEST_FIRST =
      Comparator.comparing(Position::time)
          .thenComparing(position -> position.id().isEmpty())
          .thenComparing(Position::id, Position::compareIds);

  private final String timeField;
  private final Comparator<Position> order;
  private Query query;
  private String idPrefix = "";
  private boolean deferred;

  /** Every row down to here, inclusive, has been handed over. */
  private Position frontier;

  private Position end;
  private @Nullable Request request;
  private @Nullable Instant firstReadAt;

  private record Request(Query asked, Pending<Snapshot> snapshot, int limit, Position bound) {}

  private QueryStream(Query query) {
    Index.Order sorted = Objects.requireNonNull(query.index().order());
    this.query = query;
    this.timeField = sorted.field();
    this.order = sorted.descending() ? Position.NEWEST_FIRST : OLDEST_FIRST;
    this.frontier = sorted.descending() ? TOP : BOTTOM;
    this.end = sorted.descending() ? BOTTOM : TOP;
  }

  public static QueryStream of(Query query) {
    return new QueryStream(query);
  }

  public static List<QueryStream> of(List<Query> queries) {
    return queries.stream().map(QueryStream::new).toList();
  }

  /** The bound of a sum that lies just before a time. */
  public static Position before(Instant time) {
    return Position.past(time.minus(1, ChronoUnit.MICROS));
  }

  /** For documents whose ids are the list's ids behind a prefix. */
  public QueryStream withIdPrefix(String prefix) {
    idPrefix = prefix;
    return this;
  }

  /** Is read only when the other streams have nothing left to add. */
  public QueryStream deferred() {
    deferred = true;
    return this;
  }

  public QueryStream after(@Nullable Position position) {
    if (position != null && isBefore(frontier, position)) {
      frontier = position;
    }
    return this;
  }

  /** May be narrowed while a request is in flight. */
  public QueryStream through(@Nullable Position position) {
    if (position != null && isBefore(position, end)) {
      end = position;
    }
    return this;
  }

  /** Goes on with a query that matches fewer values, and drops the rest from what is in flight. */
  public QueryStream narrowedTo(Query narrower) {
    query = narrower;
    return this;
  }

  /** Starts reading the next rows, down to the bound if there is one. */
  public QueryStream ask(Call call, int rows, @Nullable Position bound) {
    int limit = Math.min(rows, ReadLimits.ROWS_AT_ONCE);
    Position last = last(bound);
    if (isBefore(frontier, last)) {
      request = new Request(query, call.query(range(query, bound).limit(limit)), limit, last);
    }
    return this;
  }

  /** Takes every next row down to the bound, in order, from somewhere other than the query. */
  public void answer(Snapshot rows, @Nullable Position bound) {
    request = new Request(query, Pending.of(rows), Query.UNLIMITED, last(bound));
  }

  public Query query() {
    return query;
  }

  /** A query on this stream's index, narrowed to the unread rows down to the bound. */
  public Query range(Query whole, @Nullable Position bound) {
    return whole.after(stored(frontier)).through(stored(last(bound)));
  }

  private Position last(@Nullable Position bound) {
    return bound != null && isBefore(bound, end) ? bound : end;
  }

  /** Whether the request in flight, if there is one, saw the store as of a given time or later. */
  public boolean sawStoreAt(Instant time) {
    return request == null || !request.snapshot().await().readTime().isBefore(time);
  }

  /** By the store's clock, a time up to which all the rows so far reflect every commit. */
  public Optional<Instant> firstReadAt() {
    return Optional.ofNullable(firstReadAt);
  }

  boolean isDeferred() {
    return deferred;
  }

  public Position frontier() {
    return frontier;
  }

  /** Whether the stream may hold unread rows above a place, or anywhere if there is none. */
  public boolean reaches(@Nullable Position place) {
    return isBefore(frontier, end) && (place == null || isBefore(frontier, place));
  }

  /** Hands over the answer to the request in flight, and returns whether it reached its limit. */
  public boolean collect(Consumer<Row> rows) {
    Request answered = request;
    if (answered == null) {
      return false;
    }
    request = null;
    Snapshot snapshot = answered.snapshot().await();
    firstReadAt = firstReadAt().orElse(snapshot.readTime());
    List<Document> documents = snapshot.documents();
    boolean narrowed = !answered.asked().equals(query);
    for (Document document : documents) {
      Instant time = (Instant) Objects.requireNonNull(document.fields().get(timeField));
      String id = document.key().id();
      frontier = new Position(time, id.startsWith(idPrefix) ? id.substring(idPrefix.length()) : id);
      if (!isBefore(end, frontier) && (!narrowed || matches(document))) {
        rows.accept(new Row(frontier, document));
      }
    }
    if (documents.size() < answered.limit()) {
      frontier = answered.bound();
    }
    return documents.size() == answered.limit();
  }

  Comparator<Position> order() {
    return order;
  }

  private boolean isBefore(Position a, Position b) {
    return order.compare(a, b) < 0;
  }

  public boolean matches(Document document) {
    List<String> fields = query.index().matched();
    return IntStream.range(0, fields.size())
        .allMatch(
            i -> {
              Object value = document.fields().get(fields.get(i));
              return value != null && query.values().get(i).contains(value);
            });
  }

  private Position stored(Position position) {
    return idPrefix.isEmpty() || position.id().isEmpty()
        ? position
        : new Position(position.time(), idPrefix + position.id());
  }
}
