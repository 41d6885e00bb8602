package dev.hearth.internal.notification;

import dev.hearth.api.UserId;
import dev.hearth.internal.call.Call;
import dev.hearth.internal.paging.Merge;
import dev.hearth.internal.paging.QueryStream;
import dev.hearth.internal.paging.Row;
import dev.hearth.internal.table.Lenient;
import dev.hearth.spi.Document;
import dev.hearth.spi.Key;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The people of one notification, the latest first, as far as they have been read and checked. */
final class Causes {
  static final int SHOWN = 3;

  /** A group ends for a user who may see none of so many in a row. */
  private static final int MOST_READ = 500;

  private static final int MOST_AT_ONCE = 100;

  private final @Nullable UserId user;
  private final @Nullable Edges edges;
  private final List<QueryStream> streams;

  /** The first {@link #checked} are visible, and the rest may be. */
  private final List<Cause> kept = new ArrayList<>();

  /** When each row that has been read was last written. */
  private final List<Instant> versions = new ArrayList<>();

  private @Nullable Merge merge;

  /** How many of the latest are to be found. */
  private int places = SHOWN;

  private boolean hasLateLikes;
  private boolean lagsBehindCount;
  private int checked;
  private int read;
  private int asked;
  private boolean metOwn;
  private boolean complete;
  private Instant newest = Instant.MIN;

  private Causes(@Nullable UserId user, @Nullable Edges edges) {
    this.user = user;
    this.edges = edges;
    this.streams = edges == null ? List.of() : QueryStream.of(edges.queries());
    this.complete = edges == null;
  }

  static Causes none() {
    return new Causes(null, null);
  }

  static Causes single(UserId user, Cause cause) {
    Causes causes = new Causes(user, null);
    causes.read = 1;
    causes.add(cause);
    return causes;
  }

  static Causes group(UserId user, Edges edges) {
    return new Causes(user, edges);
  }

  Optional<Edges> edges() {
    return Optional.ofNullable(edges);
  }

  boolean isStarted() {
    return read > 0 || complete;
  }

  /** Whether all of the group has been read. */
  boolean isComplete() {
    return complete;
  }

  /** Whether no one else could take the place of one of the latest who turns out to be hidden. */
  boolean areAllAtHand() {
    return complete && kept.size() <= SHOWN;
  }

  /** All that have been read and are not known to be hidden. */
  List<Cause> atHand() {
    return List.copyOf(kept);
  }

  /** Whether someone may have arrived after people who acted later. */
  boolean hasLateLikes() {
    return hasLateLikes;
  }

  /** Looks for so many of the latest people from now on, up to {@link #SHOWN}. */
  void seek(int people) {
    places = people;
  }

  boolean needsRows() {
    return !complete && kept.size() < places && read < MOST_READ;
  }

  void ask(Call call) {
    int wanted = places - kept.size() + Math.max(0, read - kept.size() - 1);
    asked = Math.min(wanted, Math.min(MOST_AT_ONCE, MOST_READ - read));
    streams.forEach(stream -> stream.ask(call, asked, null));
    if (merge == null) {
      merge = new Merge(call, streams);
    }
  }

  /** Takes in the rows that were asked for, and returns whether there were any to wait for. */
  boolean collect(Visibility visibility) {
    if (asked == 0 || merge == null || edges == null) {
      return false;
    }
    Document base = visibility.get(edges.counter().base());

    hasLateLikes = OlderLikes.arrivedLateSince(base, Instant.MIN);
    lagsBehindCount |=
        base != null && !streams.stream().allMatch(stream -> stream.sawStoreAt(base.version()));
    List<Document> rows = merge.next(asked).stream().map(Row::document).toList();
    rows.forEach(row -> versions.add(row.version()));
    asked = 0;
    read += rows.size();
    Lenient.decodeAll(rows, edges.decode()).forEach(this::add);
    complete = merge.isExhausted();
    completeBy(base);
    return true;
  }

  /**
   * The count tells that nothing is left, where looking would take a read. It was read at another
   * time than the rows, so only those that it is certain to include are set against it.
   */
  void completeBy(@Nullable Document base) {
    long counted =
        base == null ? 0 : versions.stream().filter(at -> !at.isAfter(base.version())).count();
    complete |=
        edges != null
            && !lagsBehindCount
            && edges.counter().shardsOf(base) == 0
            && edges.counter().valueIn(base) <= counted;
  }

  /** Those to check next: enough to fill the places, and more where many have been hidden. */
  List<Cause> unchecked() {
    int wanted = checked < places ? places + read - kept.size() : 0;
    return List.copyOf(kept.subList(checked, Math.max(checked, Math.min(kept.size(), wanted))));
  }

  void check(Predicate<UserId> isVisible) {
    for (Cause cause : unchecked()) {
      if (isVisible.test(cause.actor())) {
        checked++;
      } else {
        kept.remove(checked);
      }
    }
  }

  List<Cause> latest() {
    return List.copyOf(kept.subList(0, Math.min(places, kept.size())));
  }

  /** When the latest of all acted, hidden or not. */
  Instant newest() {
    return newest;
  }

  /** The user's own edge, if it could be among those that have not been read. */
  Optional<Key> unreadOwn() {
    return complete || metOwn ? Optional.empty() : edges().flatMap(Edges::own);
  }

  /** How many there are, given a total that holds everyone but an unread edge of the user's own. */
  long count(LongSupplier total) {
    return complete ? kept.size() : kept.size() + Math.max(0, total.getAsLong() - read);
  }

  private void add(Cause cause) {
    if (cause.actor().equals(user)) {
      metOwn = true;
    } else {
      kept.add(cause);
      newest = Collections.max(List.of(newest, cause.arrivedAt()));
    }
  }
}
