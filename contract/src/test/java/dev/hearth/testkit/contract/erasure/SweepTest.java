package dev.hearth.testkit.contract.erasure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hearth.api.PostId;
import dev.hearth.api.UserId;
import dev.hearth.internal.targets.Mark;
import dev.hearth.memory.InMemoryStore;
import dev.hearth.spi.DocumentStore;
import dev.hearth.spi.Query;
import dev.hearth.spi.Snapshot;
import dev.hearth.spi.Write;
import dev.hearth.testkit.contract.support.ForwardingStore;
import dev.hearth.testkit.contract.support.ServiceCases;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Firestore slows a query down for each recently deleted entry that it has to step over. */
class SweepTest extends ServiceCases {
  private static final List<Query> QUERIES = new ArrayList<>();

  SweepTest() {
    super(() -> new Recording(new InMemoryStore()));
    QUERIES.clear();
  }

  @Test
  void eachPassStartsFromTheTopOnlyOnce() {
    PostId post = likedPost();

    hearth().posts().delete(ANN, post);
    test.drain();

    Query likes = layout().marks().of(post, Mark.Kind.LIKE);
    assertThat(QUERIES).filteredOn(query -> query.limit(Query.UNLIMITED).equals(likes)).hasSize(2);
    assertThat(marks()).isZero();
  }

  @Test
  void damagedTimesDoNotMakeItSkipTheRest() {
    PostId post = likedPost();
    plant(
        IntStream.range(0, 550)
            .mapToObj(i -> layout().marks().key(Mark.Kind.LIKE, UserId.of("u" + i), post))
            .map(like -> new Write.Update(like, Map.of("at", "yesterday"), null))
            .toArray(Write[]::new));

    hearth().posts().delete(ANN, post);
    test.drain();

    assertThat(marks()).isZero();
  }

  private PostId likedPost() {
    save(ANN);
    PostId post = publish(ANN);
    IntStream.range(0, 600).forEach(i -> hearth().likes().like(UserId.of("u" + i), post));
    return post;
  }

  private long marks() {
    return stored().stream()
        .filter(document -> document.key().collection().equals(layout().marks().name()))
        .count();
  }

  private static final class Recording extends ForwardingStore {
    Recording(DocumentStore store) {
      super(store);
    }

    @Override
    public CompletableFuture<Snapshot> query(Query query, Duration timeout) {
      QUERIES.add(query);
      return super.query(query, timeout);
    }
  }
}
