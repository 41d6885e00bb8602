package dev.hearth.testkit.contract.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.hearth.Hearth;
import dev.hearth.api.ContentId;
import dev.hearth.api.Viewer;
import dev.hearth.internal.call.Call;
import dev.hearth.memory.InMemoryStore;
import dev.hearth.testkit.contract.support.InterleavedCases;
import dev.hearth.testkit.contract.support.Naps;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The background thread, whose waits the test ends by hand. */
@Timeout(60)
class BackgroundThreadTest extends InterleavedCases {
  private static final Duration HOUR = Duration.ofHours(1);

  private final Naps naps = new Naps();

  BackgroundThreadTest() {
    super(InMemoryStore::new);
  }

  @Test
  void anIdleInstanceReadsAtMostTwiceInAnyMinute() throws Exception {
    Hearth hearth = start();

    List<Duration> waits = letPass(HOUR, true);

    // At its start it also looks once for parked jobs, once for a user of notifications, and once
    // in each table that has an upgrade.
    int searches = 2 + layout().schema().migration().indexes().size();
    assertThat(hearth.usage().reads()).isEqualTo(waits.size() + searches);
    assertThat(hearth.usage().writes() + hearth.usage().deletes()).isZero();
    assertThat(waits.subList(1, waits.size())).allMatch(wait -> wait.toSeconds() > 30);
  }

  @Test
  void anErrorDoesNotEndTheThread() throws Exception {
    hearth().likes().like(ANN, SLUG);
    hearth().likes().deleteContent(Viewer.admin(), SLUG);
    test.faults()
        .beforeNextCommit(
            () -> {
              throw new OutOfMemoryError("simulated");
            });
    start();

    assertTimeoutPreemptively(Duration.ofMinutes(1), () -> letPass(HOUR, true));

    assertThat(test.faults().isSpent()).isTrue();
    assertThat(stored()).isEmpty();
  }

  @Test
  void aQueuedJobWakesTheThreadAtOnceAndItFinishesTheJobOnTime() throws Exception {
    Hearth hearth = start();
    hearth.likes().like(ANN, SLUG);
    naps.take();

    hearth.likes().deleteContent(Viewer.admin(), SLUG);
    naps.putBack(naps.take());
    assertThat(storedIn(layout().marks())).isEmpty();

    letPass(Call.SETTLE.plusSeconds(40), true);
    assertThat(stored()).isEmpty();
  }

  @Test
  void theThreadFindsAJobThatAnotherInstanceQueued() throws Exception {
    start();
    letPass(HOUR, true);
    hearth().likes().like(ANN, SLUG);
    hearth().likes().deleteContent(Viewer.admin(), SLUG);

    letPass(Duration.ofSeconds(40), true);

    assertThat(storedIn(layout().marks())).isEmpty();
  }

  @Test
  void aClockThatStopsJustBeforeAJobIsDueMakesNoHotLoop() throws Exception {
    hearth().likes().deleteContent(Viewer.admin(), ContentId.of("first"));
    runDueJobs();
    test.clock().advance(Call.SETTLE.minusMillis(1));
    hearth().likes().deleteContent(Viewer.admin(), SLUG);
    start();

    assertCalm(letPass(HOUR, false));
  }

  @Test
  void anOutageMakesNoHotLoopAndTheWorkIsDoneAfterIt() throws Exception {
    assertCalmAndRecovers(() -> test.faults().outage(true));
  }

  @Test
  void aJobThatCannotBeTakenMakesNoHotLoop() throws Exception {
    assertCalmAndRecovers(() -> test.faults().refuseCommits(10_000));
  }

  @Test
  void closingAnIdleInstanceLeavesNoThread() {
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    Hearth hearth = test.newInstance(builder -> builder.backgroundWork(true));
    List<Thread> started =
        Thread.getAllStackTraces().keySet().stream()
            .filter(thread -> !before.contains(thread) && thread.getName().startsWith("hearth"))
            .toList();
    assertThat(started).singleElement().matches(Thread::isDaemon);

    hearth.close();
    hearth.close();

    assertThat(started).noneMatch(Thread::isAlive);
  }

  /** The calls are the poll, the claim, a step's read and its commit. Each may take a minute. */
  @ParameterizedTest(name = "call {0}")
  @ValueSource(ints = {1, 2, 3, 4})
  void closingDuringACallThatIsNeverAnsweredLeavesNoThread(int call) throws Exception {
    hearth().likes().like(ANN, SLUG);
    Hearth hearth = test.newInstance(builder -> builder.backgroundWork(true));
    CompletableFuture<Thread> stuck = new CompletableFuture<>();
    // The deletion itself makes two calls.
    test.faults().afterCall(1 + call, test.faults()::ignoreNextCall);
    test.faults().beforeCall(2 + call, () -> stuck.complete(Thread.currentThread()));
    hearth.likes().deleteContent(Viewer.admin(), SLUG);
    Thread worker = stuck.get();

    hearth.close();

    assertThat(worker.isAlive()).isFalse();
    test.drain();
    assertThat(stored()).isEmpty();
  }

  private void assertCalmAndRecovers(Runnable trouble) throws Exception {
    hearth().likes().deleteContent(Viewer.admin(), SLUG);
    Hearth hearth = start();
    trouble.run();
    assertCalm(letPass(Duration.ofMinutes(10), true));
    assertThat(hearth.usage().roundTrips()).isLessThan(250);

    test.faults().reset();
    letPass(Duration.ofMinutes(5), true);

    assertThat(stored()).isEmpty();
  }

  private static void assertCalm(List<Duration> waits) {
    assertThat(waits).filteredOn(wait -> wait.toSeconds() < 30).hasSizeLessThan(10);
  }

  /** Skips the thread's waits until the given time has passed, and leaves it waiting again. */
  private List<Duration> letPass(Duration time, boolean clockRuns) throws InterruptedException {
    List<Duration> waits = new ArrayList<>();
    Naps.Nap nap = naps.take();
    for (Duration passed = Duration.ZERO; passed.compareTo(time) < 0; nap = naps.take()) {
      waits.add(nap.length());
      passed = passed.plus(nap.length());
      test.clock().advance(clockRuns ? nap.length() : Duration.ZERO);
      nap.end();
    }
    naps.putBack(nap);
    return waits;
  }

  private Hearth start() {
    return test.newInstance(builder -> builder.backgroundWork(true).environment(naps));
  }
}
