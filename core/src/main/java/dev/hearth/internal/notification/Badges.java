package dev.hearth.internal.notification;

import dev.hearth.api.NotificationService;
import dev.hearth.api.UserId;
import dev.hearth.internal.call.Call;
import dev.hearth.internal.call.Found;
import dev.hearth.internal.call.Pending;
import dev.hearth.internal.feature.Context;
import dev.hearth.spi.Document;
import dev.hearth.spi.Key;
import dev.hearth.spi.Position;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Counts what is unread. While a user's {@link ActivitySums} equal one at which nothing was, no
 * notification is read. Such a sum is stored with each mark, and remembered after each count.
 */
final class Badges {
  /** A mark names about this many recent notifications, and covers older ones by their time. */
  private static final int MOST_NAMED = 200;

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
    Recipient recipient = recipient(call, user, found);
    UnreadWatch watch = new UnreadWatch(tables, recipient);
    NotificationScan scan = scan(call, recipient, streams, watch);
    int unread = scan.take(NotificationService.MAX_UNREAD).size();
    if (unread == 0 && watch.rulesOutNews(call, scan.visibility())) {
      quietSums.remember(user, stored, sum, scan.visibility().hidden());
    }
    return unread;
  }

  /**
   * The user's state after a mark. If there are too many notifications to name, it starts again
   * with a mark that reaches less far back.
   */
  ReadState marked(Call call, Recipient before, PageMark page) {
    Marking first = mark(call, before, page, MOST_NAMED);
    Position stop = first.stoppedAt();
    if (stop == null) {
      return first.state();
    }
    // What came after the page is not named, so it is no reason to cover more by time.
    PageMark shorter = stop.time().isAfter(page.began()) ? page : page.endingAt(stop);
    return mark(call, before, shorter, NotificationScan.BUDGET).state();
  }

  /** A state, and the place at which the scan for it ran out of its budget, if it did. */
  private record Marking(ReadState state, @Nullable Position stoppedAt) {}

  /**
   * The state has the sum if a scan that follows the sum finds nothing new. Hidden causes and types
   * that are off count here, since they could come to light with no change to the sum. For the same
   * reason the mark names the hidden causes that it covers: a like, a restoration or an unmuting
   * changes their versions, which would make them new.
   */
  private Marking mark(Call call, Recipient before, PageMark page, int budget) {
    UserId user = before.id();
    ReadState earlier = before.state();
    ReadState marking =
        new ReadState(earlier.seen().advancedTo(page.seen()), OptionalLong.empty(), Set.of());
    long sum = sums.read(call, user, marking.seen()).await();

    SourceStreams streams = streams(call, user, marking).withoutSkipping();
    Recipient recipient = recipient(call, user, before.read()).with(marking);
    UnreadWatch watch = new UnreadWatch(tables, recipient);
    NotificationScan scan = scan(call, recipient, streams, watch).passingAtMost(budget);
    scan.take(NotificationService.MAX_UNREAD);

    SeenMark whole = earlier.seen().covering(watch.readSingles()).advancedTo(page.seen());
    boolean isQuiet =
        scan.resume() == null
            && !watch.metNewCause()
            && whole.shown().containsAll(watch.readSingles());
    return new Marking(
        new ReadState(whole, isQuiet ? OptionalLong.of(sum) : OptionalLong.empty(), earlier.off()),
        scan.isOutOfBudget() ? scan.resume() : null);
  }

  /**
   * The profile and the counts decide which sources a scan reads. They are read after the sum, or
   * the scan could miss a first follower whom the sum includes.
   */
  private Recipient recipient(Call call, UserId user, Found beforeSum) {
    List<Key> keys = Recipient.accountKeys(tables, user);
    Map<Key, Document> others = new HashMap<>(beforeSum.documents());
    keys.forEach(others::remove);
    return Recipient.in(tables, user, call.get(keys).await().with(others));
  }

  private SourceStreams streams(Call call, UserId user, ReadState state) {
    return new SourceStreams(
        tables, call, user, state, PageCursor.FIRST, NotificationService.MAX_UNREAD);
  }

  private NotificationScan scan(
      Call call, Recipient recipient, SourceStreams streams, UnreadWatch watch) {
    return new NotificationScan(context, tables, call, recipient, streams, null).unreadOnly(watch);
  }
}
