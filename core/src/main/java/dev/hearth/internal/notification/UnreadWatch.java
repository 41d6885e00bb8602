package dev.hearth.internal.notification;

import dev.hearth.internal.access.EdgeType;
import dev.hearth.internal.call.Call;
import dev.hearth.internal.call.Pending;
import dev.hearth.internal.paging.QueryStream;
import dev.hearth.internal.table.Lenient;
import dev.hearth.spi.Document;
import dev.hearth.spi.Position;
import dev.hearth.spi.Query;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Watches a scan for unread notifications. It tells the scan which candidates are read, and
 * afterwards whether any of those could still become unread.
 */
final class UnreadWatch {
  /** A group with more people since the mark is too busy to be worth ruling out. */
  private static final int MOST_RECENT = 100;

  private final NotificationTables tables;
  private final Recipient recipient;
  private final SeenMark seen;

  private final Set<Candidate> met = new LinkedHashSet<>();
  private final Set<Long> readSingles = new LinkedHashSet<>();
  private boolean metNewCause;

  UnreadWatch(NotificationTables tables, Recipient recipient) {
    this.tables = tables;
    this.recipient = recipient;
    this.seen = recipient.state().seen();
  }

  /**
   * A group is unread if its latest person is new, so the next two are read only otherwise. Returns
   * whether they are now needed.
   */
  boolean needsMorePeople(Candidate candidate) {
    Causes causes = candidate.causes();
    if (!causes.isStarted()) {
      // What is from before the mark is as a rule read.
      causes.seek(candidate.origin().time().isAfter(seen.readAt()) ? 1 : Causes.SHOWN);
    } else if (!isNew(candidate, causes.latest())) {
      causes.seek(Causes.SHOWN);
    }
    return causes.needsRows();
  }

  /** Takes note of a candidate as it now stands, and returns whether it is certain to be read. */
  boolean staysRead(Candidate candidate) {
    Causes causes = candidate.causes();
    boolean isUnread = candidate.isUnread(seen);
    met.add(candidate);
    metNewCause |= isUnread;
    if (!isUnread && causes.edges().isEmpty()) {
      causes.latest().stream()
          .filter(Cause::announced)
          .forEach(cause -> readSingles.add(seen.digestOf(candidate.topic(), cause)));
    }
    return candidate.place().time().isBefore(seen.since())
        || (!isUnread && (causes.areAllAtHand() || candidate.isSettled()));
  }

  /** Whether the scan has met anything new, even if the user may not see it now. */
  boolean metNewCause() {
    return metNewCause;
  }

  /** The digests of the ungrouped causes that it has found read, hidden or not. */
  Set<Long> readSingles() {
    return readSingles;
  }

  /**
   * Whether nothing can become unread while the user's {@link ActivitySums} stay the same, and what
   * is {@linkplain Visibility#hidden hidden} stays so. The scan must have ended with nothing
   * unread.
   */
  boolean rulesOutNews(Call call, Visibility visibility) {
    List<Candidate> open = met.stream().filter(each -> !each.isAboutSomethingHidden()).toList();
    if (recipient.profile() == null
        || !seen.shown().containsAll(readSingles)
        || open.stream().anyMatch(each -> isNew(each, each.causes().atHand()))) {
      return false;
    }
    // A new person below a group's latest three would move up if one of those left.
    List<Candidate> large = open.stream().filter(each -> !each.causes().isComplete()).toList();
    List<Pending<List<Document>>> recent =
        large.stream().map(group -> call.documents(sinceMark(edgesOf(group).queries()))).toList();
    Pending<List<Document>> requests = call.documents(sinceMark(unlistedRequests()));
    return IntStream.range(0, large.size())
            .noneMatch(i -> mayHoldNews(large.get(i), recent.get(i).await(), visibility))
        && requests.await().isEmpty();
  }

  private boolean mayHoldNews(Candidate group, List<Document> recent, Visibility visibility) {
    Edges edges = edgesOf(group);
    List<Cause> causes =
        Lenient.decodeAll(recent, edges.decode()).stream()
            .filter(cause -> !cause.actor().equals(recipient.id()))
            .filter(
                cause ->
                    !visibility
                        .hidden()
                        .actors()
                        .contains(new Hidden.Actor(group.topic().type(), cause.actor())))
            .toList();
    return recent.size() >= MOST_RECENT
        || isNew(group, causes)
        || OlderLikes.arrivedLateSince(visibility.get(edges.counter().base()), seen.since());
  }

  /** Requests outlast an account's privacy for a moment, and are listed again if it comes back. */
  private List<Query> unlistedRequests() {
    return recipient.isPrivate()
        ? List.of()
        : tables.schema().pairs().to(recipient.id(), EdgeType.REQUESTS);
  }

  private List<Query> sinceMark(List<Query> queries) {
    return queries.stream()
        .map(
            query ->
                query
                    .after(QueryStream.TOP)
                    .through(Position.past(seen.since()))
                    .limit(MOST_RECENT))
        .toList();
  }

  private boolean isNew(Candidate candidate, List<Cause> causes) {
    return causes.stream().anyMatch(cause -> seen.isNew(candidate.topic(), cause));
  }

  private static Edges edgesOf(Candidate group) {
    return group.causes().edges().orElseThrow();
  }
}
