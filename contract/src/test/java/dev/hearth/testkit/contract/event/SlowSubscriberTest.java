package dev.hearth.testkit.contract.event;

import static dev.hearth.testkit.contract.support.ServiceCases.ANN;
import static dev.hearth.testkit.contract.support.ServiceCases.BO;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hearth.Hearth;
import dev.hearth.api.ChangeEvent;
import dev.hearth.api.ChangeListener;
import dev.hearth.api.ContentId;
import dev.hearth.api.UserId;
import dev.hearth.memory.InMemoryStore;
import dev.hearth.testkit.VirtualTime;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A subscriber that fails slowly, beside a healthy one. Time is virtual. */
class SlowSubscriberTest {
  private final VirtualTime time = new VirtualTime(1);

  /** How long each event took to reach the healthy subscriber. */
  private final List<Duration> waits = new ArrayList<>();

  @AfterEach
  void close() {
    time.close();
  }

  /** The time-out is ten seconds. */
  @ParameterizedTest(name = "after {0} s")
  @ValueSource(ints = {5, 11})
  void withNoThreadItsFailuresDoNotPaceTheOthersBacklog(int seconds) {
    Hearth hearth = withSlow(event -> failAfter(seconds));
    IntStream.range(0, 2_000).forEach(i -> hearth.likes().like(ANN, ContentId.of("c" + i)));

    hearth.maintenance().runPending(Duration.ofSeconds(4L * seconds));

    assertThat(waits).hasSize(2_000);
  }

  @ParameterizedTest(name = "after {0} s")
  @ValueSource(ints = {5, 11})
  void failingNowAndThenItHoldsUpTheOtherOnlyTwice(int seconds) throws Exception {
    Hearth hearth =
        withSlow(
            event -> {
              if (event.actor().equals(BO)) {
                failAfter(seconds);
              }
            });

    likeForTwoMinutes(hearth, second -> second % 40 == 0 ? BO : ANN);

    assertThat(waits).hasSize(120);
    assertThat(waits.subList(60, 120)).allMatch(wait -> wait.toSeconds() < 2);
  }

  @Test
  void theRetriesOfAnEventThatHangsHoldUpNoneOfItsLaterEvents() throws Exception {
    List<Duration> ownWaits = new ArrayList<>();
    Hearth hearth =
        withSlow(
            event -> {
              if (event.actor().equals(BO)) {
                failAfter(11);
              }
              ownWaits.add(since(event));
            });

    likeForTwoMinutes(hearth, second -> second == 0 ? BO : ANN);

    assertThat(ownWaits).hasSize(119);
    assertThat(ownWaits.subList(30, 119)).allMatch(wait -> wait.toSeconds() < 2);
  }

  @ParameterizedTest(name = "{0} events: {1} calls")
  @CsvSource({"1, 2, 1", "7, 14, 1", "20, 16, 0"})
  void callsThatNeverReturnAreFewForEachEventAndInAll(int events, int calls, int laterEvents)
      throws Exception {
    List<UserId> callsFor = new ArrayList<>();
    Hearth hearth =
        withSlow(
            event -> {
              callsFor.add((UserId) event.actor());
              while (event.actor().equals(BO)) {
                pause(Duration.ofDays(1));
                Thread.interrupted();
              }
            });
    IntStream.range(0, events).forEach(i -> hearth.likes().like(BO, ContentId.of("c" + i)));
    for (int hour = 0; hour < 12; hour++) {
      hearth.maintenance().runPending(Duration.ofMinutes(10));
      time.sleep(Duration.ofHours(1));
    }

    hearth.likes().like(ANN, ContentId.of("later"));
    hearth.maintenance().runPending(Duration.ofMinutes(1));

    assertThat(callsFor).filteredOn(BO::equals).hasSize(calls);
    assertThat(callsFor).filteredOn(ANN::equals).hasSize(laterEvents);
  }

  @Test
  void fallingBehindInEachBurstItHoldsUpTheOtherOnlyTwice() throws Exception {
    Hearth hearth = withSlow(event -> pause(Duration.ofMillis(300)));
    work(hearth, Duration.ofMillis(50));

    for (int burst = 0; burst < 6; burst++) {
      for (int i = 0; i < 10; i++) {
        hearth.likes().like(ANN, ContentId.of(burst + "-" + i));
      }
      time.sleep(Duration.ofMillis(400));
      hearth.likes().like(BO, ContentId.of("after" + burst));
      time.sleep(Duration.ofSeconds(10));
    }

    assertThat(waits).hasSize(66);
    assertThat(waits.subList(22, 66)).allMatch(wait -> wait.toMillis() < 500);
  }

  @Test
  void afterOneTimeOutItsDeliveriesSoonCostNoMoreThanBefore() {
    Queue<Integer> millis = new ArrayDeque<>(List.of(300, 11_000));
    Hearth hearth =
        withSlow(event -> pause(Duration.ofMillis(millis.isEmpty() ? 300 : millis.remove())));
    long before = writesToDeliverALike(hearth, "first");

    assertThat(writesToDeliverALike(hearth, "second")).isGreaterThan(before);

    assertThat(writesToDeliverALike(hearth, "third")).isEqualTo(before);
  }

  private static long writesToDeliverALike(Hearth hearth, String content) {
    hearth.likes().like(ANN, ContentId.of(content));
    long before = hearth.usage().writes();
    hearth.maintenance().runPending(Duration.ofMinutes(1));
    return hearth.usage().writes() - before;
  }

  /**
   * Callers of {@code runPending} stand in for the threads. Each may be waiting for a retry, so
   * there are more of them than failing events.
   */
  private void work(Hearth hearth, Duration pause) {
    for (int thread = 0; thread < 4; thread++) {
      time.spawn(
          () -> {
            while (true) {
              hearth.maintenance().runPending(Duration.ofSeconds(1));
              time.sleep(pause);
            }
          });
    }
  }

  private void likeForTwoMinutes(Hearth hearth, IntFunction<UserId> likerAt) throws Exception {
    work(hearth, Duration.ofSeconds(1));
    for (int second = 0; second < 120; second++) {
      hearth.likes().like(likerAt.apply(second), ContentId.of("c" + second));
      time.sleep(Duration.ofSeconds(1));
    }
    time.sleep(Duration.ofSeconds(15));
  }

  private Hearth withSlow(ChangeListener slow) {
    return Hearth.builder(new InMemoryStore())
        .environment(time)
        .clock(time.clock())
        .backgroundWork(false)
        .subscriber("healthy", event -> waits.add(since(event)))
        .subscriber("slow", slow)
        .build();
  }

  private Duration since(ChangeEvent event) {
    return Duration.between(event.at(), time.clock().instant());
  }

  private void failAfter(int seconds) {
    pause(Duration.ofSeconds(seconds));
    throw new IllegalStateException();
  }

  private void pause(Duration length) {
    try {
      time.sleep(length);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
