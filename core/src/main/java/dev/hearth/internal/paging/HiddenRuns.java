package dev.hearth.internal.paging;

import dev.hearth.internal.call.Call;
import dev.hearth.internal.call.Pending;
import dev.hearth.internal.table.Lenient;
import dev.hearth.spi.Aggregate;
import dev.hearth.spi.Document;
import dev.hearth.spi.Position;
import dev.hearth.spi.Query;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Gets a list past long runs of rows whose owners, such as their authors, are hidden from its
 * viewer.
 *
 * <p>Each row has a nonce. Where the sum of all nonces in a stretch of time equals that of those
 * owners' nonces, it holds nothing else, and two billed reads have shown that. A stretch that holds
 * more is halved until its other rows are cheap to read.
 */
public final class HiddenRuns implements Shortcut {
  /** A batch with fewer hidden rows is no sign of a run. */
  private static final int LEAST_RUN = 8;

  /**
   * Reading so many hidden rows costs less than parting them from one other; twice, from several.
   */
  private static final int CHEAP_TO_READ = 6;

  private static final int GROWTH = 4;
  private static final int MOST_SOUGHT = 20;

  // These bound what one call spends on looking, whatever the list holds.
  private static final int MOST_ROUNDS = 40;
  private static final int MOST_STRETCHES = 250;

  /**
   * How to read a list and add up its nonces.
   *
   * @param rows newest first
   * @param noncesOf the sums that together cover some owners' rows
   * @param ownerOf may throw for a malformed row
   * @param mostOwners how many owners may be skipped at once
   */
  public record OwnedList(
      Query rows,
      Query nonces,
      Function<List<String>, List<Query>> noncesOf,
      Function<Document, String> ownerOf,
      int mostOwners) {}

  private final Call call;
  private final OwnedList list;
  private final Position end;
  private final Set<String> hidden = new HashSet<>();
  private final Set<String> skipped = new LinkedHashSet<>();
  private int rounds;
  private int stretches;

  /** For a list that is read down to the end of some instant. */
  public HiddenRuns(Call call, OwnedList list, Instant lastTime) {
    this.call = call;
    this.list = list;
    this.end = Position.past(lastTime);
  }

  /**
   * What the list holds from one time until another, exclusive.
   *
   * @param others how many of the rows are not the skipped owners'. A document that is in their sum
   *     and not in the list, such as a repost, takes one away.
   */
  private record Stretch(Instant from, Instant until, long rows, long others, long othersSum) {
    boolean isAllHidden() {
      return others == 0 && othersSum == 0;
    }

    long hiddenRows() {
      return rows - Math.max(0, others);
    }

    Instant middle() {
      return from.plus(Duration.between(from, until).dividedBy(2)).truncatedTo(ChronoUnit.MICROS);
    }

    boolean isWorthHalving(long sought) {
      long cheap = others > sought || Math.abs(others) <= 1 ? CHEAP_TO_READ : 2 * CHEAP_TO_READ;
      return !isAllHidden() && hiddenRows() > cheap && middle().isAfter(from);
    }

    Stretch below(Stretch upper) {
      return new Stretch(
          from, upper.from, rows - upper.rows, others - upper.others, othersSum - upper.othersSum);
    }
  }

  /** Notes that the viewer sees none of an owner's rows. */
  public void hide(String owner) {
    hidden.add(owner);
  }

  @Override
  public Optional<Route> after(List<Row> batch, int wanted, int mostRows) {
    Position last = batch.get(batch.size() - 1).position();
    Duration span = Duration.between(last.time(), batch.get(0).position().time());
    if (span.isZero() || !mayLook() || !isRun(batch)) {
      return Optional.empty();
    }
    int sought = Math.min(wanted, MOST_SOUGHT);
    List<Stretch> found = halve(reach(last.time(), span, sought), sought);
    return found.stream().anyMatch(stretch -> stretch.isAllHidden() && stretch.rows() > 0)
        ? Optional.of(route(last, found, sought, mostRows))
        : Optional.empty();
  }

