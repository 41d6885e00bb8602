package dev.hearth.internal.repost;

import dev.hearth.api.AuditReport;
import dev.hearth.api.LikeTarget;
import dev.hearth.api.PostId;
import dev.hearth.internal.audit.CommonChecks;
import dev.hearth.internal.audit.CounterCheck;
import dev.hearth.internal.audit.DocumentCheck;
import dev.hearth.internal.audit.Finding;
import dev.hearth.internal.call.Call;
import dev.hearth.internal.call.Pending;
import dev.hearth.internal.cipher.IdCiphers;
import dev.hearth.internal.feature.Schema;
import dev.hearth.internal.post.PostTable;
import dev.hearth.internal.table.CounterRef;
import dev.hearth.internal.table.Expiry;
import dev.hearth.spi.Document;
import dev.hearth.spi.Key;
import dev.hearth.spi.Query;
import dev.hearth.spi.Write;
import java.util.List;
import java.util.stream.Stream;

/**
 * Audits reposts and their counts. They share a collection with their originals, so either may be
 * examined first, and mending a repost must leave a right count right.
 */
final class RepostChecks {
  private final Schema schema;
  private final IdCiphers ciphers;
  private final PostTable posts;
  private final RepostTable reposts;

  RepostChecks(Schema schema, PostTable posts) {
    this.schema = schema;
    this.ciphers = schema.ciphers();
    this.posts = posts;
    this.reposts = new RepostTable(posts);
  }

  DocumentCheck repost(Document document) {
    if (Expiry.isTombstone(document)) {
      return CommonChecks.onceBucketed(document, DocumentCheck.FINE);
    }
    return new DocumentCheck(
        ciphers.unread(),
        (call, found) ->
            ciphers
                .in(found)
                .map(cipher -> check(call, document, reposts.decode(cipher, document)))
                .orElseGet(() -> Pending.of(List.of(keyIsGone(document)))));
  }

  DocumentCheck count(LikeTarget target) {
    if (!(target instanceof PostId id)) {
      return DocumentCheck.FINE;
    }
    CounterRef count = reposts.count(id);
    return new DocumentCheck(
        Stream.concat(Stream.of(count.base()), ciphers.unread().stream()).toList(),
        List.of(count),
        (call, found) -> {
          List<Query> edges =
              ciphers.in(found).map(cipher -> reposts.allOf(cipher, id)).stream().toList();
          return CounterCheck.of(count, edges).verifier().verify(call, found);
        });
  }

  private Pending<List<Finding>> check(Call call, Document document, Repost repost) {
    Key original = posts.key(repost.original());
    Key erasure = schema.erasure().of(repost.original()).key();
    Key reposter = schema.profiles().key(repost.user());
    return call.get(original, erasure, reposter)
        .map(
            found -> {
              if (!found.has(original) && !found.has(erasure)) {
                return List.of(Finding.orphan(document, "its post is gone"));
              }
              if (!schema.profiles().exists(found.get(reposter))) {
                Write[] uncount =
                    Stream.ofNullable(found.get(original))
                        .map(post -> reposts.count(repost.original()).correct(post, -1))
                        .toArray(Write[]::new);
                return List.of(Finding.orphan(document, "its reposter is gone", uncount));
              }
              return reposts.refile(document).stream()
                  .map(fix -> Finding.derived(document.key(), "it is missing from its lists", fix))
                  .toList();
            });
  }

  /** Restoring the key brings a repost back, so there is no fix that deletes it. */
  private static Finding keyIsGone(Document document) {
    return new Finding(
        AuditReport.Kind.MALFORMED,
        document.key(),
        "the key that encrypted it is gone",
        List.of(),
        List.of());
  }
}
