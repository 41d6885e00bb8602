package dev.hearth.internal.repost;

import dev.hearth.api.ChangeEvent;
import dev.hearth.api.LikeTarget;
import dev.hearth.api.PostId;
import dev.hearth.api.UserId;
import dev.hearth.internal.call.Call;
import dev.hearth.internal.call.Found;
import dev.hearth.internal.cipher.IdCiphers;
import dev.hearth.internal.commit.Event;
import dev.hearth.internal.counter.CounterRead;
import dev.hearth.internal.feature.Schema;
import dev.hearth.internal.job.Sweep;
import dev.hearth.internal.post.DeliveryJobs;
import dev.hearth.internal.post.PostIds;
import dev.hearth.internal.post.PostTable;
import dev.hearth.internal.post.Quotes;
import dev.hearth.internal.table.Lenient;
import dev.hearth.spi.Document;
import dev.hearth.spi.Write;
import java.util.ArrayList;
import java.util.List;

/** Removes reposts with their reposter and with their original, and cuts quotes off. */
final class RepostErasure {
  private final Schema schema;
  private final IdCiphers ciphers;
  private final PostTable posts;
  private final RepostTable reposts;

  RepostErasure(Schema schema, PostTable posts) {
    this.schema = schema;
    this.ciphers = schema.ciphers();
    this.posts = posts;
    this.reposts = new RepostTable(posts);
  }

  /** Each repost's original is read for its count, and may be large. */
  Sweep<UserId> byReposter() {
    return new Sweep<UserId>("reposts", reposts::by, Sweep.BATCH_SIZE / 2, this::uncount)
        .ofLargeDocuments();
  }

  Sweep<LikeTarget> ofOriginal() {
    return new Sweep<>(
        "reposts",
        (call, post) -> ciphers.find(call).map(cipher -> reposts.of(cipher, (PostId) post)),
        Sweep.BATCH_SIZE / 2,
        Sweep.BATCH_SIZE / 2,
        (call, post, documents) ->
            new Sweep.Handled(
                delete(call, documents), documents.size(), undoings(decode(call, documents))));
  }

  Sweep<UserId> quotesOfAuthor() {
    return new Sweep<>(
        "quotes",
        (call, author) -> ciphers.find(call).map(cipher -> posts.quoting(cipher, author)),
        Sweep.BATCH_SIZE,
        Sweep.LARGE_READ_SIZE,
        (call, author, quotes) ->
            new Sweep.Handled(quotes.stream().map(Quotes::detach).toList(), quotes.size()));
  }

  /** The job that takes a repost out of inboxes. */
  Write recall(Call call, Document repost) {
    return DeliveryJobs.recall(schema.jobs(), posts.idOf(repost.key())).queue(call.now());
  }

  private Sweep.Handled uncount(Call call, UserId user, List<Document> documents) {
    List<Repost> undone = decode(call, documents);
    List<PostId> originals = undone.stream().map(Repost::original).toList();
    Found found = call.get(originals.stream().map(posts::key).toList()).await();
    List<Write> writes = delete(call, documents);
    originals.stream()
        .filter(id -> found.has(posts.key(id)))
        .forEach(id -> writes.add(CounterRead.in(found, reposts.count(id)).add(call, -1)));
    return new Sweep.Handled(writes, documents.size(), undoings(undone));
  }

  private List<Repost> decode(Call call, List<Document> documents) {
    return ciphers
        .find(call)
        .map(
            cipher ->
                Lenient.decodeAll(
                    documents,
                    each -> reposts.decode(cipher, Lenient.withTimes(each, reposts.timeFields()))))
        .orElse(List.of());
  }

  private static List<Event> undoings(List<Repost> undone) {
    return undone.stream()
        .map(
            repost ->
                Reposts.event(ChangeEvent.Type.REPOST_UNDONE, repost.user(), repost.original()))
        .toList();
  }

  private List<Write> delete(Call call, List<Document> documents) {
    List<Write> writes = new ArrayList<>();
    for (Document repost : documents) {
      writes.add(new Write.Delete(repost.key(), repost.version()));
      if (PostIds.namesRepost(repost.key())) {
        writes.add(recall(call, repost));
      }
    }
    return writes;
  }
}
