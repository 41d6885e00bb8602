package dev.hearth.internal.paging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hearth.internal.call.Call;
import dev.hearth.internal.call.Calls;
import dev.hearth.internal.call.TimeSource;
import dev.hearth.memory.InMemoryStore;
import dev.hearth.spi.Document;
import dev.hearth.spi.Environment;
import dev.hearth.spi.Index;
import dev.hearth.spi.Key;
import dev.hearth.spi.Position;
import dev.hearth.spi.Query;
import dev.hearth.spi.Write;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** {@link Merge} and {@link Scan} against a plain sort, on seeded streams full of ties. */
class MergeTest {
  private static final Index BY_STREAM = Index.on("rows", "lane").newestFirst("at");
  private static final Duration MINUTE = Duration.ofMinutes(1);
  private static final Comparator<Position> PLAIN_ORDER =
      Comparator.comparing(Position::time).thenComparing(Position::id).reversed();

  private final InMemoryStore store = new InMemoryStore();
  private final Calls calls =
      new Calls(
          store,
          new Calls.Settings(
              new TimeSource(Clock.systemUTC(), Environment.system()),
              Environment.system(),
              MINUTE,
              true,
              List.of(),
              List.of()),
          (call, viewer) -> {});
  private final List<Position> sorted = new ArrayList<>();

  @Test
  void aDocumentThatHasLostTheMatchedFieldIsInNoStream() {
    QueryStream stream = QueryStream.of(Query.of(BY_STREAM, List.of("a", "b")));
    Key key = new Key("rows", "one");

    assertThat(stream.matches(new Document(key, Map.of("lane", "a"), Instant.EPOCH))).isTrue();
    assertThat(stream.matches(new Document(key, Map.of(), Instant.EPOCH))).isFalse();
  }

  static IntStream seeds() {
    return IntStream.range(0, 100);
  }

  /** Lanes start on any guess of a limit and a bound, some wait their turn, and one is a repeat. */
  @ParameterizedTest
  @MethodSource("seeds")
  void aMergeIsASortHoweverItsStreamsStart(int seed) {
    Random random = new Random(seed);
    int streamCount = 1 + random.nextInt(12);
    fill(random, streamCount, random.nextInt(200));
    Position after = somewhere(random);
    Position through = somewhere(random);

    List<Position> merged = new ArrayList<>();
    Call call = calls.begin("merge");
    List<QueryStream> streams = streams(streamCount, after);
    streams.addAll(streams(1, after));
    for (QueryStream stream : streams) {
      switch (random.nextInt(4)) {
        case 0 -> stream.deferred();
        case 1, 2 -> stream.ask(call, 1 + random.nextInt(30), somewhere(random));
        default -> {}
      }
      stream.through(through);
    }
    Merge merge = new Merge(call, streams);
    while (!merge.isExhausted()) {
      int wanted = 1 + random.nextInt(40);
      List<Row> rows = merge.next(wanted);
      assertThat(rows.size() == wanted || merge.isExhausted()).as("short only at the end").isTrue();
      rows.forEach(row -> merged.add(row.position()));
    }

    assertThat(merged)
        .isEqualTo(
            sorted.stream()
                .filter(row -> after == null || PLAIN_ORDER.compare(row, after) > 0)
                .filter(row -> through == null || PLAIN_ORDER.compare(row, through) <= 0)
                .toList());
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void scansGiveEveryVisibleRowOnceInFullPages(int seed) {
    Random random = new Random(seed);
    int streamCount = 1 + random.nextInt(12);
    fill(random, streamCount, random.nextInt(300));
    double share = random.nextDouble();
    List<Position> visible = sorted.stream().filter(row -> random.nextDouble() < share).toList();

    List<Position> shown = new ArrayList<>();
    Position resume = null;
    do {
      int size = 1 + random.nextInt(25);
      Scan<Position> scan = scan(streamCount, resume, size, Set.copyOf(visible));
      assertThat(scan.items()).hasSize(Math.min(size, visible.size() - shown.size()));
      assertThat(scan.stoppedAtHiddenRow()).isFalse();
      shown.addAll(scan.items());
      resume = scan.resume();
    } while (resume != null);

    assertThat(shown).isEqualTo(visible);
  }

  @Test
  void aScanPassesOverTwoThousandHiddenRowsAndTheNextGoesOnFromThere() {
    fill(new Random(0), 3, 2_500);
    Set<Position> visible = Set.of(sorted.get(0), sorted.get(2_400));

    Scan<Position> first = scan(3, null, 5, visible);
    Scan<Position> second = scan(3, first.resume(), 5, visible);

    assertThat(first.items()).containsExactly(sorted.get(0));
    assertThat(first.resume()).isEqualTo(sorted.get(2_000));
    assertThat(first.stoppedAtHiddenRow()).isTrue();
    assertThat(second.items()).containsExactly(sorted.get(2_400));
    assertThat(second.resume()).isNull();
  }

  /** The first streams get most of the rows. */
  private void fill(Random random, int streamCount, int rows) {
    for (int i = 0; i < rows; i++) {
      Position row = new Position(Instant.ofEpochSecond(random.nextInt(40)), "row" + i);
      long stream = random.nextInt(1 + random.nextInt(streamCount));
      store
          .commit(
              List.of(
                  new Write.Create(
                      new Key("rows", row.id()), Map.of("lane", stream, "at", row.time()))),
              MINUTE)
          .join();
      sorted.add(row);
    }
    sorted.sort(PLAIN_ORDER);
  }

  /** A row's place, the place past a time, or nowhere. */
  private Position somewhere(Random random) {
    return switch (sorted.isEmpty() ? 0 : random.nextInt(4)) {
      case 1 -> sorted.get(random.nextInt(sorted.size()));
      case 2 -> Position.past(Instant.ofEpochSecond(random.nextInt(40)));
      default -> null;
    };
  }

  private Scan<Position> scan(int streamCount, Position after, int size, Set<Position> visible) {
    Call call = calls.begin("scan");
    Merge merge = new Merge(call, Merge.start(call, streams(streamCount, after), size));
    return Scan.of(
        merge,
        size,
        new Join<Position, Position>(
            Row::position, batch -> row -> Optional.of(row).filter(visible::contains)));
  }

  private static List<QueryStream> streams(int count, Position after) {
    return LongStream.range(0, count)
        .mapToObj(stream -> QueryStream.of(Query.of(BY_STREAM, stream)).after(after))
        .collect(Collectors.toCollection(ArrayList::new));
  }
}
