package dev.hearth.testkit.contract.repost;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hearth.api.AuditReport;
import dev.hearth.api.PostId;
import dev.hearth.api.UserId;
import dev.hearth.memory.InMemoryStore;
import dev.hearth.spi.Document;
import dev.hearth.spi.Key;
import dev.hearth.spi.Write;
import dev.hearth.testkit.contract.support.InterleavedCases;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One repair leaves the count right, whether it meets the repost or its original first. */
class RepostRepairTest extends InterleavedCases {
  private static final List<UserId> REPOSTERS =
      IntStream.range(0, 6).mapToObj(i -> UserId.of("reposter" + i)).toList();

  RepostRepairTest() {
    super(InMemoryStore::new);
  }

  @Test
  void repostsThatHaveLostTheirBucketStayCounted() {
    PostId post = repostedByAll();
    for (Key repost : reposts()) {
      plant(set(repost, "repostBucket", 99L));
    }

    assertThat(hearth().maintenance().repair().faults())
        .hasSize(REPOSTERS.size())
        .noneMatch(fault -> fault.kind() == AuditReport.Kind.WRONG_COUNT);

    assertCount(post, REPOSTERS.size());
  }

  @Test
  void repostsWhoseRepostersAreGoneAreUncounted() {
    PostId post = repostedByAll();
    REPOSTERS.forEach(user -> plant(new Write.Delete(layout().profiles().key(user), null)));

    hearth().maintenance().repair();

    assertCount(post, 0);
  }

  @ParameterizedTest
  @CsvSource({
    "createdAt, createdAt should hold Instant",
    "repostOf, it names no post",
    "author, its fields differ from its id"
  })
  void theAuditNamesWhatIsWrongWithAMalformedRepost(String field, String cause) {
    test.skipAudit();
    repostedByAll();
    plant(set(reposts().get(0), field, "yesterday"));

    assertThat(hearth().maintenance().audit().faults())
        .filteredOn(fault -> fault.kind() == AuditReport.Kind.MALFORMED)
        .singleElement()
        .satisfies(fault -> assertThat(fault.detail()).endsWith(cause));
  }

  private PostId repostedByAll() {
    UserId author = UserId.of("reposter2b");
    save(author);
    PostId post = publish(author);
    for (UserId user : REPOSTERS) {
      save(user);
      hearth().posts().repost(user, post);
    }
    assertThat(reposts())
        .anyMatch(key -> key.id().compareTo(layout().posts().key(post).id()) < 0)
        .anyMatch(key -> key.id().compareTo(layout().posts().key(post).id()) > 0);
    return post;
  }

  private List<Key> reposts() {
    return storedIn(layout().posts()).stream()
        .filter(document -> document.fields().containsKey("repostOf"))
        .map(Document::key)
        .toList();
  }

  private void assertCount(PostId post, int count) {
    assertThat(hearth().posts().find(ANN, post).orElseThrow().repostCount()).isEqualTo(count);
    assertAuditIsClean();
  }
}
