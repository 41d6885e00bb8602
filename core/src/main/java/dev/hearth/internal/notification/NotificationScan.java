package dev.hearth.internal.notification;

import dev.hearth.api.Comment;
import dev.hearth.api.Notification;
import dev.hearth.api.Post;
import dev.hearth.api.PostId;
import dev.hearth.internal.call.Call;
import dev.hearth.internal.call.CommitSizer;
import dev.hearth.internal.feature.Context;
import dev.hearth.internal.paging.QueryStream;
import dev.hearth.internal.paging.ReadLimits;
import dev.hearth.internal.table.Lenient;
import dev.hearth.spi.Position;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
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
  /** The most hidden candidates that one scan passes over. */
  private static final int BUDGET = 2_000;

  /** So many groups that are expected to move down have a stand-in read for them. */
  private static final int SPARE = 3;

  private final Call call;
  private final ReadState state;
  private final SourceStreams streams;
  private final Candidates candidates;
  private final Visibility visibility;
  private final GroupSizes sizes;
  private final @Nullable Position after;
  private final CommitSizer sizer;

  private final List<Candidate> queue = new ArrayList<>();
  private final Set<String> met = new HashSet<>();
  private final Set<Candidate> carried = new HashSet<>();
  private final List<Candidate> shown = new ArrayList<>();

  private final Set<Long> readTexts = new LinkedHashSet<>();
  private boolean unreadOnly;
  private boolean metNewCause;
  private boolean mayHoldNews;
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
    this.after = after;
    this.sizer = call.measureReads();
    streams.fitTo(recipient);
    if (after == null && recipient.profile() != null && recipient.followers() > 0) {
      carry(Source.FOLLOWS.place(QueryStream.TOP.time(), ""));
    }
  }

  /** Adds a group that has no row below where the scan starts. */
  void carry(Position place) {
    Candidate group = candidates.group(place);
    carried.add(group);
    enqueue(group);
  }

  /** Makes the scan pass over what is read. */
  NotificationScan unreadOnly() {
    unreadOnly = true;
    return this;
  }

  /** The next visible notifications. There are fewer only at the end, or if a budget ran out. */
  List<Candidate> take(int size) {
    for (boolean first = true; ; first = false) {
      collect();
      if (passSettled(size) || hasEnded()) {
        return shown;
      }
      int wanted = Math.min(ReadLimits.ROWS_AT_ONCE, size - shown.size() + hidden / 2);
      Leaders leaders = leaders(wanted);
      if (!startReads(leaders, wanted, first)) {
        check(leaders.candidates().stream().filter(each -> !each.isSettled()).toList());
      }
    }
  }

  /** Where to go on; null if the list has ended. */
  @Nullable Position resume() {
    return hasEnded() ? null : passed;
  }

  /** The places of the groups that the next page must be told of. */
  List<Position> toCarry(Position resume) {
    return queue.stream()
        .filter(each -> !each.isHidden())
        .filter(each -> carried.contains(each) || !isAbove(resume, each.origin()))
        .map(Candidate::place)
        .toList();
  }

  /** Whether the scan has met anything new, even if the user may not see it now. */
  boolean metNewCause() {
    return metNewCause;
  }

  /** Whether nothing can become unread without a change to the user's {@link ActivitySums}. */
  boolean ruledOutNews() {
    return hasEnded() && !mayHoldNews && state.seen().shown().containsAll(readTexts);
  }

  /** The digests of the comments, quotes and mentions that it has found read, hidden or not. */
  Set<Long> readTexts() {
    return readTexts;
  }

  Notification describe(Candidate candidate) {
    Topic topic = candidate.topic();
    List<Cause> latest = candidate.causes().latest();
    Optional<Object> about = topic.targets().stream().findFirst().flatMap(visibility::content);
    Optional<Comment> comment = about.filter(Comment.class::isInstance).map(Comment.class::cast);
    return new Notification(
        topic.id(),
        topic.type(),
        latest.stream()
            .map(
                by ->
                    new Notification.Actor(
                        by.actor(), visibility.summary(by.actor()), by.at(), by.reaction()))
            .toList(),
        sizes.of(candidate),
        comment
            .map(Comment::target)
            .filter(PostId.class::isInstance)
            .flatMap(visibility::content)
            .or(() -> about)
            .filter(Post.class::isInstance)
            .map(Post.class::cast),
        comment,
        latest.get(0).at(),
        candidate.isUnread(state.seen()));
  }

  /** The candidates that may fill the page, and the place of the last if they are enough. */
  private record Leaders(
      List<Candidate> candidates, List<Position> counted, @Nullable Position cut) {}

  private Leaders leaders(int wanted) {
    List<Candidate> leading = new ArrayList<>();
    List<Position> counted = new ArrayList<>();
    for (Candidate candidate : queue) {
      if (candidate.isHidden()) {
        continue;
      }
      leading.add(candidate);
      if (!isLikelyToMove(candidate) || leading.size() - counted.size() > SPARE) {
        counted.add(candidate.place());
      }
      if (counted.size() == wanted) {
        return new Leaders(leading, counted, candidate.place());
      }
    }
    return new Leaders(leading, counted, null);
  }

  /** Follows start at the top, and the time on a sharded counter is set ahead. */
  private boolean isLikelyToMove(Candidate candidate) {
    return !candidate.causes().isStarted()
        && (candidate.topic().type() == Notification.Type.FOLLOW || sizes.mayBeSharded(candidate));
  }

  /** At first, a group that further rows are likely to push off the page is left alone. */
  private boolean startReads(Leaders leaders, int wanted, boolean first) {
    List<Candidate> groups =
        leaders.candidates().stream()
            .limit(first ? wanted + 1 : Long.MAX_VALUE)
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
            wanted - (int) leaders.counted().stream().filter(at -> !isAbove(frontier, at)).count();
    return streams.ask(leaders.cut(), missing, first) || !groups.isEmpty();
  }

  private void check(List<Candidate> batch) {
    if (!unreadOnly) {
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

  /** A sharded counter can have several rows, of which only the first counts. */
  private void enqueue(Candidate candidate) {
    queue.add(candidate);
    if (!met.add(candidate.origin().id()) || !state.isEnabled(candidate.topic().type())) {
      candidate.drop();
    } else {
      review(candidate);
    }
  }

  /** Draws the conclusions from what has just been learnt about a candidate. */
  private void review(Candidate candidate) {
    Causes causes = candidate.causes();
    if (!causes.isStarted() || candidate.isHidden()) {
      return;
    }
    if (!candidate.truePlace().equals(candidate.place()) && hasRoomToCarry(candidate)) {
      candidate.moveToTruePlace();
    }
    boolean isUnread = candidate.isUnread(state.seen());
    metNewCause |= isUnread;
    mayHoldNews |= unreadOnly && causes.mayHoldNews(candidate.topic(), state.seen());
    if (unreadOnly
        && !isUnread
        && causes.edges().isEmpty()
        && !candidate.topic().targets().isEmpty()) {
      causes.latest().forEach(cause -> readTexts.add(candidate.topic().digest(cause)));
    }
    boolean staysRead =
        candidate.place().time().isBefore(state.seen().since())
            || (!isUnread && (causes.areAllAtHand() || candidate.isSettled()));
    if ((unreadOnly && staysRead) || wasOnEarlierPage(candidate)) {
      candidate.drop();
    }
  }

  /** A shard's row can lie far below the place at which its group was shown. */
  private boolean wasOnEarlierPage(Candidate group) {
    return after != null
        && !carried.contains(group)
        && sizes.mayBeSharded(group)
        && !isAbove(after, new Position(group.causes().newest(), group.origin().id()));
  }

  /** A group that a cursor could not carry stays at its row, where it is shown a little early. */
  private boolean hasRoomToCarry(Candidate group) {
    int bytes =
        queue.stream()
            .filter(each -> each.equals(group) || (isCarriedOn(each) && !each.isHidden()))
            .mapToInt(each -> CarriedGroups.bytesOf(each.place()))
            .sum();
    return unreadOnly || isCarriedOn(group) || bytes <= CarriedGroups.MOST_BYTES;
  }

  private boolean isCarriedOn(Candidate group) {
    return carried.contains(group) || !group.place().equals(group.origin());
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
      if (!next.place().time().equals(QueryStream.TOP.time())) {
        passed = next.place();
      }
      if (next.isHidden()) {
        hidden++;
      } else {
        shown.add(next);
      }
      stop = shown.size() == size || hidden >= BUDGET;
    }
    queue.subList(0, taken).clear();
    return stop || (!unreadOnly && passed != null && sizer.bytesRead() >= ReadLimits.PAGE_BYTES);
  }

  private boolean hasEnded() {
    return queue.stream().allMatch(Candidate::isHidden) && !streams.reach(null);
  }

  private static boolean isAbove(Position place, Position other) {
    return Position.NEWEST_FIRST.compare(place, other) < 0;
  }
}
