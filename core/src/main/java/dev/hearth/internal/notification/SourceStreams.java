package dev.hearth.internal.notification;

import dev.hearth.api.UserId;
import dev.hearth.internal.access.EdgeType;
import dev.hearth.internal.access.PairTable;
import dev.hearth.internal.call.Call;
import dev.hearth.internal.cipher.IdCipher;
import dev.hearth.internal.paging.QueryStream;
import dev.hearth.internal.paging.ReadLimits;
import dev.hearth.internal.paging.Row;
import dev.hearth.internal.table.Activity;
import dev.hearth.spi.Position;
import dev.hearth.spi.Query;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BinaryOperator;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** The queries of a user's sources, and how far each has been read. */
final class SourceStreams {
  private static final int SAMPLE = 2;

  /**
   * One query of a source.
   *
   * @param changedAfter is given for rows above the cursor. All of those are read, and count only
   *     if their versions are later.
   * @param batch what its last request found
   */
  private record Stream(
      Source source, QueryStream rows, @Nullable Instant changedAfter, List<Row> batch) {
    Stream(Source source, QueryStream rows) {
      this(source, rows, null);
    }

    Stream(Source source, QueryStream rows, @Nullable Instant changedAfter) {
      this(source, rows, changedAfter, new ArrayList<>());
    }

    void ask(Call call, int count, @Nullable Position cut) {
      batch.clear();
      int most = changedAfter == null ? count : ReadLimits.ROWS_AT_ONCE;
      rows.ask(call, most, cut == null ? null : source.local(cut));
    }

    boolean counts(Row row) {
      return changedAfter == null || row.document().version().isAfter(changedAfter);
    }

    boolean reaches(@Nullable Position place) {
      return rows.reaches(place == null ? null : source.local(place));
    }

    boolean isLikelyEmpty() {
      return (source == Source.REQUESTS || source == Source.APPROVALS)
          && rows.firstReadAt().isEmpty();
    }

    Position frontier() {
      return source.place(rows.frontier().time(), rows.frontier().id());
    }
  }

  private final NotificationTables tables;
  private final Call call;
  private final UserId user;
  private final PageCursor start;
  private final Instant floor;
  private final List<Stream> streams = new ArrayList<>();
  private boolean hasEncrypted;
  private boolean skips = true;
  private @Nullable CommentRuns runs;

  /**
   * Starts on the sources that anyone may have, so that they travel with the user's own documents.
   * Liked posts are as a rule the most, so they are asked for a whole page and the rest for a row.
   *
   * @param state what it has seen and switched off is not read. A list gives {@link
   *     ReadState#INITIAL}.
   */
  SourceStreams(
      NotificationTables tables,
      Call call,
      UserId user,
      ReadState state,
      PageCursor start,
      int size) {
    this.tables = tables;
    this.call = call;
    this.user = user;
    this.start = start;
    this.floor = state.seen().since();
    add(Source.POST_LIKES, tables.posts().activity().targetsOf(user, Activity.Group.LIKES));
    add(Source.COMMENT_LIKES, tables.comments().activity().targetsOf(user, Activity.Group.LIKES));
    add(Source.COMMENTS, comments(state));
    add(Source.MENTIONS, tables.mentions().of(user));
    tables.cipher().ifPresent(this::addEncrypted);
    streams.removeIf(stream -> !stream.source.isWanted(state));
    streams.forEach(
        stream -> stream.ask(call, stream.source == Source.POST_LIKES ? size + 1 : 1, null));
  }

  /** Adds the sources that this user can have, and leaves out those that they do not want. */
  void fitTo(Recipient recipient) {
    PairTable pairs = tables.schema().pairs();
    if (!hasEncrypted) {
      tables.cipher().ifPresent(this::addEncrypted);
    }
    if (recipient.isPrivate()) {
      pairs.to(user, EdgeType.REQUESTS).forEach(side -> add(Source.REQUESTS, side));
    }
    if (recipient.following() > 0) {
      pairs.from(user, EdgeType.APPROVED).forEach(side -> add(Source.APPROVALS, side));
    }
    streams.removeIf(
        stream -> recipient.profile() == null || !stream.source.isWanted(recipient.state()));
    for (Stream stream : open(Source.COMMENTS)) {
      stream.rows.narrowedTo(comments(recipient.state()));
      runs = skips ? new CommentRuns(tables, call, recipient, floor) : null;
    }
  }

