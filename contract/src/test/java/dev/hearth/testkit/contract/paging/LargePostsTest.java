package dev.hearth.testkit.contract.paging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hearth.Hearth;
import dev.hearth.api.CursorPage;
import dev.hearth.api.CursorRequest;
import dev.hearth.api.ExportItem;
import dev.hearth.api.PostId;
import dev.hearth.api.PostView;
import dev.hearth.api.Refresh;
import dev.hearth.api.UserId;
import dev.hearth.api.Viewer;
import dev.hearth.memory.InMemoryStore;
import dev.hearth.spi.Key;
import dev.hearth.spi.Query;
import dev.hearth.spi.Snapshot;
import dev.hearth.spi.Write;
import dev.hearth.testkit.contract.support.ForwardingStore;
import dev.hearth.testkit.contract.support.ServiceCases;
import dev.hearth.testkit.contract.support.Timeline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * 1,150 posts of 500 KB, which are 575 MB. The store keeps one copy of their text, so the test
 * counts what it hands over instead, which is what a real store would put on the heap.
 */
class LargePostsTest extends ServiceCases {
  private static final int POSTS = 1_150;
  private static final int POST_BYTES = 500_000;
  private static final long MEBIBYTE = 1 << 20;
  private static final String LARGE = "x".repeat(POST_BYTES);

  private final AtomicLong bytesOfThisCall = new AtomicLong();
  private final AtomicLong mostOfACall = new AtomicLong();
  private Hearth weighed;

  LargePostsTest() {
    super(InMemoryStore::new);
  }

  @BeforeEach
  void boFollowsAnn() {
    save(ANN, BO, CY);
    hearth().follows().follow(BO, ANN);
    weighed =
        Hearth.builder(new WeighingStore())
            .collectionPrefix(test.collectionPrefix())
            .clock(test.clock())
            .timeout(Duration.ofMinutes(1))
            .backgroundWork(false)
            .callListener(report -> bytesOfThisCall.set(0))
            .build();
  }

  @AfterEach
  void close() {
    weighed.close();
  }

  @Test
  void aPagePassesOverHiddenPostsWithinItsBudgetAndItsCursorLeadsOn() {
    PostId visible = publish(ANN);
    // These are too many authors to be passed over unread.
    List<UserId> blocked = saveUsers("blocked", 100);
    publishLarge(blocked);
    blocked.forEach(author -> hearth().blocks().block(BO, author));

    assertThat(ids(all(request -> weighed.timelines().latest(BO, request))))
        .containsExactly(visible);
    assertThat(mostOfACall.get()).isBetween(32 * MEBIBYTE, 33 * MEBIBYTE);
  }

  @Test
  void fewOfOneBlockedAuthorsAreRead() {
    PostId visible = publish(ANN);
    publishLarge(List.of(CY));
    hearth().blocks().block(BO, CY);

    assertThat(ids(weighed.timelines().latest(BO, CursorRequest.first(20)).items()))
        .containsExactly(visible);
    assertThat(mostOfACall.get()).isLessThanOrEqualTo(30L * POST_BYTES);
  }

  @Test
  void theyCostAGuestNothingOnceTheirAuthorIsPrivate() {
    PostId visible = publish(ANN);
    publishLarge(List.of(CY));
    hearth().users().setPrivate(CY, true);
    test.drain();

    CursorPage<PostView> page =
        weighed.timelines().latest(Viewer.anonymous(), CursorRequest.first(20));

    assertThat(ids(page.items())).containsExactly(visible);
    assertThat(mostOfACall.get()).isZero();
  }

  @Test
  void pagesOfTwentyAreFullAndThoseOf500EndShortWithACursor() {
    List<PostId> posts = publishLarge(List.of(ANN));
    posts.forEach(post -> hearth().bookmarks().add(BO, post));

    for (Timeline timeline : Timeline.values()) {
      assertThat(timeline.page(weighed, CursorRequest.first(20)).items()).hasSize(20);
      List<List<PostView>> pages = pages(500, request -> timeline.page(weighed, request));
      assertThat(pages.stream().flatMap(page -> ids(page).stream())).isEqualTo(posts);
    }
    assertThat(
            pages(500, request -> weighed.bookmarks().list(BO, request)).stream()
                .mapToInt(List::size)
                .sum())
        .isEqualTo(POSTS);
    assertThat(mostOfACall.get()).isLessThanOrEqualTo(60 * MEBIBYTE);
  }

  @Test
  void aHomePageOfManyQueriesIsBoundedToo() {
    List<UserId> authors = saveUsers("author", 300);
    hearth().follows().followAll(BO, authors);
    List<PostId> posts = publishLarge(authors);

    List<List<PostView>> pages = pages(500, request -> Timeline.HOME.page(weighed, request));

    assertThat(pages.stream().flatMap(page -> ids(page).stream())).isEqualTo(posts);
    assertThat(mostOfACall.get()).isLessThanOrEqualTo(128 * MEBIBYTE);
  }

  @Test
  void aRefreshThatRunsOutOfBytesHasAGap() {
    Map<Timeline, String> heads = new EnumMap<>(Timeline.class);
    Stream.of(Timeline.values()).forEach(timeline -> heads.put(timeline, timeline.head(weighed)));
    List<PostId> posts = publishLarge(List.of(ANN));

    heads.forEach(
        (timeline, head) -> {
          Refresh refresh = timeline.since(weighed, head, 500);
          int shown = refresh.items().size();
          assertThat(ids(refresh.items())).isEqualTo(posts.subList(0, shown));
          assertThat(ids(timeline.page(weighed, new CursorRequest(refresh.gapCursor(), 1)).items()))
              .containsExactly(posts.get(shown));
        });
    assertThat(mostOfACall.get()).isLessThanOrEqualTo(60 * MEBIBYTE);
  }

  @Test
  void anExportAndAnAuditReadThemAFewAtATime() {
    publishLarge(List.of(ANN));

    assertThat(
            weighed
                .users()
                .export(ANN, ANN)
                .filter(item -> item.kind() == ExportItem.Kind.POST)
                .count())
        .isEqualTo(POSTS);
    assertThat(weighed.maintenance().audit().documents()).isGreaterThan(POSTS);
    assertThat(mostOfACall.get()).isBetween(MEBIBYTE, 60 * MEBIBYTE);
  }

  /** Newest first, by each of the authors in turn. */
  private List<PostId> publishLarge(List<UserId> authors) {
    List<PostId> posts = new ArrayList<>();
    for (int i = 0; i < POSTS; i++) {
      // Checking so much text for each post would take most of the test's time.
      PostId post = publish(authors.get(i % authors.size()));
      plant(new Write.Update(layout().posts().key(post), Map.of("text", LARGE), null));
      posts.add(0, post);
    }
    return posts;
  }

  private final class WeighingStore extends ForwardingStore {
    WeighingStore() {
      super(test.store());
    }

    @Override
    public CompletableFuture<Snapshot> get(List<Key> keys, Duration timeout) {
      return super.get(keys, timeout).thenApply(this::weigh);
    }

    @Override
    public CompletableFuture<Snapshot> query(Query query, Duration timeout) {
      return super.query(query, timeout).thenApply(this::weigh);
    }

    private Snapshot weigh(Snapshot snapshot) {
      long large =
          snapshot.documents().stream()
              .filter(document -> LARGE.equals(document.fields().get("text")))
              .count();
      mostOfACall.accumulateAndGet(bytesOfThisCall.addAndGet(large * POST_BYTES), Math::max);
      return snapshot;
    }
  }
}
