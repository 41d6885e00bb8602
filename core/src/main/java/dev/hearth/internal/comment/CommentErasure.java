package dev.hearth.internal.comment;

import dev.hearth.api.ChangeEvent;
import dev.hearth.api.CommentId;
import dev.hearth.api.LikeTarget;
import dev.hearth.api.UserId;
import dev.hearth.api.Viewer;
import dev.hearth.internal.call.Call;
import dev.hearth.internal.call.Found;
import dev.hearth.internal.commit.Event;
import dev.hearth.internal.job.Job;
import dev.hearth.internal.job.Step;
import dev.hearth.internal.job.Sweep;
import dev.hearth.internal.table.FieldReader;
import dev.hearth.internal.table.Lenient;
import dev.hearth.internal.table.Writes;
import dev.hearth.spi.Document;
import dev.hearth.spi.Key;
import dev.hearth.spi.Write;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The background work that removes comments with their author, their root or their last reply. */
record CommentErasure(CommentSchema tables) {
  /** Small, since one comment or parent that changes meanwhile fails the whole batch. */
  private static final int REMOVALS_PER_COMMIT = 25;

  private static final Found NOTHING = new Found(Map.of(), Instant.EPOCH);

  Sweep<UserId> byAuthor() {
    return new Sweep<>(
        "comments",
        tables.comments()::by,
        REMOVALS_PER_COMMIT,
        (call, user, documents) ->
            new Sweep.Handled(remove(call, documents), documents.size())
                .reporting(deletions(user, documents)));
  }

  /** The whole thread goes, so no count needs correcting. */
  Sweep<LikeTarget> underRoot() {
    return new Sweep<LikeTarget>(
            "comments",
            tables.comments()::under,
            Sweep.BATCH_SIZE / 2,
            (call, root, documents) -> {
              // Under their versions, so that only one of two removals at once raises the event.
              List<Write> writes = new ArrayList<>(Writes.deletingUnchanged(documents));
              Lenient.decodeAll(documents, document -> tables.comments().idOf(document.key()))
                  .forEach(id -> writes.add(tables.schema().erasure().of(id).queue(call.now())));
              return new Sweep.Handled(writes, documents.size())
                  .reporting(deletions(Viewer.admin(), documents));
            })
        .ofLargeDocuments();
  }

  /** Removes a placeholder that has no reply left. */
  Step prune(Call call, Job job) {
    Key key = tables.comments().key(FieldReader.idIn(job.key(), () -> CommentId.of(job.subject())));
    Document placeholder = call.get(key).await().get(key);
    return Step.last(
        placeholder == null || tables.comments().isLive(placeholder)
            ? List.of()
            : remove(call, List.of(placeholder)));
  }

  /** A document whose id names no root is in no thread, and is simply deleted. */
  List<Write> remove(Call call, List<Document> documents) {
    Map<Boolean, List<Document>> inThread =
        documents.stream()
            .collect(
                Collectors.partitioningBy(
                    document -> Lenient.decode(document, tables.comments()::rootOf).isPresent()));
    List<Write> writes = new ArrayList<>(Writes.deleting(inThread.getOrDefault(false, List.of())));
    writes.addAll(new Removal(call, tables, NOTHING).of(inThread.getOrDefault(true, List.of())));
    return writes;
  }

  /** A placeholder's deletion has had its event. */
  private List<Event> deletions(Viewer actor, List<Document> documents) {
    CommentTable comments = tables.comments();
    return Lenient.decodeAll(
        documents.stream().filter(comments::isLive).toList(),
        live ->
            new Event(
                ChangeEvent.Type.COMMENT_DELETED,
                actor,
                comments.authorOf(live).orElse(null),
                comments.idOf(live.key())));
  }
}
