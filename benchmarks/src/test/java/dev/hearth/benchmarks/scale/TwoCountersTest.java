package dev.hearth.benchmarks.scale;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hearth.internal.call.Call;
import dev.hearth.internal.call.Calls;
import dev.hearth.internal.call.TimeSource;
import dev.hearth.internal.commit.Committer;
import dev.hearth.internal.commit.Plan;
import dev.hearth.internal.counter.CounterRead;
import dev.hearth.internal.counter.ShardedCounters;
import dev.hearth.internal.event.Outbox;
import dev.hearth.internal.table.CounterField;
import dev.hearth.internal.table.CounterRef;
import dev.hearth.spi.Index;
import dev.hearth.spi.Key;
import dev.hearth.spi.Query;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Two counters of one document, as a post's likes and its comments are. */
class TwoCountersTest {
  private static final Key BASE = new Key("things", "one");
  private static final CounterRef FIRST = CounterField.first("likeCount").at(BASE);
  private static final CounterRef SECOND = CounterField.named("otherCount").at(BASE);

  private final ModelledDatabase database = new ModelledDatabase(3);
  private final ShardedCounters counters = new ShardedCounters();
  private final Committer committer =
      new Committer(
          counters,
          ModelledDatabase.SCHEMA.jobs(),
          () -> {},
          new Outbox(ModelledDatabase.SCHEMA, List.of(), () -> {}));
  private final Calls calls =
      new Calls(
          database.store,
          new Calls.Settings(
              new TimeSource(null, database.time),
              database.time,
              Duration.ofSeconds(10),
              true,
              List.of(),
              List.of()),
          (call, viewer) -> {});

  @AfterEach
  void close() {
    database.close();
  }

  @Test
  void eachIsShardedByItsOwnCrowdAndKeepsItsOwnTotal() {
    add(SECOND);

    long first = crowd(FIRST, SECOND);
    assertThat(shardsOf(FIRST)).isEqualTo(480);
    assertThat(shardsOf(SECOND)).isZero();
    assertThat(List.of(total(FIRST), total(SECOND))).containsExactly(first, 2L);

    long second = crowd(SECOND, FIRST);
    assertThat(shardsOf(SECOND)).isEqualTo(480);
    assertThat(List.of(total(FIRST), total(SECOND))).containsExactly(first + 1, second + 2);
    assertThat(database.count(FIRST.parts())).isEqualTo(481);
    assertThat(database.count(SECOND.parts())).isEqualTo(481);
    assertThat(database.count(Query.of(Index.on(BASE.collection())))).isEqualTo(961);
  }

  /** Returns how much the crowd added. One caller adds to the other counter in its midst. */
  private long crowd(CounterRef busy, CounterRef quiet) {
    AtomicLong added = new AtomicLong();
    Duration end = database.now().plusSeconds(2);
    for (int caller = 0; caller < 32; caller++) {
      database.time.spawn(
          () -> {
            for (; database.now().compareTo(end) < 0; added.incrementAndGet()) {
              add(busy);
            }
          });
    }
    database.time.spawn(() -> add(quiet));
    database.time.run();
    return added.get();
  }

  private void add(CounterRef counter) {
    calls.run("add", call -> committer.run(call, () -> planAdd(call, read(call, counter))));
  }

  private static Plan<Boolean> planAdd(Call call, CounterRead read) {
    return Plan.counting(List.of(read.add(call, 1)), List.of(read), time -> true);
  }

  private long total(CounterRef counter) {
    return calls.run(
        "total",
        call -> counters.reader(call, List.of(FIRST, SECOND)).total(read(call, counter)).await());
  }

  private int shardsOf(CounterRef counter) {
    return calls.run("shards", call -> counter.shardsOf(read(call, counter).base()));
  }

  private static CounterRead read(Call call, CounterRef counter) {
    return CounterRead.in(call.get(BASE).await(), counter);
  }
}
