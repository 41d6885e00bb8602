package dev.hearth.internal.cache;

import dev.hearth.internal.call.Call;
import dev.hearth.internal.call.Pending;
import dev.hearth.internal.paging.Merge;
import dev.hearth.internal.paging.PageStart;
import dev.hearth.internal.paging.QueryStream;
import dev.hearth.spi.Aggregate;
import dev.hearth.spi.Document;
import dev.hearth.spi.Key;
import dev.hearth.spi.Position;
import dev.hearth.spi.Query;
import dev.hearth.spi.Snapshot;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The top of one page's streams, served from the cache. The window reaches from the start of the
 * page down to the copy that would end it.
 *
 * <p>The store counts each stream's posts in the window. If there are more than copies, the rest
 * are looked for among those newer than each author's newest copy. The stream is complete once as
 * many posts as were counted are known to have been there at the time of the count. For the copies
 * that takes a proof, which is sent after the count: otherwise a deleted post could be counted in
 * place of one that the cache does not know. The page is built while the proof is on its way, so it
 * must be thrown away unless {@link #confirm} says otherwise.
 */
public final class CachedWindow {
  /** With fewer hits than this, the last copy says little about where the page will end. */
  private static final double TELLING_HIT_RATE = 0.8;

  /** About what is spent in vain on a stream that has to be read after all. */
  private static final double WASTED_READS = 7;

  /** A stream that is read stops so far above its share, in case the window is far too wide. */
  private static final double STREAM_DEVIATIONS = 2.5;

  private final PostCache cache;
  private final Call call;
  private final PageStart start;
  private final List<QueryStream> streams;
  private final HitRate hitRate;
  private final List<Copy> copies;

  /** Null if the copies do not fill a page, and the window reaches to the end of the list. */
  private final @Nullable Position end;

  private final List<Count> counts = new ArrayList<>();

  /** The copies that streams have been given, and when each was counted. */
  private final Map<Key, Instant> served = new HashMap<>();

  private final Map<Key, Document> joined = new HashMap<>();
  private Pending<Map<Key, Document>> proof = Pending.of(Map.of());
  private @Nullable Map<Key, Document> current;

  private record Count(QueryStream stream, List<Copy> copies, Pending<Aggregate> posts) {}

  CachedWindow(
      PostCache cache,
      Call call,
      PageStart start,
      List<QueryStream> streams,
      List<Copy> copies,
      HitRate hitRate) {
    this.cache = cache;
    this.call = call;
    this.start = start;
    this.streams = streams;
    this.hitRate = hitRate;
    this.copies = copies;
    this.end = copies.size() == start.size() ? copies.get(copies.size() - 1).position() : null;
  }

  /** Starts the first round of every stream, unless the cache is unlikely to save anything. */
  public boolean start() {
    Map<QueryStream, List<Copy>> worthCounting = new LinkedHashMap<>();
    double saving = 0;
    int proved = 0;
    for (QueryStream stream : streams) {
      List<Copy> own = copies.stream().filter(copy -> stream.matches(copy.document())).toList();
      double saved = savingOn(own);
      if (saved > 0) {
        worthCounting.put(stream, own);
        saving += saved;
        proved += own.size();
      }
    }
    if (saving <= cache.proofs().price(proved) || !cache.proofs().mayTry()) {
      worthCounting.clear();
      if (end == null || streams.size() == 1 || hitRate.share() < TELLING_HIT_RATE) {
        return false;
      }
    }
    for (QueryStream stream : streams) {
      List<Copy> own = worthCounting.get(stream);
      if (own == null) {
        read(stream, 0);
      } else {
        Query window = stream.range(stream.query(), end).limit(2 * own.size());
        counts.add(new Count(stream, own, call.aggregate(window)));
      }
    }
    return true;
  }

  /** Gives each counted stream its posts, or has it read them if the copies fall short. */
  public void serve() {
    List<Runnable> completions = new ArrayList<>();
    List<Copy> toProve = new ArrayList<>();
    // All are awaited first, so that the reads which follow travel together.
    List<Integer> found = counts.stream().map(this::postsCounted).toList();
    for (int i = 0; i < counts.size(); i++) {
      Count count = counts.get(i);
      int known = count.copies().size();
      int missing = found.get(i) - known;
      if (missing < 0 || missing >= known) {
        read(count.stream(), known + missing);
      } else {
        Pending<List<Document>> newer = newer(count, missing);
        toProve.addAll(count.copies());
        completions.add(() -> complete(count, newer.await()));
      }
    }
    proof = cache.proofs().start(call, toProve);
    completions.forEach(Runnable::run);
  }

  /** Passes the documents of some of the page's rows to a join. */
  public InHand inHand(Map<Key, Document> rows) {
    return new InHand(
        rows.keySet(),
        () -> {
          Map<Key, Document> documents = new HashMap<>(rows);
          documents.replaceAll((key, row) -> served.containsKey(key) ? current().get(key) : row);
          documents.values().removeIf(Objects::isNull);
          joined.putAll(documents);
          return documents;
        });
  }

  /**
   * Ends the page, and returns whether its streams were complete.
   *
   * @param last where the page ended; null at the end of the list
   */
  public boolean confirm(@Nullable Position last) {
    boolean complete = copies.stream().allMatch(this::wasThereWhenCounted);
    for (Copy copy : copies) {
      boolean passed = last == null || Position.NEWEST_FIRST.compare(copy.position(), last) <= 0;
      if (complete
          && !joined.containsKey(copy.key())
          && passed
          && !served.containsKey(copy.key())) {
        cache.copies().remove(copy.key());
      }
    }
    Map<QueryStream, Boolean> counted = new HashMap<>();
    counts.forEach(
        count -> counted.put(count.stream(), served.containsKey(count.copies().get(0).key())));
    new WindowScore(cache, copies, joined, counted)
        .addTo(hitRate, streams, end == null && last != null);
    return complete;
  }

  /** Zero if the store refused the count, so that the stream is read. */
  private int postsCounted(Count count) {
    return cache.proofs().unlessRefused(count.posts()).map(posts -> (int) posts.count()).orElse(0);
  }

  /** In reads, for a stream with these copies. Its count costs one. */
  private double savingOn(List<Copy> own) {
    double share = hitRate.share();
    return share * own.stream().filter(Copy::isProvable).count() - 1 - (1 - share) * WASTED_READS;
  }

  private void read(QueryStream stream, int counted) {
    int share = Merge.share(start.size(), streams.size(), STREAM_DEVIATIONS);
    stream.ask(call, Math.min(start.size(), Math.max(share, counted + 1)), end);
  }

  private Pending<List<Document>> newer(Count count, int missing) {
    if (missing == 0) {
      return Pending.of(List.of());
    }
    Query all = count.stream().query();
    Map<Object, Instant> newest = new HashMap<>();
    for (Copy copy : count.copies()) {
      newest.putIfAbsent(copy.listIn(count.stream()), copy.position().time());
    }
    List<Query.Branch> branches =
        all.values().get(0).stream()
            .map(value -> new Query.Branch(List.of(value), newest.get(value)))
            .toList();
    Pending<Snapshot> found =
        call.query(count.stream().range(Query.anyOf(all.index(), branches), end).limit(missing));
    return () -> cache.proofs().unlessRefused(found).map(Snapshot::documents).orElse(List.of());
  }

  private void complete(Count count, List<Document> newer) {
    Aggregate counted = count.posts().await();
    cache.remember(newer);
    // A post that came after the count must not stand in for an older one that is still missing.
    List<Document> posts = new ArrayList<>(newer);
    posts.removeIf(post -> post.version().isAfter(counted.readTime()));
    count.copies().forEach(copy -> posts.add(copy.document()));
    if (posts.size() == counted.count()) {
      count.copies().forEach(copy -> served.put(copy.key(), counted.readTime()));
      posts.sort(Comparator.comparing(cache.table()::positionOf, Position.NEWEST_FIRST));
      count.stream().answer(new Snapshot(posts, counted.readTime()), end);
    } else {
      read(count.stream(), (int) counted.count());
    }
  }

  private Map<Key, Document> current() {
    if (current == null) {
      List<Copy> wanted = copies.stream().filter(copy -> served.containsKey(copy.key())).toList();
      current = cache.current(call, wanted, proof.await());
    }
    return current;
  }

  /** A copy existed before the count. So it was counted if it is still there and has not moved. */
  private boolean wasThereWhenCounted(Copy copy) {
    Instant counted = served.get(copy.key());
    if (counted == null) {
      return true;
    }
    Document post = current().get(copy.key());
    if (post == null) {
      return false;
    }
    Object revision = copy.document().fields().get(CachedTable.REVISION);
    return copy.position().equals(cache.table().positionOf(post))
        && Objects.equals(copy.listIn(streams.get(0)), Copy.listIn(streams.get(0), post))
        && (!post.version().isAfter(counted)
            || (copy.isProvable()
                && Objects.equals(revision, post.fields().get(CachedTable.REVISION))));
  }
}
