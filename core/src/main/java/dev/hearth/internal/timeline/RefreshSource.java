package dev.hearth.internal.timeline;

import dev.hearth.internal.call.Call;
import dev.hearth.internal.call.Chunks;
import dev.hearth.internal.call.Pending;
import dev.hearth.internal.paging.QueryStream;
import dev.hearth.internal.post.Nonces;
import dev.hearth.internal.post.PostTable;
import dev.hearth.internal.post.TagTable;
import dev.hearth.spi.Document;
import dev.hearth.spi.Position;
import dev.hearth.spi.Query;
import dev.hearth.spi.Snapshot;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The queries that hold a timeline's posts.
 *
 * @param nonces the same posts, in the index that sums their nonces
 * @param isShared whether they hold everyone's posts. A sum is billed for each 1,000 posts, so one
 *     over these must never be open-ended or long, however old or forged the head is.
 * @param idPrefix what stands before a post's id in the id of its row
 */
record RefreshSource(List<Query> posts, List<Query> nonces, boolean isShared, String idPrefix) {
  /** Well above the time that a head accounts for. */
  private static final Duration LONGEST_SHARED_SUM = Call.SETTLE.multipliedBy(4);

  /** Beyond this, a sum of all that is new could cost more than reading the newest. */
  private static final Duration OLDEST_SUMMED_HEAD = Duration.ofDays(1);

  /**
   * The number of some posts, and the sum of their nonces.
   *
   * @param readAt by the store's clock, a time up to which they reflect every commit
   */
  record Total(long count, long sum, Instant readAt) {
    static final Total NONE = new Total(0, 0, Instant.MAX);

    Total plus(Total other) {
      Instant earlier = readAt.isBefore(other.readAt) ? readAt : other.readAt;
      return new Total(count + other.count, Nonces.add(sum, other.sum), earlier);
    }
  }

  static RefreshSource ofAuthors(PostTable table, List<String> authors) {
    List<List<String>> groups = Chunks.forQueries(authors);
    return new RefreshSource(
        groups.stream().map(table::by).toList(),
        groups.stream().map(table::noncesBy).toList(),
        false,
        "");
  }

  static RefreshSource ofLatest(PostTable table) {
    return new RefreshSource(List.of(table.latest()), List.of(table.latestNonces()), true, "");
  }

  static RefreshSource ofTag(TagTable table, String tag) {
    return new RefreshSource(
        List.of(table.of(tag)), List.of(table.noncesOf(tag)), true, table.idPrefix(tag));
  }

  /** Whether {@link #since} is a cheap way to learn that nothing is new. */
  boolean isWorthSumming(Call call, RefreshCursor head) {
    return !head.isEmpty()
        && (isShared || head.newest().isAfter(call.began().minus(OLDEST_SUMMED_HEAD)));
  }

  /** A total whose sum is the head's only if the timeline holds just what the head accounts for. */
  Total since(Call call, RefreshCursor head) {
    if (!isShared) {
      return total(call, head.bottom(), null).await();
    }
    Instant above = RefreshCursor.justAfter(head.newest());
    List<Pending<Total>> parts = new ArrayList<>(List.of(total(call, head.bottom(), above)));
    for (Query query : posts) {
      Query newer = query.after(QueryStream.TOP).through(Position.past(above)).limit(1);
      parts.add(call.query(newer).map(RefreshSource::totalOf));
    }
    return Pending.all(parts).await().stream().reduce(Total.NONE, Total::plus);
  }

  Pending<Total> total(Call call, SummedRange range) {
    return total(call, range.from(), range.until());
  }

  /** The ranges with the sums that they have now. */
  List<SummedRange> summed(Call call, List<SummedRange> ranges) {
    return Pending.all(
            ranges.stream()
                .map(range -> total(call, range).map(total -> range.withSum(total.sum())))
                .toList())
        .await();
  }

  /** Streams of the posts after one place, or from the top, through another. */
  List<QueryStream> streams(@Nullable Position after, Position through) {
    return posts.stream()
        .map(query -> QueryStream.of(query).withIdPrefix(idPrefix).after(after).through(through))
        .toList();
  }

  private Pending<Total> total(Call call, Instant from, @Nullable Instant until) {
    if (until != null && !from.isBefore(until)) {
      return Pending.of(Total.NONE);
    }
    Instant earliest = isShared && until != null ? until.minus(LONGEST_SHARED_SUM) : from;
    Position after = QueryStream.before(from.isBefore(earliest) ? earliest : from);
    Position through = until == null ? null : QueryStream.before(until);
    return Pending.all(
            nonces.stream()
                .map(query -> call.aggregate(query.after(after).through(through)))
                .toList())
        .map(
            parts ->
                parts.stream()
                    .map(part -> new Total(part.count(), part.sum(), part.readTime()))
                    .reduce(Total.NONE, Total::plus));
  }

  private static Total totalOf(Snapshot snapshot) {
    List<Document> found = snapshot.documents();
    return new Total(found.size(), found.stream().mapToLong(Nonces::of).sum(), snapshot.readTime());
  }
}
