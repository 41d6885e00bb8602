package dev.hearth.testkit.contract.event;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hearth.Hearth;
import dev.hearth.api.ChangeEvent;
import dev.hearth.api.ContentId;
import dev.hearth.api.Usage;
import dev.hearth.api.UserId;
import dev.hearth.memory.InMemoryStore;
import dev.hearth.testkit.contract.support.Naps;
import dev.hearth.testkit.contract.support.ServiceCases;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Delivery by the background threads. */
@Timeout(60)
class EventThreadsTest extends ServiceCases {
  private static final ContentId ARTICLE = ContentId.of("article");

  private final BlockingQueue<ChangeEvent> delivered = new LinkedBlockingQueue<>();

  EventThreadsTest() {
    super(InMemoryStore::new);
  }

  @Test
  void aChangeWakesTheThreadAndClosingLeavesNone() throws Exception {
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    Hearth hearth =
        test.newInstance(
            builder -> builder.backgroundWork(true).subscriber("search", delivered::add));
    List<Thread> started =
        Thread.getAllStackTraces().keySet().stream()
            .filter(thread -> !before.contains(thread) && thread.getName().startsWith("hearth"))
            .toList();

    hearth.likes().like(ANN, ARTICLE);

    assertThat(delivered.take().type()).isEqualTo(ChangeEvent.Type.LIKED);
    hearth.close();
    assertThat(started).hasSize(3).noneMatch(Thread::isAlive);
  }

  @Test
  void aHostWithNoThreadIsToldThatThereIsWork() {
    AtomicInteger told = new AtomicInteger();
    Hearth hearth =
        test.newInstance(
            builder ->
                builder.onJobQueued(told::incrementAndGet).subscriber("search", delivered::add));

    hearth.likes().like(ANN, ARTICLE);
    hearth.likes().like(ANN, ARTICLE);

    assertThat(told).hasValue(1);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 5})
  void anIdleInstanceReadsLessThanTwiceAMinute(int subscribers) throws Exception {
    Naps naps = new Naps();
    test.newInstance(
        builder -> {
          builder.backgroundWork(true).environment(naps);
          IntStream.range(0, subscribers).forEach(i -> builder.subscriber("s" + i, delivered::add));
        });

    List<Naps.Nap> beforeFirstLook = new ArrayList<>();
    while (beforeFirstLook.size() < subscribers + 2) {
      beforeFirstLook.add(naps.take());
    }

    double looksAMinute = 0;
    for (Naps.Nap first : beforeFirstLook) {
      first.end();
      looksAMinute += 60.0 / naps.take().length().toSeconds();
    }

    assertThat(looksAMinute).isLessThan(2);
  }

  @Test
  void aLookAtAnEmptyQueueTakesOneRead() {
    List<Long> reads = new ArrayList<>();
    Hearth hearth =
        test.newInstance(
            builder ->
                builder
                    .subscriber("search", delivered::add)
                    .callListener(
                        call -> {
                          if (call.name().startsWith("events.")) {
                            reads.add(call.usage().reads());
                          }
                        }));

    hearth.maintenance().runPending(Duration.ZERO);

    assertThat(reads).as("the shared queue, and the subscriber's own").containsExactly(1L, 1L);
  }

  @Test
  void aBatchTakesOneLease() {
    Hearth hearth =
        test.newInstance(
            builder -> builder.subscriber("a", delivered::add).subscriber("b", delivered::add));
    hearth.maintenance().runPending(Duration.ZERO);
    Usage idle = usageOf(hearth, () -> hearth.maintenance().runPending(Duration.ofMinutes(1)));
    IntStream.range(0, 200).forEach(i -> hearth.likes().like(UserId.of("u" + i), ARTICLE));

    Usage busy =
        usageOf(hearth, () -> hearth.maintenance().runPending(Duration.ofMinutes(1))).minus(idle);

    assertThat(delivered).hasSize(400);
    assertThat(busy.writes()).isEqualTo(1);
    assertThat(busy.deletes()).isEqualTo(200);
    assertThat(busy.reads()).as("with one more look at each of the four queues").isEqualTo(204);
  }
}
