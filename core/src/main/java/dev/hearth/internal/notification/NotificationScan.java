package dev.hearth.internal.notification;

import dev.hearth.api.LikeTarget;
import dev.hearth.api.Notification;
import dev.hearth.internal.call.Call;
import dev.hearth.internal.call.CommitSizer;
import dev.hearth.internal.feature.Context;
import dev.hearth.internal.paging.QueryStream;
import dev.hearth.internal.paging.ReadLimits;
import dev.hearth.internal.table.Lenient;
import dev.hearth.spi.Position;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Works down a user's notifications. Each turn of its loop is one round trip, and reads for the
 * leading candidates only: first more rows and the people of groups, and then what decides whether
 * the user sees them.
 */
final class NotificationScan {
  /** The most hidden candidates that a page passes over. */
  static final int BUDGET = 2_000;

  /** So many groups that are expected to move down have a stand-in read for them. */
  private static final int SPARE = 3;

  /** Checks are cheapest together, so only from this turn on do they travel with other reads. */
  private static final int FIRST_TURN_TO_CHECK = 3;

  private final Call call;
  private final ReadState state;
  private final SourceStreams streams;
  private final Candidates candidates;
  private final Visibility visibility;
  private final GroupSizes sizes;
  private final GroupPlaces places;
  private final CommitSizer sizer;

  private final List<Candidate> queue = new ArrayList<>();
  private final Map<String, Candidate> met = new HashMap<>();
  private final Set<LikeTarget> answers = new HashSet<>();

  private final List<Candidate> shown = new ArrayList<>();

  private @Nullable UnreadWatch unread;
  private int budget = BUDGET;
  private int hidden;
  private @Nullable Position passed;

  NotificationScan(
      Context context,
      NotificationTables tables,
      Call call,
      Recipient recipient,
      SourceStreams streams,
      @Nullable Position after) {
    this.call = call;
    this.state = recipient.state();
    this.streams = streams;
    this.candidates = new Candidates(tables, recipient);
    this.visibility = new Visibility(context, call, recipient);
    this.sizes = new GroupSizes(context, tables, call, recipient, visibility);
    this.places = new GroupPlaces(after, sizes);
    this.sizer = call.measureReads();
    streams.fitTo(recipient);
    if (after == null && recipient.profile() != null && recipient.followers() > 0) {
      carry(Source.FOLLOWS.place(QueryStream.TOP.time(), ""));
    }
  }

  /** Adds a group whose row the scan may not meet. */
  void carry(Position place) {
    Candidate group = candidates.group(place);
    places.carry(group);
    enqueue(group);
  }

  /** Makes the scan pass over what is read. A count has no cursor, and so no budget. */
  NotificationScan unreadOnly(UnreadWatch watch) {
    unread = watch;
    return passingAtMost(Integer.MAX_VALUE);
  }

  NotificationScan passingAtMost(int candidates) {
    budget = candidates;
    return this;
  }

  boolean isOutOfBudget() {
    return hidden >= budget;
  }

  /** The next visible notifications. There are fewer only at the end, or if a budget ran out. */
  List<Candidate> take(int size) {
    for (int turn = 1; ; turn++) {
      collect();
      if (passSettled(size) || hasEnded()) {
        return shown;
      }
      int wanted = Math.min(ReadLimits.ROWS_AT_ONCE, size - shown.size() + readInVain() / 2);
      Leaders leaders = leaders(wanted);
      boolean reading =
          streams.skipHiddenComments(leaders.cut(), visibility.hidden(), size - shown.size())
              || startReads(leaders, wanted, turn == 1);
      if (!reading || turn >= FIRST_TURN_TO_CHECK) {
        check(leaders.candidates().stream().filter(Candidate::awaitsCheck).toList());
      }
    }
  }

  /** Where to go on; null if the list has ended. */
  @Nullable Position resume() {
    return hasEnded() ? null : passed;
  }

  /** The groups that the next page must be told of. */
  CarriedGroups toCarry(Position resume) {
    return places.toCarry(queue, resume);
  }

  boolean carriesSecret(Position resume, boolean wasSecret) {
    return places.carriesSecret(queue, resume, wasSecret);
  }

  Visibility visibility() {
    return visibility;
  }

  Notification describe(Candidate candidate) {
    return candidate.describe(visibility, sizes.of(candidate), state.seen());
  }

  /** The candidates that may fill the page, and the place of the last if they are enough. */
  private record Leaders(
      List<Candidate> candidates, List<Position> counted, @Nullable Position cut) {}

  private Leaders leaders(int wanted) {
    List<Candidate> leading = new ArrayList<>();
    List<Position> counted = new ArrayList<>();
    int spare = SPARE;
    for (Candidate candidate : queue) {
      if (candidate.isHidden()) {
        continue;
      }
      leading.add(candidate);
      if (!places.isPassed(candidate.place())
          && !repeatsAnAnswer(candidate)
          && (!places.isLikelyToMove(candidate) || spare-- <= 0)) {
        counted.add(candidate.place());
      }
      if (counted.size() == wanted) {
        return new Leaders(leading, counted, candidate.place());
      }
    }
    return new Leaders(leading, counted, null);
  }