  /** Whether most of a batch has hidden owners, who are then skipped from now on. */
  private boolean isRun(List<Row> batch) {
    List<String> owners =
        Lenient.decodeAll(batch.stream().map(Row::document).toList(), list.ownerOf()).stream()
            .filter(hidden::contains)
            .toList();
    if (owners.size() < Math.max(LEAST_RUN, batch.size() * 3 / 4)) {
      return false;
    }
    for (String owner : owners) {
      if (skipped.size() < list.mostOwners()) {
        skipped.add(owner);
      }
    }
    return true;
  }

  /** Ever longer stretches, until they hold enough other rows or the run has ended. */
  private List<Stretch> reach(Instant top, Duration span, int sought) {
    List<Stretch> found = new ArrayList<>();
    Duration length = Collections.max(List.of(Call.SETTLE, span.multipliedBy(GROWTH)));
    long others = 0;
    for (Instant until = top; until.isAfter(end.time()) && others < sought && mayLook(); rounds++) {
      Instant from = Collections.max(List.of(until.minus(length), end.time()));
      Stretch stretch = measure(from, until).await();
      if (stretch.hiddenRows() == 0) {
        break;
      }
      found.add(stretch);
      others += Math.abs(stretch.others());
      until = from;
      length = length.multipliedBy(GROWTH);
    }
    return found;
  }

  /** Each round halves all the stretches that hold the next other rows, and drops those beyond. */
  private List<Stretch> halve(List<Stretch> whole, int sought) {
    List<Stretch> found = whole;
    for (boolean halved = true; halved && mayLook(); rounds += halved ? 1 : 0) {
      halved = false;
      List<Pending<List<Stretch>>> parts = new ArrayList<>();
      long left = sought;
      for (int i = 0; i < found.size() && left > 0; i++) {
        Stretch stretch = found.get(i);
        if (stretch.isWorthHalving(left)) {
          halved = true;
          parts.add(
              measure(stretch.middle(), stretch.until())
                  .map(upper -> List.of(upper, stretch.below(upper))));
        } else {
          parts.add(Pending.of(List.of(stretch)));
        }
        left -= Math.abs(stretch.others());
      }
      found = Pending.all(parts).await().stream().flatMap(List::stream).toList();
    }
    return found;
  }

  /** Starts reading the stretches that hold other rows. A last stream has all that lies below. */
  private Route route(Position last, List<Stretch> found, int sought, int mostRows) {
    Position reached = Position.past(last.time());
    List<QueryStream> streams =
        new ArrayList<>(List.of(stream(last, reached).ask(call, sought, null)));
    long rows = 0;
    long left = sought;
    for (Stretch stretch : found) {
      Position bottom = Position.past(stretch.from());
      if (!stretch.isAllHidden()) {
        if (stretch.others() > left || rows + stretch.rows() > mostRows) {
          rows += Math.min(CHEAP_TO_READ, stretch.hiddenRows());
          break;
        }
        streams.add(stream(reached, bottom).ask(call, (int) Math.max(0, stretch.rows()) + 1, null));
        rows += stretch.rows();
        left -= Math.max(0, stretch.others());
      }
      reached = bottom;
    }
    streams.add(stream(reached, end).deferred());
    return new Route(streams, (int) Math.max(1, rows + left));
  }

  private QueryStream stream(Position after, Position through) {
    return QueryStream.of(list.rows()).after(after).through(through);
  }

  private Pending<Stretch> measure(Instant from, Instant until) {
    stretches++;
    Function<Query, Pending<Aggregate>> sum =
        nonces ->
            call.aggregate(
                nonces.after(QueryStream.before(from)).through(QueryStream.before(until)));
    Pending<List<Aggregate>> theirs =
        Pending.all(list.noncesOf().apply(List.copyOf(skipped)).stream().map(sum).toList());
    return sum.apply(list.nonces())
        .map(
            all ->
                new Stretch(
                    from,
                    until,
                    all.count(),
                    all.count() - theirs.await().stream().mapToLong(Aggregate::count).sum(),
                    all.sum() - theirs.await().stream().mapToLong(Aggregate::sum).sum()));
  }

  private boolean mayLook() {
    return rounds < MOST_ROUNDS && stretches < MOST_STRETCHES;
  }
}
