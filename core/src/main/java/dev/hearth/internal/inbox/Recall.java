package dev.hearth.internal.inbox;

import dev.hearth.api.PostId;
import dev.hearth.internal.job.Cascade;
import dev.hearth.internal.job.JobHandler;
import dev.hearth.internal.job.Sweep;
import dev.hearth.internal.post.Nonces;
import dev.hearth.internal.post.PostTable;
import dev.hearth.internal.table.Expiry;
import dev.hearth.internal.table.Writes;
import dev.hearth.spi.Document;
import java.util.List;

/**
 * Takes a repost that is gone out of inboxes. Its id comes back if the user reposts again, so the
 * entries of the repost that stands now, known by their nonce, are left.
 */
final class Recall {
  private Recall() {}

  static JobHandler handler(InboxTable inboxes, PostTable posts) {
    Sweep<PostId> entries =
        new Sweep<>(
            "entries",
            inboxes::holding,
            Sweep.BATCH_SIZE,
            (call, id, documents) -> {
              Document repost = Expiry.live(call.get(posts.key(id)).await().get(posts.key(id)));
              List<Document> outdated =
                  documents.stream()
                      .filter(entry -> repost == null || Nonces.of(entry) != Nonces.of(repost))
                      .toList();
              return new Sweep.Handled(Writes.deletingUnchanged(outdated), documents.size());
            });
    return new Cascade<>(job -> PostId.of(job.subject()), List.of(entries), List.of());
  }
}
