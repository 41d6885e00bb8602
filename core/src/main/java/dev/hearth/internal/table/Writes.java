package dev.hearth.internal.table;

import dev.hearth.spi.Document;
import dev.hearth.spi.Key;
import dev.hearth.spi.Write;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Helps to put a commit together. */
public final class Writes {
  private Writes() {}

  public static List<Write> deleting(List<Document> documents) {
    return documents.stream().<Write>map(found -> new Write.Delete(found.key(), null)).toList();
  }

  /** Deletes that fail if a document has changed or gone since it was read. */
  public static List<Write> deletingUnchanged(List<Document> documents) {
    return documents.stream()
        .<Write>map(found -> new Write.Delete(found.key(), found.version()))
        .toList();
  }

  /**
   * Joins the writes to each document into one, since a commit may name a document only once. They
   * must have been planned from the same read, and set different fields.
   */
  public static List<Write> merged(List<Write> writes) {
    Map<Key, Write> byKey = new LinkedHashMap<>();
    writes.forEach(write -> byKey.merge(write.key(), write, Writes::merge));
    return List.copyOf(byKey.values());
  }

  /** A write that also sets one more field. A delete stays as it is. */
  public static Write also(Write write, String field, Object value) {
    if (write instanceof Write.Put put) {
      return new Write.Put(put.key(), union(put.fields(), Map.of(field, value)));
    }
    if (write instanceof Write.Update update) {
      return new Write.Update(
          update.key(), union(update.changes(), Map.of(field, value)), update.version());
    }
    return write instanceof Write.Create create
        ? new Write.Create(create.key(), union(create.fields(), Map.of(field, value)))
        : write;
  }

  private static Write merge(Write first, Write second) {
    if (first instanceof Write.Update a && second instanceof Write.Update b) {
      Instant version = a.version() == null ? b.version() : a.version();
      return new Write.Update(a.key(), union(a.changes(), b.changes()), version);
    }
    if (first instanceof Write.Create a && second instanceof Write.Create b) {
      return new Write.Create(a.key(), union(a.fields(), b.fields()));
    }
    if (first.equals(second)) {
      return first;
    }
    throw new IllegalStateException("the writes to " + first.key() + " cannot be joined");
  }

  private static Map<String, Object> union(Map<String, Object> first, Map<String, Object> second) {
    Map<String, Object> both = new HashMap<>(first);
    both.putAll(second);
    return both;
  }
}
