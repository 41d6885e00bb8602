package dev.hearth.internal.access;

import dev.hearth.api.UserId;
import dev.hearth.internal.call.Chunks;
import dev.hearth.internal.table.Activity;
import dev.hearth.internal.table.Buckets;
import dev.hearth.internal.table.Expiry;
import dev.hearth.internal.table.FieldWriter;
import dev.hearth.internal.table.Ids;
import dev.hearth.internal.table.Table;
import dev.hearth.spi.Document;
import dev.hearth.spi.Index;
import dev.hearth.spi.Key;
import dev.hearth.spi.Query;
import dev.hearth.spi.Write;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Pair}s. A user is the low side of some and the high side of the rest, so each of their
 * lists is two queries.
 */
public final class PairTable extends Table {
  private static final String LOW = "low";
  private static final String HIGH = "high";
  private static final String FRIENDS_AT = "friendsAt";
  private static final String LOW_ADDRESS = "lowNotifies";
  private static final String HIGH_ADDRESS = "highNotifies";
  private static final String LOW_NOTIFIED_AT = "lowNotifiedAt";
  private static final String HIGH_NOTIFIED_AT = "highNotifiedAt";
  private static final List<String> EDGE_FIELDS =
      Arrays.stream(EdgeType.values())
          .flatMap(edge -> Stream.of(edge.field(true), edge.field(false)))
          .toList();

  private final Map<EdgeType, List<Index>> outgoing = new EnumMap<>(EdgeType.class);
  private final Map<EdgeType, List<Index>> incoming = new EnumMap<>(EdgeType.class);
  private final List<Index> friends = bucketed(FRIENDS_AT, FRIENDS_AT);
  private final Map<String, Index> byBothUsers = new HashMap<>();
  private final List<Index> byUser = List.of(declare(on(LOW)), declare(on(HIGH)));

  private final List<Index> nonces =
      List.of(
          declare(on(LOW_ADDRESS).oldestFirst(LOW_NOTIFIED_AT).summing(Activity.NONCE)),
          declare(on(HIGH_ADDRESS).oldestFirst(HIGH_NOTIFIED_AT).summing(Activity.NONCE)));

  public PairTable(String prefix) {
    super(prefix + "pairs");
    declare(Expiry.index(name()));
    // One call can start thousands of follows, but the other edges come one at a time.
    outgoing.put(
        EdgeType.FOLLOWS, bucketed(EdgeType.FOLLOWS.field(true), EdgeType.FOLLOWS.field(false)));
    for (EdgeType edge : List.of(EdgeType.BLOCKS, EdgeType.MUTES, EdgeType.APPROVED)) {
      outgoing.put(
          edge,
          List.of(
              declare(on(LOW).newestFirst(edge.field(true))),
              declare(on(HIGH).newestFirst(edge.field(false)))));
    }
    for (EdgeType edge : List.of(EdgeType.BLOCKS, EdgeType.MUTES)) {
      for (String field : List.of(edge.field(true), edge.field(false))) {
        byBothUsers.put(field, declare(on(LOW, HIGH).newestFirst(field)));
      }
    }
    for (EdgeType edge : List.of(EdgeType.FOLLOWS, EdgeType.REQUESTS, EdgeType.RECEIVES)) {
      incoming.put(edge, bucketed(edge.field(false), edge.field(true)));
    }
  }

  public Key key(UserId a, UserId b) {
    Pair pair = Pair.strangers(a, b);
    return keyOf(Ids.of(pair.low()) + ":" + Ids.of(pair.high()));
  }

  /** Whom the user follows, blocks, mutes or was approved by. */
  public List<Query> from(UserId user, EdgeType edge) {
    List<Index> sides = Objects.requireNonNull(outgoing.get(edge));
    return edge == EdgeType.FOLLOWS
        ? queries(sides, user.value(), Buckets.ALL)
        : queries(sides, user.value());
  }

  /** Who follows the user, asks to, or receives their posts. */
  public List<Query> to(UserId user, EdgeType edge) {
    return to(user, edge, Buckets.ALL);
  }

  public List<Query> to(UserId user, EdgeType edge, List<Long> buckets) {
    return queries(Objects.requireNonNull(incoming.get(edge)), user.value(), buckets);
  }

  public List<Query> friendsOf(UserId user) {
    return queries(friends, user.value(), Buckets.ALL);
  }

  /** For the sums of the user's {@link Activity} as the low side and as the high side. */
  public List<Query> noncesFor(UserId user) {
    return nonces.stream().map(side -> Activity.addressedTo(side, user)).toList();
  }

  /** Whether those sums take in what was done to the user at a time. Format 1 leaves them alone. */
  public boolean notifies(Document document, UserId user, Instant at) {
    String field = user.equals(decode(document).low()) ? LOW_NOTIFIED_AT : HIGH_NOTIFIED_AT;
    return document.fields().get(field) instanceof Instant notified && !notified.isBefore(at);
  }

