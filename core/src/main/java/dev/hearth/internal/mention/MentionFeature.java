package dev.hearth.internal.mention;

import dev.hearth.api.ChangeEvent;
import dev.hearth.api.ExportItem;
import dev.hearth.api.LikeTarget;
import dev.hearth.api.UserId;
import dev.hearth.internal.audit.TableCheck;
import dev.hearth.internal.call.Call;
import dev.hearth.internal.call.Found;
import dev.hearth.internal.commit.Event;
import dev.hearth.internal.export.ExportSource;
import dev.hearth.internal.feature.Feature;
import dev.hearth.internal.feature.Schema;
import dev.hearth.internal.job.Sweep;
import dev.hearth.internal.table.Lenient;
import dev.hearth.internal.table.Writes;
import dev.hearth.internal.targets.TargetType;
import dev.hearth.internal.targets.TargetTypes;
import dev.hearth.spi.Document;
import dev.hearth.spi.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Declares mentions. */
public final class MentionFeature implements Feature {
  /** Small, since one source that changes meanwhile fails the whole batch. */
  private static final int ERASED_PER_COMMIT = 25;

  @Override
  public void declare(Schema schema) {
    MentionTable mentions =
        schema.sharingTable(new MentionTable(schema.prefix(), schema.targets()));
    schema.eraseWithUser(
        mentions,
        new Sweep<UserId>(
            "mentionsOf",
            mentions::everOf,
            ERASED_PER_COMMIT,
            (call, user, edges) -> erase(call, schema.targets(), mentions, user, edges)));
    schema.eraseWithUser(mentions, Sweep.deleting("mentionsBy", mentions::by));
    schema.eraseWithTarget(
        mentions, TargetType::needsDocument, Sweep.deleting("mentions", mentions::in));
    schema.export(ExportSource.of(ExportItem.Kind.MENTION, mentions::by, mentions::export));

    MentionChecks checks = new MentionChecks(schema, mentions);
    schema.auditPart(MentionTable::namesMention, new TableCheck(mentions, checks::edge));
    schema.deriveForTarget(checks::source);
  }

  /** Takes the user out of each source too, or it would point at the id's next owner. */
  private static Sweep.Handled erase(
      Call call, TargetTypes types, MentionTable mentions, UserId user, List<Document> edges) {
    List<Write> writes = new ArrayList<>(Writes.deletingUnchanged(edges));
    List<LikeTarget> sources = Lenient.decodeAll(edges, mentions::sourceOf);
    Found found = call.get(sources.stream().map(types::key).toList()).await();
    List<Event> events = new ArrayList<>();
    for (LikeTarget source : sources) {
      Optional.ofNullable(found.get(types.key(source)))
          .flatMap(document -> MentionedUsers.remove(document, user))
          .ifPresent(
              write -> {
                writes.add(write);
                events.add(new Event(ChangeEvent.Type.MENTION_REMOVED, user, user, source));
              });
    }
    return new Sweep.Handled(writes, edges.size()).reporting(events);
  }
}