  void collect(BiConsumer<Source, Row> rows) {
    for (Stream stream : streams) {
      stream.rows.collect(
          row -> {
            if (stream.counts(row)) {
              stream.batch.add(row);
              rows.accept(stream.source, row);
            }
          });
    }
  }

  /** Makes it hand over hidden comments too. */
  SourceStreams withoutSkipping() {
    skips = false;
    return this;
  }

  /**
   * If the last comments that it read are part of a hidden run, asks for what lies beyond the run.
   * Returns whether it did.
   */
  boolean skipHiddenComments(@Nullable Position cut, Hidden hidden, int wanted) {
    List<Stream> open = open(Source.COMMENTS);
    if (runs == null
        || open.size() != 1
        || !open.get(0).reaches(cut)
        || open.get(0).batch.isEmpty()) {
      return false;
    }
    Optional<List<QueryStream>> route = runs.after(open.get(0).batch, hidden, wanted);
    route.ifPresent(
        rest -> {
          QueryStream skipped = open.get(0).rows;
          skipped.through(skipped.frontier());
          rest.forEach(rows -> streams.add(new Stream(Source.COMMENTS, rows)));
        });
    return route.isPresent();
  }

  /** Whether there may be unread rows above a place, or anywhere if there is none. */
  boolean reach(@Nullable Position place) {
    return streams.stream().anyMatch(stream -> stream.reaches(place));
  }

  /** The same, leaving out requests and approvals that have not been tried: most have none. */
  boolean likelyReach(Position place) {
    return streams.stream().anyMatch(stream -> !stream.isLikelyEmpty() && stream.reaches(place));
  }

  /**
   * Asks each source that may hold more above the cut, and returns whether there was any.
   *
   * @param missing how many rows a source could still add below its frontier
   * @param sparing whether only the source that is furthest ahead gets all of that. Groups always
   *     do, since their people take a further round trip.
   */
  boolean ask(@Nullable Position cut, ToIntFunction<Position> missing, boolean sparing) {
    List<Stream> open =
        streams.stream()
            .filter(stream -> stream.reaches(cut))
            .sorted(Comparator.comparing(Stream::frontier, Position.NEWEST_FIRST))
            .toList();
    Instant lead = null;
    for (Stream stream : open) {
      int rows = Math.max(1, missing.applyAsInt(stream.frontier()));
      // One that has not been tried may be empty, so it does not count as the leader.
      if (sparing && !stream.source.isGrouped() && stream.rows.firstReadAt().isPresent()) {
        // A reply and its mention have one time, and so lead together.
        lead = lead == null ? stream.frontier().time() : lead;
        rows = stream.frontier().time().equals(lead) ? rows : Math.min(rows, SAMPLE);
      }
      stream.ask(call, rows, cut);
    }
    return !open.isEmpty();
  }

  /** By the store's clock, the earliest of a time and those of the first reads. */
  Instant firstReadAt(Instant other) {
    return streams.stream()
        .flatMap(stream -> stream.rows.firstReadAt().stream())
        .reduce(other, BinaryOperator.minBy(Comparator.naturalOrder()));
  }

  private List<Stream> open(Source source) {
    return streams.stream()
        .filter(stream -> stream.source == source && stream.reaches(null))
        .toList();
  }

  private Query comments(ReadState state) {
    return tables.comments().addressed().to(user, state.commentKinds());
  }

  private void addEncrypted(IdCipher cipher) {
    hasEncrypted = true;
    add(Source.REPOSTS, tables.posts().activity().targetsOf(user, Activity.Group.REPOSTS));
    add(Source.QUOTES, tables.posts().quoting(cipher, user));
  }

  private void add(Source source, Query query) {
    Position after = start.after();
    Position local = after == null ? null : source.local(after);
    streams.add(
        new Stream(source, QueryStream.of(query).after(local).through(Position.past(floor))));
    if (after == null || !source.isGrouped()) {
      return;
    }
    // A like that is hidden or undone raises a row, perhaps past the cursor, and not its group.
    Instant since =
        Collections.max(List.of(start.began(), after.time().plus(1, ChronoUnit.MICROS)));
    streams.add(
        new Stream(source, QueryStream.of(query).through(Position.past(since)), start.readAt()));

    Span span = start.carried().rest();
    if (span != null) {
      QueryStream rows =
          QueryStream.of(query)
              .after(Position.past(span.newest().plus(1, ChronoUnit.MICROS)))
              .through(Position.past(span.oldest()))
              .through(local);
      streams.add(new Stream(source, rows, Instant.MIN));
    }
  }
}
