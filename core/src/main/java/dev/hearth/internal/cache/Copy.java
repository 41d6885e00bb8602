package dev.hearth.internal.cache;

import dev.hearth.internal.paging.QueryStream;
import dev.hearth.spi.Document;
import dev.hearth.spi.Key;
import dev.hearth.spi.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A post that has been seen to exist, with a guess at what it holds now.
 *
 * @param state what proves the guess; null for a post that has to be read again on every use
 */
record Copy(Document document, Position position, @Nullable List<Object> state) {
  Key key() {
    return document.key();
  }

  boolean isProvable() {
    return state != null;
  }

  @Nullable Object listIn(QueryStream stream) {
    return listIn(stream, document);
  }

  /** A post's value in the field that a stream matches, which is its author or its bucket. */
  static @Nullable Object listIn(QueryStream stream, Document post) {
    return post.fields().get(stream.query().index().matched().get(0));
  }
}
