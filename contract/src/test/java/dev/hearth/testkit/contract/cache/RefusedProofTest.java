package dev.hearth.testkit.contract.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hearth.Hearth;
import dev.hearth.api.CursorRequest;
import dev.hearth.api.PostDraft;
import dev.hearth.api.PostView;
import dev.hearth.api.UserId;
import dev.hearth.api.UserProfile;
import dev.hearth.memory.InMemoryStore;
import dev.hearth.spi.Aggregate;
import dev.hearth.spi.Query;
import dev.hearth.spi.Snapshot;
import dev.hearth.spi.StoreException;
import dev.hearth.testkit.contract.support.CapturedLog;
import dev.hearth.testkit.contract.support.ForwardingStore;
import dev.hearth.testkit.contract.support.ServiceCases;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A store may refuse the cache's queries, as Firestore does until their index is built. */
class RefusedProofTest {
  private static final UserId ANN = UserId.of("ann");
  private static final CursorRequest FIRST = CursorRequest.first(20);

  private final InMemoryStore memory = new InMemoryStore();
  private final Hearth writer = Hearth.builder(memory).backgroundWork(false).build();
  private StoreException.@Nullable Reason refusal;
  private Predicate<Query> isRefused = query -> !query.branches().isEmpty();

  @ParameterizedTest
  @EnumSource(names = {"MISSING_INDEX", "INVALID"})
  void postsAreReadInFullTheHostIsToldOnceAndTheCacheComesBack(StoreException.Reason reason) {
    Hearth hearth = Hearth.builder(new Refusing()).backgroundWork(false).build();
    writer.users().save(ANN, UserProfile.named("Ann"));
    IntStream.range(0, 20).forEach(i -> writer.posts().publish(ANN, PostDraft.text("Old")));
    readsOfARightPage(hearth);
    writer.posts().publish(ANN, PostDraft.text("New"));
    refusal = reason;

    try (CapturedLog log = new CapturedLog()) {
      long[] reads = LongStream.range(0, 1_100).map(i -> readsOfARightPage(hearth)).toArray();

      // The profile, the posts and the marks. Only the first call and one retry pay for a refusal.
      assertThat(LongStream.of(reads).filter(page -> page != 1 + 20 + 1).count()).isEqualTo(2);
      assertThat(log.text().lines()).filteredOn(line -> line.contains("post cache")).hasSize(1);
    }

    refusal = null;
    IntStream.range(0, 1_000).forEach(i -> hearth.timelines().byAuthor(ANN, ANN, FIRST));
    assertThat(readsOfARightPage(hearth)).isEqualTo(4);
  }

  @Test
  void aPageIsReadInFullIfItsCountIsRefused() {
    Hearth hearth = Hearth.builder(new Refusing()).backgroundWork(false).build();
    writer.users().save(ANN, UserProfile.named("Ann"));
    IntStream.range(0, 20).forEach(i -> writer.posts().publish(ANN, PostDraft.text("Old")));
    readsOfARightPage(hearth);
    refusal = StoreException.Reason.INVALID;
    isRefused = query -> query.limit() == 2 * 20;

    assertThat(readsOfARightPage(hearth)).isGreaterThan(20);
  }

  private long readsOfARightPage(Hearth hearth) {
    List<PostView> expected = writer.timelines().byAuthor(ANN, ANN, FIRST).items();
    Runnable read =
        () -> assertThat(hearth.timelines().byAuthor(ANN, ANN, FIRST).items()).isEqualTo(expected);
    return ServiceCases.usageOf(hearth, read).reads();
  }

  private final class Refusing extends ForwardingStore {
    Refusing() {
      super(memory);
    }

    @Override
    public CompletableFuture<Snapshot> query(Query query, Duration timeout) {
      return unlessRefused(query, super.query(query, timeout));
    }

    @Override
    public CompletableFuture<Aggregate> aggregate(Query query, Duration timeout) {
      return unlessRefused(query, super.aggregate(query, timeout));
    }

    private <T> CompletableFuture<T> unlessRefused(Query query, CompletableFuture<T> answer) {
      return refusal == null || !isRefused.test(query)
          ? answer
          : CompletableFuture.failedFuture(new StoreException(refusal, "refused", null));
    }
  }
}