  public List<Query> involving(UserId user) {
    return queries(byUser, user.value());
  }

  /** The user's pairs with up to 30 others, billed for those that exist. */
  public Query between(UserId user, List<UserId> others) {
    return all().among(others.stream().map(other -> key(user, other).id()).toList());
  }

  /**
   * The user's pairs with some others that hold a block either way, or the user's mute. Each of
   * these takes a query for every 30 others on either side, and other pairs are not billed.
   */
  public List<Query> blocksAndMutes(UserId user, Collection<UserId> others) {
    List<Query> queries = new ArrayList<>();
    for (boolean isLow : List.of(true, false)) {
      List<String> side =
          others.stream()
              .filter(other -> Pair.strangers(user, other).low().equals(user) == isLow)
              .map(UserId::value)
              .toList();
      List<String> fields =
          List.of(
              EdgeType.BLOCKS.field(true),
              EdgeType.BLOCKS.field(false),
              EdgeType.MUTES.field(isLow));
      for (List<String> chunk : Chunks.forQueries(side)) {
        for (String field : fields) {
          Index index = Objects.requireNonNull(byBothUsers.get(field));
          queries.add(
              isLow ? Query.of(index, user.value(), chunk) : Query.of(index, chunk, user.value()));
        }
      }
    }
    return queries;
  }

  public Pair decode(UserId a, UserId b, @Nullable Document document) {
    Pair strangers = Pair.strangers(a, b);
    if (document == null) {
      return strangers;
    }
    Map<String, Instant> times = new HashMap<>();
    for (String field : EDGE_FIELDS) {
      Object time = document.fields().get(field);
      if (time != null) {
        times.put(field, timeOf(time, document));
      }
    }
    // An older release ends a follow without removing the time of its admission.
    return new Pair(strangers.low(), strangers.high(), times, document.version())
        .without(a)
        .without(b);
  }

  public Pair decode(Document document) {
    return decode(Ids.userIn(document.key(), 0), Ids.userIn(document.key(), 1), document);
  }

  /** Whether the fields that queries use agree with the edges. */
  public boolean isListed(Pair pair, Document document) {
    Map<String, Object> fields = document.fields();
    return pair.low().value().equals(fields.get(LOW))
        && pair.high().value().equals(fields.get(HIGH))
        && Buckets.hasBucket(document)
        && Objects.equals(pair.friendsSince().orElse(null), fields.get(FRIENDS_AT))
        && pair.times().keySet().stream()
            .map(fields::get)
            .allMatch(time -> time instanceof Instant || time.equals(true));
  }

  /** Fails if the pair has changed since it was read. With no edge left, the document goes. */
  public Write save(Pair pair, String token) {
    Key key = key(pair.low(), pair.high());
    return pair.times().isEmpty()
        ? new Write.Delete(key, pair.version())
        : Expiry.revive(encode(pair, token)).save(key, pair.version());
  }

  /** Saves a pair with no edge left as a tombstone. */
  public Write tombstone(Pair pair, Instant until, String token) {
    return Expiry.tombstone(encode(pair, token), until)
        .update(key(pair.low(), pair.high()), pair.version());
  }

  private FieldWriter encode(Pair pair, String token) {
    FieldWriter fields =
        new FieldWriter()
            .set(LOW, pair.low().value())
            .set(HIGH, pair.high().value())
            .set(Buckets.FIELD, Buckets.of(key(pair.low(), pair.high())))
            .set(FRIENDS_AT, pair.friendsSince().orElse(null))
            .set(Activity.NONCE, Activity.nonce(token))
            .token(token);
    for (UserId user : List.of(pair.low(), pair.high())) {
      boolean isLow = user.equals(pair.low());
      Instant at = pair.notifiedAt(user).orElse(null);
      String address = Activity.address(user, key(pair.low(), pair.high()));
      fields.set(isLow ? LOW_NOTIFIED_AT : HIGH_NOTIFIED_AT, at);
      fields.set(isLow ? LOW_ADDRESS : HIGH_ADDRESS, at == null ? null : address);
    }
    for (String field : EDGE_FIELDS) {
      Instant time = pair.times().get(field);
      fields.set(field, Pair.AT_COMMIT.equals(time) ? (Object) true : time);
    }
    return fields;
  }

  /** True stands for the time of the last commit. A block with a damaged time is still a block. */
  private static Instant timeOf(Object stored, Document document) {
    if (stored instanceof Instant time) {
      return time;
    }
    return stored.equals(true) ? document.version() : Instant.EPOCH;
  }

  private List<Index> bucketed(String lowSideTime, String highSideTime) {
    return List.of(
        declare(on(LOW, Buckets.FIELD).newestFirst(lowSideTime)),
        declare(on(HIGH, Buckets.FIELD).newestFirst(highSideTime)));
  }

  private static List<Query> queries(List<Index> sides, Object... values) {
    return sides.stream().map(side -> Query.of(side, values)).toList();
  }
}
