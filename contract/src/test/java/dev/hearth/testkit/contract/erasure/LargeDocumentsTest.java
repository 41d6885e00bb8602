package dev.hearth.testkit.contract.erasure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hearth.Hearth;
import dev.hearth.api.CommentDraft;
import dev.hearth.api.ImportReport;
import dev.hearth.api.ImportRow;
import dev.hearth.api.InternalException;
import dev.hearth.api.Limits;
import dev.hearth.api.PostDraft;
import dev.hearth.api.PostId;
import dev.hearth.api.Usage;
import dev.hearth.api.UserId;
import dev.hearth.memory.InMemoryStore;
import dev.hearth.spi.Key;
import dev.hearth.spi.Query;
import dev.hearth.spi.Snapshot;
import dev.hearth.spi.StoreException;
import dev.hearth.testkit.contract.support.ForwardingStore;
import dev.hearth.testkit.contract.support.ServiceCases;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Work on many large posts, which a commit counts whole even to update or delete them. */
class LargeDocumentsTest extends ServiceCases {
  private static final long MOST_BYTES_HELD = 13L << 20;

  LargeDocumentsTest() {
    super(() -> new WatchedStore(new InMemoryStore()));
  }

  @ParameterizedTest
  @CsvSource({"130, 100000", "60, 500000"})
  void aUserWithManyLargePostsIsErased(int count, int bytes) {
    publishLarge(count, bytes);

    Usage erasure = erase(ANN);

    assertThat(storedTexts()).isZero();
    assertThat(store().largestRead).isLessThan(MOST_BYTES_HELD);
    assertThat(store().postsRead).as("no post is read more than twice").isLessThan(2L * count);
    assertThat(erasure.deletes()).isGreaterThan(count);
  }

  @Test
  void largePostsBehindSmallOnesAreErased() {
    publishLarge(30, 500_000);
    IntStream.range(0, 60).forEach(i -> publish(ANN));

    erase(ANN);

    assertThat(storedTexts()).isZero();
    assertThat(store().largestRead).isLessThan(MOST_BYTES_HELD);
  }

  @Test
  void aUserWhoLikedManyLargePostsIsErased() {
    List<PostId> posts = publishLarge(40, 500_000);
    save(BO);
    posts.forEach(post -> hearth().likes().like(BO, post));

    erase(BO);

    assertThat(store().largestRead).isLessThan(MOST_BYTES_HELD);
    assertThat(likeCounts(posts)).containsOnly(0L);
  }

  @Test
  void aThreadOfManyLargeCommentsIsErasedWithItsPost() {
    save(ANN);
    PostId post = publish(ANN);
    Hearth roomy = allowing(500_000);
    IntStream.range(0, 40)
        .forEach(i -> roomy.comments().add(ANN, post, CommentDraft.text("x".repeat(500_000))));

    hearth().posts().delete(ANN, post);
    test.drain();

    assertThat(storedTexts()).isZero();
    assertThat(store().largestRead).isLessThan(MOST_BYTES_HELD);
  }

  @Test
  void importedLikesOfManyLargePostsAreCounted() {
    List<PostId> posts = publishLarge(30, 500_000);

    hearth()
        .maintenance()
        .importRows(
            IntStream.range(0, 30)
                .mapToObj(i -> ImportRow.postLike("bo", "ann", "k" + i, test.clock().instant())));

    assertThat(likeCounts(posts)).containsOnly(1L);
  }

  @Test
  void commentsOnManyLargePostsAreImported() {
    List<PostId> posts = publishLarge(30, 500_000);
    CommentDraft draft = CommentDraft.text("Long");

    ImportReport report =
        hearth()
            .maintenance()
            .importRows(
                posts.stream()
                    .map(
                        post ->
                            ImportRow.comment("ann", post, "k", draft, test.clock().instant())));

    assertThat(report.imported()).isEqualTo(30);
    assertThat(posts)
        .allMatch(post -> hearth().posts().find(ANN, post).orElseThrow().commentCount() == 1);
  }

  @Test
  void aRequestThatTheStoreFindsInvalidIsHearthsFailureAndKeepsItsCause() {
    test.faults().rejectNextCall(StoreException.Reason.INVALID);

    assertThatThrownBy(() -> save(ANN))
        .isInstanceOfSatisfying(InternalException.class, e -> assertThat(e.isRetrySafe()).isFalse())
        .hasMessageContaining("users.save")
        .hasCauseInstanceOf(StoreException.class);
  }

  private List<PostId> publishLarge(int count, int bytes) {
    Hearth roomy = allowing(bytes);
    save(ANN);
    PostDraft draft = PostDraft.text("x".repeat(bytes));
    return IntStream.range(0, count)
        .mapToObj(i -> roomy.posts().publish(ANN, draft.withKey("k" + i)).id())
        .toList();
  }

  private Hearth allowing(int textLength) {
    return test.newInstance(builder -> builder.limits(Limits.defaults().withText(textLength)));
  }

  private Usage erase(UserId user) {
    test.clock().advance(Duration.ofSeconds(1));
    store().postsRead = 0;
    hearth().users().delete(user);
    return usageOf(test::drain);
  }

  private List<Long> likeCounts(List<PostId> posts) {
    return posts.stream()
        .map(post -> hearth().posts().find(ANN, post).orElseThrow().likeCount())
        .toList();
  }

  private long storedTexts() {
    return store().memory.documents().stream()
        .filter(document -> document.fields().containsKey("text"))
        .count();
  }

  private WatchedStore store() {
    return (WatchedStore) test.store();
  }

  /** Notes how much text its reads return. */
  private static final class WatchedStore extends ForwardingStore {
    final InMemoryStore memory;
    long largestRead;
    long postsRead;

    WatchedStore(InMemoryStore memory) {
      super(memory);
      this.memory = memory;
    }

    @Override
    public CompletableFuture<Snapshot> get(List<Key> keys, Duration timeout) {
      return super.get(keys, timeout).thenApply(this::note);
    }

    @Override
    public CompletableFuture<Snapshot> query(Query query, Duration timeout) {
      return super.query(query, timeout).thenApply(this::note);
    }

    private Snapshot note(Snapshot snapshot) {
      List<String> texts =
          snapshot.documents().stream()
              .map(document -> (String) document.fields().get("text"))
              .filter(Objects::nonNull)
              .toList();
      postsRead += texts.size();
      largestRead = Math.max(largestRead, texts.stream().mapToLong(String::length).sum());
      return snapshot;
    }
  }
}
