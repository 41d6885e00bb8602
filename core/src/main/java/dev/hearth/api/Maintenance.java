package dev.hearth.api;

import java.time.Duration;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Operations for the host, not for users: background work, audits, imports and checks of the
 * deployment.
 */
public interface Maintenance {
  /**
   * Runs jobs, and delivers events to this instance's subscribers. It works on the calling thread
   * until none is due or the budget is spent. Any number of instances may do so at once. Once the
   * budget has run out, it takes up no more jobs and gives back those that it holds. A job that it
   * has taken up gets one step in any case, so a budget of zero takes one step of the jobs that are
   * due first. It also waits for a subscriber's call that it has begun, so each subscriber that
   * hangs can take it one time-out past the budget.
   */
  PendingWork runPending(Duration budget);

  /**
   * Makes every instance read a profile again, after it was changed outside Hearth, such as in the
   * console. What follows from its privacy is brought into line too.
   *
   * <p>Budget: 1 read, 2 writes, 2 round trips, and then the background work.
   *
   * @throws NotFoundException if there is no such account
   */
  void invalidate(UserId user);

  /**
   * Makes every instance read a post again, after it was changed outside Hearth, such as in the
   * console. A change that the security rules allow needs no such call.
   *
   * <p>Budget: 1 read, 1 write, 2 round trips.
   *
   * @throws NotFoundException if there is no such post
   */
  void invalidate(PostId post);

  /**
   * Makes parked jobs and events due again, and returns how many there were. Events of one commit
   * that were parked together count as one.
   */
  long retryParked();

  /**
   * The parked events of every subscriber, those parked longest first. They are read as the stream
   * is consumed.
   *
   * <p>Budget: at most 1 read for each event, and at least 1.
   */
  Stream<ParkedEvent> parkedEvents();

  /**
   * Discards the events that a subscriber is still owed, parked ones included. Call it once no
   * instance has the subscriber any more, and the deletions that were under way have ended.
   *
   * <p>Budget: 2 reads for each event that waits for any subscriber, 1 delete for each discarded.
   *
   * @throws InvalidInputException if this instance has the subscriber
   * @throws UnavailableException also if other instances keep storing events for it
   */
  Change retireSubscriber(String name);

  /**
   * Reports on the migration of data that an earlier release stored. Background work starts and
   * runs the migration by itself, and every call gives right answers before it has ended.
   *
   * <p>Budget: 1 read for each collection and for each 1,000 documents that remain, 1 round trip.
   */
  MigrationProgress migration();

  /** As {@link #audit(Consumer)}, with no progress reports. */
  AuditReport audit();

  /**
   * Reads every document, recomputes each counter and derived list from the edges, and looks for
   * orphans. It writes nothing, runs in bounded memory, and is safe under traffic: a difference
   * counts only if it holds still, and what a pending job will remove is no orphan.
   *
   * <p>Budget: about 6 reads for each stored document.
   */
  AuditReport audit(Consumer<AuditReport.Progress> progress);

  /** As {@link #repair(Consumer)}, with no progress reports. */
  AuditReport repair();

  /**
   * Audits, and mends each fault that can be mended without guessing. It is safe under traffic.
   * Malformed posts and profiles are reported and left as they are.
   *
   * @return what was found, and whether each fault was mended
   */
  AuditReport repair(Consumer<AuditReport.Progress> progress);

  /** As {@link #importRows(Stream, ImportListener)}, with no listener. */
  ImportReport importRows(Stream<? extends ImportRow> rows);

  /**
   * Imports existing data, in bounded memory. A row must come after the users and the post that it
   * refers to. A row that is stored already is left as it is, except that the stricter privacy
   * setting wins. An optional value that cannot be used is left out and reported. A row that cannot
   * go in is rejected with its reason while the rest do.
   *
   * <p>Counts and home timelines take the new rows in at the end, when each affected count is set
   * from its edges. If the import stops early, run it again from the start, or {@link #repair()}.
   *
   * <p>Budget: 1 write for each row and each handle, 1 for each liked target, and up to 3 for each
   * user who has posts or follows. Making an existing account private also queues a job.
   *
   * @throws UnavailableException also if a count is too busy to be set, once the others have been
   */
  ImportReport importRows(Stream<? extends ImportRow> rows, ImportListener listener);

  /**
   * Shards the like count of a target for which a crowd is expected, so that the crowd's first
   * calls need not wait until Hearth notices it. From then on the count costs 1 more read wherever
   * it is shown or changed. It is never unsharded.
   *
   * <p>Budget: 2 reads, 481 writes, 2 round trips. A repeat writes nothing.
   *
   * @throws NotFoundException if there is no such post
   * @throws ConflictException if the content is being deleted
   */
  Change shardLikes(LikeTarget target);

  /**
   * As {@link #shardLikes}, for a user's follower count.
   *
   * <p>Budget: 3 reads, 481 writes, 2 round trips.
   *
   * @throws NotFoundException if there is no such user
   */
  Change shardFollowers(UserId user);

  /**
   * Tries each shape of query that Hearth makes, so that a missing index shows at deploy time.
   *
   * <p>Budget: 1 read for each index, and 1 round trip for each 64.
   *
   * @throws ConfigurationException naming every index that is missing or still being built
   */
  void checkIndexes();
}