  /** A mention in a comment or a quote that is listed itself is as a rule dropped. */
  private boolean repeatsAnAnswer(Candidate candidate) {
    Topic topic = candidate.topic();
    return topic.type() == Notification.Type.MENTION && answers.contains(topic.targets().get(0));
  }

  /** At first, a group that further rows are likely to push off the page is left alone. */
  private boolean startReads(Leaders leaders, int wanted, boolean first) {
    long above =
        leaders.candidates().stream().filter(each -> places.isPassed(each.place())).count();
    List<Candidate> groups =
        leaders.candidates().stream()
            .limit(first ? above + wanted + 1 : Long.MAX_VALUE)
            .filter(each -> each.causes().needsRows())
            .filter(each -> !first || !streams.likelyReach(each.place()))
            .toList();
    groups.forEach(group -> group.causes().ask(call));
    visibility.askFor(
        groups.stream()
            .flatMap(group -> group.causes().edges().stream())
            .map(edges -> edges.counter().base())
            .toList());
    ToIntFunction<Position> missing =
        frontier ->
            wanted
                - (int)
                    leaders.counted().stream()
                        .filter(at -> !Candidate.isAbove(frontier, at))
                        .count();
    return streams.ask(leaders.cut(), missing, first) || !groups.isEmpty();
  }

  private void check(List<Candidate> batch) {
    if (unread == null) {
      sizes.askFor(batch);
    }
    visibility.load(
        batch.stream().flatMap(each -> each.topic().targets().stream()).toList(),
        batch.stream()
            .flatMap(each -> each.causes().unchecked().stream())
            .map(Cause::actor)
            .toList());
    for (Candidate candidate : batch) {
      candidate.check(visibility);
      review(candidate);
    }
  }

  private void collect() {
    streams.collect(
        (source, row) -> {
          visibility.add(row.document());
          Position place = source.place(row.position().time(), row.position().id());
          enqueue(
              Lenient.decode(row.document(), any -> candidates.of(source, row))
                  .orElseGet(() -> Candidate.hiddenAt(place)));
        });
    for (Candidate candidate : queue) {
      if (candidate.causes().collect(visibility)) {
        review(candidate);
      }
    }
    queue.sort(Comparator.comparing(Candidate::place, Position.NEWEST_FIRST));
  }

  private void enqueue(Candidate candidate) {
    queue.add(candidate);
    if (!state.isEnabled(candidate.topic().type()) || !isHighestRow(candidate)) {
      candidate.drop();
      return;
    }
    Optional.ofNullable(met.put(candidate.origin().id(), candidate)).ifPresent(Candidate::drop);
    if (candidate.isText() && candidate.topic().type() != Notification.Type.MENTION) {
      answers.add(candidate.topic().targets().get(0));
    }
    review(candidate);
  }

  /**
   * A sharded counter can have several rows. Only the highest counts, and none if it is carried.
   */
  private boolean isHighestRow(Candidate candidate) {
    Candidate other = met.get(candidate.origin().id());
    return other == null
        || (!shown.contains(other)
            && !places.isCarried(other)
            && Candidate.isAbove(candidate.origin(), other.origin()));
  }

  /** Draws the conclusions from what has just been learnt about a candidate. */
  private void review(Candidate candidate) {
    places.limitPeople(candidate);
    if (candidate.isHidden()
        || (unread != null && unread.needsMorePeople(candidate))
        || !candidate.causes().isStarted()) {
      return;
    }
    places.moveDown(candidate);
    if (unread == null ? places.wasOnEarlierPage(candidate) : unread.staysRead(candidate)) {
      candidate.drop();
    }
  }

  /** Takes the candidates off the top that are certain, and returns whether the scan must stop. */
  private boolean passSettled(int size) {
    int taken = 0;
    boolean stop = false;
    while (!stop && taken < queue.size()) {
      Candidate next = queue.get(taken);
      if (!next.isSettled() || streams.reach(next.place())) {
        break;
      }
      taken++;
      if (!places.isPassed(next.place())) {
        pass(next);
      }
      stop = shown.size() == size || isOutOfBudget();
    }
    queue.subList(0, taken).clear();
    return stop || (unread == null && passed != null && sizer.bytesRead() >= ReadLimits.PAGE_BYTES);
  }

  private void pass(Candidate candidate) {
    if (!candidate.place().time().equals(QueryStream.TOP.time())) {
      passed = candidate.place();
    }
    if (!candidate.isHidden()) {
      shown.add(candidate);
      return;
    }
    hidden++;
    if (unread != null && candidate.isText()) {
      visibility.release(candidate.topic().targets().get(0));
    }
  }

  /** How many candidates were hidden, or have moved below all that has been read. */
  private int readInVain() {
    return hidden + places.movedTo(streams::reach);
  }

  private boolean hasEnded() {
    return queue.stream().allMatch(Candidate::isHidden) && !streams.reach(null);
  }
}
