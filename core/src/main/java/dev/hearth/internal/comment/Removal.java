package dev.hearth.internal.comment;

import dev.hearth.api.CommentId;
import dev.hearth.api.LikeTarget;
import dev.hearth.internal.call.Call;
import dev.hearth.internal.call.Found;
import dev.hearth.internal.counter.CounterRead;
import dev.hearth.internal.job.JobOrder;
import dev.hearth.internal.table.CounterRef;
import dev.hearth.internal.table.Writes;
import dev.hearth.spi.Document;
import dev.hearth.spi.Key;
import dev.hearth.spi.Write;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Plans one commit that deletes comments. One that has replies becomes a placeholder, and a
 * placeholder goes with its last reply.
 *
 * <p>Every comment that changes is written under its version, so no two removals can each leave a
 * placeholder to the other. A reply that races a removal either changes that version first, or
 * finds no parent to count in.
 */
final class Removal {
  /** The job that goes on with a chain of placeholders which one commit did not finish. */
  static final String PRUNE_JOB = "pruneComment";

  /** Each level of ancestors takes a round trip. */
  private static final int MAX_LEVELS = 10;

  private final Call call;
  private final CommentSchema tables;
  private final CommentTable comments;
  private final Map<Key, Node> nodes = new LinkedHashMap<>();
  private Found found;

  /** Starts from documents that have been read already. */
  Removal(Call call, CommentSchema tables, Found found) {
    this.call = call;
    this.tables = tables;
    this.comments = tables.comments();
    this.found = found;
  }

  /** A comment that the commit changes. */
  private final class Node {
    final Document document;
    final CommentId id;
    final CounterRef replyCount;
    boolean deleted;
    boolean gone;
    long lostReplies;

    /** The base and shards of its reply count, once a shard has had to be looked at. */
    List<Document> parts;

    Node(Document document) {
      this.document = document;
      this.id = comments.idOf(document.key());
      this.replyCount = comments.replyCount(id);
      this.parts = List.of(document);
    }

    boolean isEmptyPlaceholder() {
      if (gone || (!deleted && comments.isLive(document))) {
        return false;
      }
      if (replyCount.shardsOf(document) > 0) {
        if (call.aggregate(replyCount.sum()).await().sum() > lostReplies) {
          return false;
        }
        // A reply would change only a shard, so the removal needs the version of each.
        parts =
            Stream.concat(
                    Stream.of(document),
                    call.query(replyCount.parts()).await().documents().stream()
                        .filter(part -> !part.key().equals(document.key())))
                .toList();
      }
      return parts.stream().mapToLong(replyCount::valueIn).sum() <= lostReplies;
    }

    void addWrites(List<Write> writes) {
      if (gone) {
        writes.addAll(Writes.deletingUnchanged(parts));
      } else {
        if (deleted) {
          writes.add(comments.toPlaceholder(document));
        }
        if (lostReplies > 0) {
          writes.add(replyCount.correct(document, -lostReplies));
        }
      }
      if (gone || deleted) {
        writes.add(tables.schema().erasure().of(id).queue(call.now()));
      }
    }
  }

  static JobOrder pruning(CommentSchema tables, CommentId placeholder) {
    return tables.schema().jobs().order(PRUNE_JOB, placeholder.value(), "", placeholder.value());
  }

  /** Deletes those that are live, and removes those that are placeholders with no reply left. */
  List<Write> of(List<Document> documents) {
    Map<LikeTarget, Long> lostByRoot = new LinkedHashMap<>();
    for (Document document : documents) {
      Node node = node(document);
      node.deleted = comments.isLive(document);
      if (node.deleted) {
        lostByRoot.merge(comments.rootOf(document), 1L, Long::sum);
      }
    }
    List<Write> writes = new ArrayList<>();
    List<Node> level = emptyAmong(nodes.values());
    for (int depth = 0; depth < MAX_LEVELS && !level.isEmpty(); depth++) {
      level = emptyAmong(remove(level));
    }
    level.forEach(node -> writes.add(pruning(tables, node.id).queue(call.now())));
    nodes.values().forEach(node -> node.addWrites(writes));

    read(lostByRoot.keySet().stream().map(root -> comments.total(root).base()));
    lostByRoot.forEach((root, lost) -> subtract(root, lost).ifPresent(writes::add));
    return Writes.merged(writes);
  }

  /** Returns the parents, which have now lost replies. */
  private Set<Node> remove(List<Node> level) {
    level.forEach(node -> node.gone = true);
    List<Key> parentKeys =
        level.stream()
            .flatMap(node -> comments.parentOf(node.document).stream())
            .map(comments::key)
            .toList();
    read(parentKeys.stream().filter(key -> !nodes.containsKey(key)));
    Set<Node> parents = new LinkedHashSet<>();
    for (Key key : parentKeys) {
      Optional.ofNullable(nodes.get(key))
          .or(() -> found.decode(key, this::node))
          .ifPresent(
              parent -> {
                parent.lostReplies++;
                parents.add(parent);
              });
    }
    return parents;
  }

  private Optional<Write> subtract(LikeTarget root, long lost) {
    CounterRead total = CounterRead.in(found, comments.total(root));
    return total.base() == null
        ? tables.typeOf(root).subtractOne(call, total)
        : Optional.of(total.add(call, -lost));
  }

  private static List<Node> emptyAmong(Collection<Node> candidates) {
    return candidates.stream().filter(Node::isEmptyPlaceholder).toList();
  }

  private Node node(Document document) {
    return nodes.computeIfAbsent(document.key(), key -> new Node(document));
  }

  private void read(Stream<Key> keys) {
    List<Key> unread = keys.filter(key -> !found.has(key)).toList();
    if (!unread.isEmpty()) {
      found = call.get(unread).await().with(found.documents());
    }
  }
}
