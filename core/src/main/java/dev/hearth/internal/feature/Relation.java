package dev.hearth.internal.feature;

import dev.hearth.api.ExportItem;
import dev.hearth.api.LikeTarget;
import dev.hearth.api.UserId;
import dev.hearth.internal.audit.CounterCheck;
import dev.hearth.internal.audit.DocumentCheck;
import dev.hearth.internal.call.Call;
import dev.hearth.internal.call.Chunks;
import dev.hearth.internal.call.CommitSizer;
import dev.hearth.internal.call.Found;
import dev.hearth.internal.commit.Event;
import dev.hearth.internal.counter.CounterRead;
import dev.hearth.internal.job.Sweep;
import dev.hearth.internal.table.CounterRef;
import dev.hearth.internal.table.Lenient;
import dev.hearth.internal.table.ReactionCounts;
import dev.hearth.internal.table.Table;
import dev.hearth.internal.table.Writes;
import dev.hearth.internal.targets.TargetTypes;
import dev.hearth.spi.Document;
import dev.hearth.spi.Query;
import dev.hearth.spi.Write;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * Documents that each lead from a user to a target, such as likes. From this one description they
 * are erased with the user and with the target, exported, counted and recounted.
 *
 * @param name stored in checkpoints, so it must never change
 * @param target the target of a document; throws if the document is malformed
 * @param counter the counter of a target that counts these, if there is one
 * @param removal the event for a document that goes with its user or its target, given the target's
 *     author if that is known
 */
public record Relation(
    String name,
    Table table,
    Function<UserId, Query> ownedBy,
    Function<LikeTarget, Query> pointingAt,
    Function<Document, LikeTarget> target,
    Function<LikeTarget, Optional<CounterRef>> counter,
    BiFunction<Document, Optional<UserId>, Event> removal,
    ExportItem.Kind exportKind,
    Function<Document, Map<String, Object>> export) {
  Sweep<UserId> userSweep(TargetTypes types) {
    return new Sweep<>(
        name,
        ownedBy,
        Sweep.BATCH_SIZE / 2,
        (call, user, documents) -> uncountSome(call, types, documents));
  }

  /** The target's counters go with it, so none needs correcting. */
  Sweep<LikeTarget> targetSweep(TargetTypes types) {
    return Sweep.removing(
        name,
        pointingAt,
        document -> removal.apply(document, types.author(target.apply(document))));
  }

  DocumentCheck countCheck(LikeTarget of) {
    return counter
        .apply(of)
        .map(count -> CounterCheck.of(count, List.of(pointingAt.apply(of))))
        .orElse(DocumentCheck.FINE);
  }

  /** A target with a document of its own can be large, so such are read a few at a time. */
  private Sweep.Handled uncountSome(Call call, TargetTypes types, List<Document> documents) {
    boolean large =
        counters(documents).keySet().stream().anyMatch(of -> types.of(of).needsDocument());
    Found bases = new Found(Map.of(), Instant.EPOCH);
    int count = 0;
    long bytes = 0;
    for (List<Document> part :
        Chunks.of(documents, large ? Sweep.LARGE_READ_SIZE : documents.size())) {
      Found more =
          call.get(counters(part).values().stream().map(CounterRef::base).toList()).await();
      bases = more.with(bases.documents());
      count += part.size();
      bytes += more.documents().values().stream().mapToLong(CommitSizer::bytes).sum();
      if (bytes >= Sweep.ENOUGH_BYTES) {
        break;
      }
    }
    List<Document> taken = documents.subList(0, count);
    return new Sweep.Handled(
        uncount(call, types, taken, bases), count, removals(types, taken, bases));
  }

  private List<Event> removals(TargetTypes types, List<Document> documents, Found targets) {
    return Lenient.decodeAll(
        documents,
        document -> {
          LikeTarget of = target.apply(document);
          return removal.apply(document, types.of(of).author(of, targets));
        });
  }

  private Map<LikeTarget, CounterRef> counters(List<Document> documents) {
    Map<LikeTarget, CounterRef> counters = new LinkedHashMap<>();
    Lenient.decodeAll(documents, target)
        .forEach(of -> counter.apply(of).ifPresent(count -> counters.put(of, count)));
    return counters;
  }

  private List<Write> uncount(Call call, TargetTypes types, List<Document> documents, Found bases) {
    List<Write> writes = new ArrayList<>(Writes.deletingUnchanged(documents));
    Map<LikeTarget, Optional<String>> reactions = new HashMap<>();
    for (Document edge : documents) {
      Lenient.decode(edge, target).ifPresent(of -> reactions.put(of, ReactionCounts.kindOf(edge)));
    }
    counters(documents)
        .forEach(
            (of, count) ->
                types
                    .of(of)
                    .subtractOne(call, CounterRead.in(bases, count))
                    .map(
                        write ->
                            new ReactionCounts(count)
                                .moving(
                                    write,
                                    bases.get(count.base()),
                                    reactions.getOrDefault(of, Optional.empty()),
                                    Optional.empty()))
                    .ifPresent(writes::add));
    return writes;
  }
}
