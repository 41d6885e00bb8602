package dev.hearth.testkit.contract.event;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.hearth.Hearth;
import dev.hearth.api.HearthException;
import dev.hearth.api.PostDraft;
import dev.hearth.internal.call.CommitSizer;
import dev.hearth.memory.InMemoryStore;
import dev.hearth.spi.DocumentStore;
import dev.hearth.spi.Query;
import dev.hearth.spi.Snapshot;
import dev.hearth.spi.StoreException;
import dev.hearth.testkit.contract.support.ForwardingStore;
import dev.hearth.testkit.contract.support.ServiceCases;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Events that would fill more than a document, and more than a commit. */
class LargeCascadeTest extends ServiceCases {
  LargeCascadeTest() {
    super(InMemoryStore::new);
  }

  @Test
  void everyImageOfALargeAccountIsDeliveredAlthoughEachEventFailsOnce() {
    List<String> images = publishLargeImages(600);
    Set<String> tried = new HashSet<>();
    List<String> freed = new ArrayList<>();
    Hearth subscribed =
        test.newInstance(
            builder ->
                builder.subscriber(
                    "images",
                    event -> {
                      if (tried.add(event.id())) {
                        throw new IllegalStateException();
                      }
                      freed.addAll(event.freedImageUrls());
                    }));

    subscribed.users().delete(ANN);
    test.drain();
    subscribed.maintenance().runPending(Duration.ofMinutes(1));
    test.clock().advance(Duration.ofSeconds(2));
    subscribed.maintenance().runPending(Duration.ofMinutes(1));

    assertThat(freed.stream().sorted().toList()).isEqualTo(images.stream().sorted().toList());
  }

  @Test
  void aBacklogThatIsTooLargeForOneReadIsStillDelivered() {
    List<String> images = publishLargeImages(400);
    List<String> freed = new ArrayList<>();
    try (Hearth subscribed =
        Hearth.builder(failingAbove(5 << 20))
            .collectionPrefix(test.collectionPrefix())
            .clock(test.clock())
            .backgroundWork(false)
            .subscriber("images", event -> freed.addAll(event.freedImageUrls()))
            .build()) {
      // This event is small and stands first, so nothing says how large the others are.
      subscribed.users().delete(ANN);
      test.clock().advance(Duration.ofSeconds(1));
      test.drain();
      assertThatExceptionOfType(HearthException.class)
          .isThrownBy(() -> subscribed.maintenance().runPending(Duration.ofMinutes(1)));

      test.clock().advance(Duration.ofMinutes(1));
      subscribed.maintenance().runPending(Duration.ofMinutes(1));
    }

    assertThat(freed.stream().sorted().toList()).isEqualTo(images.stream().sorted().toList());
  }

  /** Gives Ann so many posts, each with 19 KB of image URLs. */
  private List<String> publishLargeImages(int posts) {
    save(ANN);
    List<String> images = new ArrayList<>();
    for (int post = 0; post < posts; post++) {
      String folder = "https://img.example/" + "x".repeat(1_900) + post + "/";
      List<String> urls = IntStream.range(0, 10).mapToObj(i -> folder + i).toList();
      hearth().posts().publish(ANN, PostDraft.text("").withImageUrls(urls));
      images.addAll(urls);
    }
    return images;
  }

  /** The test's store, as seen by a host with too little memory or bandwidth for a large answer. */
  private DocumentStore failingAbove(long bytes) {
    return new ForwardingStore(test.store()) {
      @Override
      public CompletableFuture<Snapshot> query(Query query, Duration timeout) {
        Snapshot answer = super.query(query, timeout).join();
        return answer.documents().stream().mapToLong(CommitSizer::bytes).sum() <= bytes
            ? CompletableFuture.completedFuture(answer)
            : CompletableFuture.failedFuture(
                new StoreException(StoreException.Reason.INVALID, "too large", null));
      }
    };
  }
}
