package dev.hearth.internal.notification;

import dev.hearth.api.UserId;
import dev.hearth.internal.access.EdgeType;
import dev.hearth.internal.access.PairTable;
import dev.hearth.internal.access.Profile;
import dev.hearth.internal.call.Call;
import dev.hearth.internal.cipher.IdCipher;
import dev.hearth.internal.paging.QueryStream;
import dev.hearth.internal.paging.Row;
import dev.hearth.internal.table.Activity;
import dev.hearth.spi.Position;
import dev.hearth.spi.Query;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BinaryOperator;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** The queries of a user's sources, and how far each has been read. */
final class SourceStreams {
  private static final int SAMPLE = 2;

  private record Stream(Source source, QueryStream rows) {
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
  private final @Nullable Position after;
  private final Instant floor;
  private final List<Stream> streams = new ArrayList<>();

  /**
   * Starts on the sources that anyone may have, so that they travel with the user's own documents.
   * Liked posts are as a rule the most, so they are asked for a whole page and the rest for a row.
   */
  SourceStreams(
      NotificationTables tables,
      Call call,
      UserId user,
      @Nullable Position after,
      Instant floor,
      int size) {
    this.tables = tables;
    this.call = call;
    this.user = user;
    this.after = after;
    this.floor = floor;
    add(Source.POST_LIKES, tables.posts().activity().targetsOf(user, Activity.Group.LIKES));
    add(Source.COMMENT_LIKES, tables.comments().activity().targetsOf(user, Activity.Group.LIKES));
    add(Source.COMMENTS, tables.comments().addressedTo(user));
    add(Source.MENTIONS, tables.mentions().of(user));
    tables.cipher().ifPresent(this::addEncrypted);
    streams.forEach(
        stream -> stream.rows.ask(call, stream.source == Source.POST_LIKES ? size + 1 : 1, null));
  }

  /** Adds the sources that this user can have, and leaves out those that they do not want. */
  void fitTo(Recipient recipient) {
    PairTable pairs = tables.schema().pairs();
    if (streams.stream().noneMatch(stream -> stream.source == Source.QUOTES)) {
      tables.cipher().ifPresent(this::addEncrypted);
    }
    Profile profile = recipient.profile();
    if (profile != null && profile.isPrivate()) {
      pairs.to(user, EdgeType.REQUESTS).forEach(side -> add(Source.REQUESTS, side));
    }
    if (recipient.following() > 0) {
      pairs.from(user, EdgeType.APPROVED).forEach(side -> add(Source.APPROVALS, side));
    }
    streams.removeIf(stream -> profile == null || !stream.source.isWanted(recipient.state()));
  }

  void collect(BiConsumer<Source, Row> rows) {
    streams.forEach(stream -> stream.rows.collect(row -> rows.accept(stream.source, row)));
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
    boolean leaderAsked = false;
    for (Stream stream : open) {
      int rows = Math.max(1, missing.applyAsInt(stream.frontier()));
      // One that has not been tried may be empty, so it does not count as the leader.
      if (sparing && !stream.source.isGrouped() && stream.rows.firstReadAt().isPresent()) {
        rows = leaderAsked ? Math.min(rows, SAMPLE) : rows;
        leaderAsked = true;
      }
      stream.rows.ask(call, rows, cut == null ? null : stream.source.local(cut));
    }
    return !open.isEmpty();
  }

  /** By the store's clock, the earliest of a time and those of the first reads. */
  Instant firstReadAt(Instant other) {
    return streams.stream()
        .flatMap(stream -> stream.rows.firstReadAt().stream())
        .reduce(other, BinaryOperator.minBy(Comparator.naturalOrder()));
  }

  private void addEncrypted(IdCipher cipher) {
    add(Source.REPOSTS, tables.posts().activity().targetsOf(user, Activity.Group.REPOSTS));
    add(Source.QUOTES, tables.posts().quoting(cipher, user));
  }

  private void add(Source source, Query query) {
    QueryStream rows =
        QueryStream.of(query)
            .after(after == null ? null : source.local(after))
            .through(Position.past(floor));
    streams.add(new Stream(source, rows));
  }
}
