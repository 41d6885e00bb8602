package dev.hearth.internal.notification;

import dev.hearth.api.ExportItem;
import dev.hearth.api.LikeTarget;
import dev.hearth.internal.audit.CommonChecks;
import dev.hearth.internal.audit.TableCheck;
import dev.hearth.internal.comment.AddressedComments;
import dev.hearth.internal.comment.CommentTable;
import dev.hearth.internal.export.Export;
import dev.hearth.internal.export.ExportSource;
import dev.hearth.internal.feature.Feature;
import dev.hearth.internal.feature.Schema;
import dev.hearth.internal.job.Cascade;
import dev.hearth.internal.job.Sweep;
import dev.hearth.internal.migration.Upgrade;
import dev.hearth.internal.table.Activity;
import dev.hearth.internal.table.FieldWriter;
import dev.hearth.spi.Document;
import dev.hearth.spi.Key;
import dev.hearth.spi.Query;
import dev.hearth.spi.Write;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Declares what users have seen, and the fields by which notifications find other documents. */
public final class NotificationFeature implements Feature {
  @Override
  public void declare(Schema schema) {
    NotificationTables tables = NotificationTables.of(schema);
    ReadStateTable states = schema.table(tables.states());
    schema.eraseWithUser(states, Cascade.Ending.deleting("notifications", states::key));
    schema.export(
        new ExportSource(ExportItem.Kind.NOTIFICATIONS, export -> export(export, states)));
    schema.audit(
        new TableCheck(
            states,
            document -> {
              states.check(document);
              return CommonChecks.ownedByUser(states, schema.profiles()).apply(document);
            }));

    GroupChecks checks = new GroupChecks(tables);
    schema.deriveForTarget(checks::of);
    schema.upgrade(new Upgrade(tables.posts(), checks::upgrade));
    schema.job(OlderLikes.JOB, OlderLikes.handler(tables));

    // Replies outlive the comment that they answer, and so may its counters.
    CommentTable comments = tables.comments();
    schema.eraseWithTarget(
        comments,
        type -> type.kind() == LikeTarget.Kind.COMMENT,
        updating(
            "addressees",
            parent -> comments.children(parent, false),
            AddressedComments::forgetAddressee));
    schema.eraseWithUser(
        comments,
        updating(
            "commentActivity",
            comments::notifying,
            part -> Optional.of(Activity.clear(new FieldWriter()).update(part.key(), null))));
  }

  private static <S> Sweep<S> updating(
      String name, Function<S, Query> query, Function<Document, Optional<Write>> update) {
    return new Sweep<S>(
            name,
            query,
            Sweep.BATCH_SIZE,
            (call, subject, found) ->
                new Sweep.Handled(
                    found.stream().map(update).flatMap(Optional::stream).toList(), found.size()))
        .ofLargeDocuments();
  }

  private static Stream<ExportItem> export(Export export, ReadStateTable states) {
    Key key = states.key(export.user());
    return export
        .lookUp(key)
        .flatMap(found -> found.decode(key, states::export).stream())
        .map(data -> Export.item(ExportItem.Kind.NOTIFICATIONS, data));
  }
}
