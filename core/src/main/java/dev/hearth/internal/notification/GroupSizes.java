package dev.hearth.internal.notification;

import dev.hearth.api.LikeTarget;
import dev.hearth.api.Notification;
import dev.hearth.api.PostId;
import dev.hearth.internal.call.Call;
import dev.hearth.internal.call.Chunks;
import dev.hearth.internal.call.Pending;
import dev.hearth.internal.counter.CounterRead;
import dev.hearth.internal.counter.ShardedCounters;
import dev.hearth.internal.feature.Context;
import dev.hearth.internal.table.CounterRef;
import dev.hearth.spi.Document;
import dev.hearth.spi.Key;
import dev.hearth.spi.Query;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The numbers of people in groups that are too large to read. They come from the counters. */
final class GroupSizes {
  private final NotificationTables tables;
  private final Call call;
  private final Recipient recipient;
  private final Visibility visibility;
  private final ShardedCounters.Reader counters;
  private final Map<Candidate, Pending<Long>> totals = new HashMap<>();

  GroupSizes(
      Context context,
      NotificationTables tables,
      Call call,
      Recipient recipient,
      Visibility visibility) {
    this.tables = tables;
    this.call = call;
    this.recipient = recipient;
    this.visibility = visibility;
    this.counters = context.counters().reader(call, List.of());
  }

  /** Also true if the counter's base has not been read, as when the row was a shard. */
  boolean mayBeSharded(Candidate candidate) {
    return candidate
        .causes()
        .edges()
        .map(Edges::counter)
        .filter(
            counter ->
                visibility
                    .atHand(counter.base())
                    .map(base -> counter.shardsOf(base) > 0)
                    .orElse(true))
        .isPresent();
  }

  /** Starts the reads for those of the candidates that need any. */
  void askFor(List<Candidate> batch) {
    List<Candidate> large =
        batch.stream()
            .filter(each -> !each.causes().isComplete() && !totals.containsKey(each))
            .toList();
    Pending<List<Document>> own = call.documents(ownEdges(large));
    for (Candidate group : large) {
      Pending<Long> total = total(group.causes().edges().orElseThrow().counter());
      totals.put(
          group,
          () -> {
            Optional<Key> unread = group.causes().unreadOwn();
            return total.await()
                - own.await().stream()
                    .filter(edge -> unread.equals(Optional.of(edge.key())))
                    .count();
          });
    }
  }

  long of(Candidate candidate) {
    return candidate.causes().count(() -> Objects.requireNonNull(totals.get(candidate)).await());
  }

  private Pending<Long> total(CounterRef counter) {
    CounterRead read = new CounterRead(counter, visibility.get(counter.base()), call.now());
    return read.isSharded() ? counters.total(read) : Pending.of(counter.valueIn(read.base()));
  }

  /** The user's own likes and reposts, which the counters include. */
  private List<Query> ownEdges(List<Candidate> groups) {
    List<Query> queries = new ArrayList<>();
    for (List<LikeTarget> liked : targetsOf(groups, Notification.Type.LIKE)) {
      queries.add(tables.schema().marks().among(recipient.id(), liked));
    }
    for (List<LikeTarget> reposted : targetsOf(groups, Notification.Type.REPOST)) {
      List<PostId> posts = reposted.stream().map(PostId.class::cast).toList();
      queries.add(tables.reposts().among(tables.cipher().orElseThrow(), recipient.id(), posts));
    }
    return queries;
  }

  private static List<List<LikeTarget>> targetsOf(List<Candidate> groups, Notification.Type type) {
    return Chunks.forQueries(
        groups.stream()
            .filter(group -> group.topic().type() == type && group.causes().unreadOwn().isPresent())
            .map(group -> group.topic().targets().get(0))
            .toList());
  }
}
