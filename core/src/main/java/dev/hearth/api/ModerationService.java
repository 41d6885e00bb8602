package dev.hearth.api;

/**
 * Suspensions and takedowns, which can be undone, and users' reports.
 *
 * <p>Anyone with a profile may {@link #report}. Every other call throws a {@link
 * ForbiddenException} unless its actor is an admin, or a {@linkplain Viewer#moderator moderator}
 * who is neither suspended nor deleted. A moderator's call, or each batch of it, takes 1 read and 1
 * round trip more than its budget says. Users cannot delay a moderator with a stream of changes of
 * their own.
 */
public interface ModerationService {
  /**
   * Hides a user and all that they wrote from everyone but themselves and moderators. Their changes
   * then throw a {@link ForbiddenException}, except {@link UserService#delete(UserId)}, and they
   * can still export their data. The suspension outlasts the deletion of the account, and a deleted
   * account can be suspended.
   *
   * <p>Budget: 1 read, 1 write, 2 round trips; 1 more of each while the account is being deleted.
   *
   * @throws NotFoundException if the user has never saved a profile
   */
  Change suspend(Viewer actor, UserId user);

  /**
   * Lifts a suspension. Everything shows again, with its follows and likes. What was taken down
   * stays down.
   *
   * <p>Budget: as {@link #suspend}.
   *
   * @throws NotFoundException if the user has never saved a profile
   */
  Change reinstate(Viewer actor, UserId user);

  /**
   * Hides a post, with its comments and reposts, or a comment from everyone but its author and
   * moderators. They see that it {@linkplain PostView#isTakenDown was taken down}. A post also
   * leaves their home, latest and tag timelines. Its author can delete it, but not edit, repost or
   * quote it.
   *
   * <p>Budget: 2 reads, 2 writes, 2 round trips; for a comment 5 reads and 3 round trips.
   *
   * @throws NotFoundException if there is no such post or comment
   * @throws InvalidInputException if the target is outside content
   */
  Change takeDown(Viewer actor, LikeTarget target);

  /**
   * Undoes a takedown. The post or comment has the id, the place and the counts that it had.
   *
   * <p>Budget: as {@link #takeDown}, and a post is delivered to any inboxes again, which takes 1
   * more write and then the background work.
   *
   * @throws NotFoundException if there is no such post or comment
   * @throws ForbiddenException if the actor is its author
   * @throws InvalidInputException if the target is outside content
   */
  Change restore(Viewer actor, LikeTarget target);

  /**
   * Reports a post, a comment or a user, with a copy of what it says now. A user reports each
   * target once: a repeat changes nothing, even after the report was resolved. Having blocked the
   * author is no obstacle. The report goes when the account of its reporter or of the reported user
   * is deleted.
   *
   * <p>Budget: 4 reads for a user or 5 for a post, 1 write, 2 round trips; for a comment 8 reads
   * and 3 round trips. A quote takes 1 more read and round trip if the instance has yet to read the
   * key of reposts and quotes.
   *
   * @param reason up to 1,000 characters, not blank
   * @throws NotFoundException if the user has no profile, or can see no such target
   * @throws InvalidInputException if the target is the user, their own work or outside content
   */
  Change report(UserId user, ReportTarget target, String reason);

  /**
   * The open reports, oldest first, each with the present {@linkplain Report#status status} of its
   * target. A moderator is not shown the reports about themselves.
   *
   * <p>Budget: 3 reads for each item, or 4 for a comment; 1 for each 10 items, and 1 for each
   * suspended user whom they involve; 2 round trips. A target adds 1 read for each 1,000 of its
   * open reports.
   */
  CursorPage<Report> reports(Viewer actor, CursorRequest request);

  /**
   * The reports about a user and what they wrote, open and resolved, newest first.
   *
   * <p>Budget: as {@link #reports}.
   */
  CursorPage<Report> reportsAbout(Viewer actor, UserId user, CursorRequest request);

  /**
   * Resolves every open report of a target, and does nothing to the target itself. It works in
   * batches of 100, each with its own deadline, commit and event, and a repeat does what is left. A
   * moderator cannot resolve the reports about themselves.
   *
   * <p>Budget: 1 read and 1 write for each report, and 2 round trips for each batch. If the last
   * batch is full, or there is none, that takes 1 more read and round trip.
   *
   * @throws InvalidInputException if the target is outside content
   */
  Change resolve(Viewer actor, ReportTarget target);
}
