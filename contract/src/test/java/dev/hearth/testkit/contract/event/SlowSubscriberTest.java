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
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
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

  /**
   * Callers of {@code runPending} stand in for the threads. Each may be waiting for a retry, so
   * there are more of them than failing events.
   */
  private void likeForTwoMinutes(Hearth hearth, IntFunction<UserId> likerAt) throws Exception {
    for (int thread = 0; thread < 4; thread++) {
      time.spawn(
          () -> {
            while (true) {
              hearth.maintenance().runPending(Duration.ofSeconds(1));
              time.sleep(Duration.ofSeconds(1));
            }
          });
    }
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
    try {
      time.sleep(Duration.ofSeconds(seconds));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    throw new IllegalStateException();
  }
}
