package dev.hearth.internal.notification;

import dev.hearth.api.NotificationService;
import dev.hearth.api.UserId;
import dev.hearth.internal.call.Call;
import dev.hearth.internal.call.Found;
import dev.hearth.internal.call.Pending;
import dev.hearth.internal.feature.Context;
import dev.hearth.spi.Document;
import dev.hearth.spi.Key;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;

/**
 * Counts what is unread. While a user's {@link ActivitySums} equal one at which nothing was, no
 * notification is read. Such a sum is stored with each mark, and remembered after each count.
 */
final class Badges {
  private final Context context;
  private final NotificationTables tables;
  private final ActivitySums sums;
  private final QuietSums quietSums = new QuietSums();

  Badges(Context context, NotificationTables tables) {
    this.context = context;
    this.tables = tables;
    this.sums = new ActivitySums(tables);
  }

  int count(Call call, UserId user) {
    Key stateKey = tables.states().key(user);
    List<Key> first = new ArrayList<>(tables.schema().ciphers().unread());
    first.add(stateKey);
    Found found = call.get(first).await();
    Document stored = found.get(stateKey);
    // Who is hidden from the user does not depend on their own profile, so that is left unread.
    Recipient partial = Recipient.in(tables, user, found);
    ReadState state = partial.state();

    Pending<Long> summing = sums.read(call, user, state.seen());
    OptionalLong remembered = quietSums.find(user, stored, new Visibility(context, call, partial));
    long sum = summing.await();
    if (state.quietSum().equals(OptionalLong.of(sum)) || remembered.equals(OptionalLong.of(sum))) {
      return 0;
    }

    quietSums.forget(user);
    SourceStreams streams = streams(call, user, state);
    List<Key> rest = new ArrayList<>(Recipient.keys(tables, user));
    rest.removeAll(first);
    Recipient recipient =
        Recipient.in(tables, user, call.get(rest).await().with(found.documents()));
    UnreadWatch watch = new UnreadWatch(tables, recipient);
    NotificationScan scan = scan(call, recipient, streams, watch);
    int unread = scan.take(NotificationService.MAX_UNREAD).size();
    if (unread == 0 && watch.rulesOutNews(call, scan.visibility())) {
      quietSums.remember(user, stored, sum, scan.visibility().hidden());
    }
    return unread;
  }

  /**
   * The state after a mark. It has the sum if a scan that follows the sum finds nothing new. Hidden
   * causes and types that are off count here, since they could come to light with no change to the
   * sum. For the same reason the mark names the hidden texts that it covers: a like or a
   * restoration changes their versions, which would make them new.
   */
  ReadState marked(Call call, Recipient recipient, SeenMark page) {
    SeenMark earlier = recipient.state().seen();
    SeenMark seen = earlier.advancedTo(page);
    long sum = sums.read(call, recipient.id(), seen).await();
    Recipient marking = recipient.with(new ReadState(seen, OptionalLong.empty(), Set.of()));
    UnreadWatch watch = new UnreadWatch(tables, marking);
    scan(call, marking, streams(call, marking.id(), marking.state()).withoutSkipping(), watch)
        .take(NotificationService.MAX_UNREAD);
    SeenMark whole = earlier.covering(watch.readTexts()).advancedTo(page);
    boolean isQuiet = !watch.metNewCause() && whole.shown().containsAll(watch.readTexts());
    return new ReadState(
        whole, isQuiet ? OptionalLong.of(sum) : OptionalLong.empty(), recipient.state().off());
  }

  private SourceStreams streams(Call call, UserId user, ReadState state) {
    return new SourceStreams(tables, call, user, state, null, null, NotificationService.MAX_UNREAD);
  }

  private NotificationScan scan(
      Call call, Recipient recipient, SourceStreams streams, UnreadWatch watch) {
    return new NotificationScan(context, tables, call, recipient, streams, null).unreadOnly(watch);
  }
}
