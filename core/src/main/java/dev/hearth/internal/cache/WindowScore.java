package dev.hearth.internal.cache;

import dev.hearth.internal.paging.QueryStream;
import dev.hearth.spi.Document;
import dev.hearth.spi.Key;
import dev.hearth.spi.Position;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Tells a list's {@link HitRate} how many of a finished page's copies were of use, or would have
 * been if the page had used the cache.
 *
 * @param posts the page's posts, as they are now
 * @param counted the streams that were counted, and whether the copies then served each
 */
record WindowScore(
    PostCache cache,
    List<Copy> copies,
    Map<Key, Document> posts,
    Map<QueryStream, Boolean> counted) {

  /**
   * Records the score.
   *
   * @param endedEarly whether the copies ran out before the list did
   */
  void addTo(HitRate hitRate, List<QueryStream> streams, boolean endedEarly) {
    if (copies.size() <= 1) {
      return;
    }
    // Copies that do not fill a page are of use only in a list that ends about where they do.
    boolean tooFew =
        posts.size() >= 2 * copies.size() || (endedEarly && !counted.containsValue(true));
    hitRate.record(tooFew ? 0 : useful(streams), copies.size());
  }

  private int useful(List<QueryStream> streams) {
    List<QueryStream> unservable = streams.stream().filter(this::wasUnservable).toList();
    return (int)
        copies.stream()
            .filter(
                copy -> unservable.stream().noneMatch(stream -> stream.matches(copy.document())))
            .filter(copy -> cache.isUnchanged(copy, posts.get(copy.key())))
            .count();
  }

  /**
   * Whether a stream had to be read after its count, or would have had to if it was not counted.
   */
  private boolean wasUnservable(QueryStream stream) {
    Boolean served = counted.get(stream);
    return served == null
        ? posts.values().stream().filter(stream::matches).anyMatch(post -> isHole(stream, post))
        : !served;
  }

  /** Whether the cache lacked a post although it had a newer one by the same author. */
  private boolean isHole(QueryStream stream, Document post) {
    Position position = cache.table().positionOf(post);
    return position != null
        && copies.stream().noneMatch(copy -> copy.key().equals(post.key()))
        && copies.stream()
            .filter(copy -> Position.NEWEST_FIRST.compare(copy.position(), position) < 0)
            .anyMatch(copy -> Objects.equals(copy.listIn(stream), Copy.listIn(stream, post)));
  }
}
