package dev.hearth.internal.notification;

import dev.hearth.api.UserId;
import dev.hearth.internal.call.Call;
import dev.hearth.internal.call.Pending;
import dev.hearth.internal.cipher.IdCipher;
import dev.hearth.spi.Aggregate;
import dev.hearth.spi.Position;
import dev.hearth.spi.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Tells in five reads whether anything has happened to a user. See {@link Activity}. */
record ActivitySums(NotificationTables tables) {
  /** The sum over everything that could be new to a mark. */
  Pending<Long> read(Call call, UserId user, SeenMark seen) {
    Optional<IdCipher> cipher = tables.cipher();
    List<Query> queries = new ArrayList<>(tables.schema().pairs().noncesFor(user));
    queries.add(tables.posts().activity().sumFor(user));
    // Mentions are stored among the comments, so this covers them too.
    queries.add(tables.comments().activity().sumFor(user));
    cipher.ifPresent(known -> queries.add(tables.posts().quoteNonces(known, user)));

    // A write that was in flight may have replaced a counter's time with its own, earlier one.
    Position from = Position.past(seen.since().minus(Call.SETTLE));
    List<Pending<Aggregate>> sums =
        queries.stream()
            .map(query -> seen.since().isAfter(SeenMark.NEVER.since()) ? query.after(from) : query)
            .map(call::aggregate)
            .toList();
    // A call without the key cannot see a first repost that lands meanwhile, although its sum may
    // include it. So such a sum must not match once there is a key, unless it is zero.
    long sign = cipher.isPresent() ? 1 : -1;
    return Pending.all(sums).map(all -> sign * all.stream().mapToLong(Aggregate::sum).sum());
  }
}
