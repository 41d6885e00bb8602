package dev.hearth.internal.mark;

import dev.hearth.api.ChangeEvent;
import dev.hearth.api.ExportItem;
import dev.hearth.api.UserId;
import dev.hearth.internal.audit.CommonChecks;
import dev.hearth.internal.audit.DocumentCheck;
import dev.hearth.internal.audit.TableCheck;
import dev.hearth.internal.commit.Event;
import dev.hearth.internal.feature.Feature;
import dev.hearth.internal.feature.Relation;
import dev.hearth.internal.feature.Schema;
import dev.hearth.internal.job.Sweep;
import dev.hearth.internal.table.CounterRef;
import dev.hearth.internal.table.Expiry;
import dev.hearth.internal.table.Lenient;
import dev.hearth.internal.table.ReactionCounts;
import dev.hearth.internal.table.Writes;
import dev.hearth.internal.targets.Mark;
import dev.hearth.internal.targets.MarkTable;
import dev.hearth.spi.Document;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Declares the table that likes and bookmarks share. */
public final class MarkFeature implements Feature {
  @Override
  public void declare(Schema schema) {
    MarkTable marks = schema.table(schema.marks());
    schema.eraseWithUser(
        marks,
        new Sweep<UserId>(
            "unreadableMarks",
            marks::by,
            Sweep.BATCH_SIZE,
            (call, user, documents) -> deleteUnreadable(marks, documents)));
    schema.purgeTombstones(marks);
    schema.audit(
        new TableCheck(
            marks,
            document -> {
              if (Expiry.isTombstone(document)) {
                return CommonChecks.onceBucketed(document, DocumentCheck.FINE);
              }
              Mark mark = marks.decode(document);
              Optional<CounterRef> counter = marks.counter(mark.kind(), mark.target());
              return CommonChecks.onceBucketed(
                  document, schema.targetChecks().reference(document, mark.target(), counter));
            }));
  }

  /** The marks of one kind, for the feature that makes them to declare. */
  public static Relation relation(Schema schema, Mark.Kind kind, ExportItem.Kind exportKind) {
    MarkTable marks = schema.marks();
    return new Relation(
        kind.stored() + "s",
        marks,
        user -> marks.by(user, kind),
        target -> marks.of(target, kind),
        document -> marks.decode(document).target(),
        target -> marks.counter(kind, target),
        (document, author) -> removal(marks.decode(document), author),
        exportKind,
        document -> {
          Mark mark = marks.decode(document);
          Map<String, Object> data = new HashMap<>();
          data.put(schema.targets().of(mark.target()).name(), mark.target().value());
          data.put("at", mark.at());
          mark.reaction()
              .ifPresent(
                  key ->
                      data.put(
                          ReactionCounts.KIND,
                          schema.reactions().shown(mark.reaction()).orElse(key)));
          return data;
        });
  }

  /** As if its user had taken it back. A bookmark is no concern of the author's. */
  private static Event removal(Mark mark, Optional<UserId> author) {
    return mark.kind() == Mark.Kind.LIKE
        ? new Event(ChangeEvent.Type.UNLIKED, mark.user(), author.orElse(null), mark.target())
        : new Event(ChangeEvent.Type.BOOKMARK_REMOVED, mark.user(), null, mark.target());
  }

  /** Those of an unknown kind, for example. Any other is left to the sweep that corrects counts. */
  private static Sweep.Handled deleteUnreadable(MarkTable marks, List<Document> documents) {
    List<Document> unreadable =
        documents.stream()
            .filter(
                document ->
                    Lenient.decode(Lenient.withTimes(document, marks.timeFields()), marks::decode)
                        .isEmpty())
            .toList();
    return new Sweep.Handled(Writes.deleting(unreadable), documents.size());
  }
}
