package dev.hearth.api;

import java.util.Set;

/**
 * A user's notifications. They are worked out from likes, comments and follows as they are read, so
 * one whose cause is undone, deleted, blocked or muted is gone on the next read.
 *
 * <p>An instance takes 1 more read the first time that it needs the key of reposts and quotes.
 */
public interface NotificationService {
  /** The most that {@link #unreadCount} returns. */
  int MAX_UNREAD = 100;

  /**
   * The user's notifications, the latest activity first. A group that moves up during paging is
   * found by reading the first page again. The first page has the head cursor for {@link
   * #markSeen}.
   *
   * <p>Budget: 4 reads for each group, 1 more if it is about a comment and 1 more if its count is
   * sharded; 1 for each profile that is not cached; 30 for the rest; 4 round trips. A page of 20
   * liked posts with 40 such people thus takes 150 reads, however many likes a post has. Hidden
   * people, undone causes and the user's own likes take more, and a cached profile that has changed
   * takes 1 more round trip. A later page also takes up to 3 reads for each group above it that was
   * liked since the page before, and 1 for each that is sharded and was liked lately.
   */
  CursorPage<Notification> list(UserId user, CursorRequest request);

  /**
   * How many notifications {@link #list} shows as unread, up to {@link #MAX_UNREAD}.
   *
   * <p>Budget: with nothing new, 6 reads and 2 round trips. Otherwise 6 reads and 3 round trips
   * more than a page of the unread ones. A change that is no news, as when the user follows back or
   * a muted person likes their post, costs about that much once on each instance. While something
   * new is hidden, each later call takes 2 more reads to learn that it still is, and up to 2 for
   * each further person or post. While something is unread, each call reads the new hidden ones
   * too. Each 1,000 follows, mentions or quotes since the user last looked take 1 more read.
   */
  int unreadCount(UserId user);

  /**
   * Marks the whole list as read, later pages included, as it stood when a first page was read.
   * What has arrived since then stays unread, except a commit that was in flight and whose place is
   * below that page or below 200 others. A cursor that is older than an earlier one changes
   * nothing. Someone who was on that page and does the same thing again does not make it unread.
   *
   * <p>Budget: 1 write, and 6 reads and 3 round trips more than a page of the notifications, hidden
   * ones included, from three minutes before the cursor on. However many there are, it passes over
   * about 2,200 at most.
   *
   * @param headCursor of a first page of the user's {@link #list}
   * @throws NotFoundException if the user has no profile
   * @throws ForbiddenException if the user is suspended
   */
  Change markSeen(UserId user, String headCursor);

  /**
   * Switches a type on or off. One that is off is neither listed nor counted, and switching it on
   * brings back what happened meanwhile.
   *
   * <p>Budget: 2 reads, 1 write, 2 round trips.
   *
   * @throws NotFoundException if the user has no profile
   * @throws ForbiddenException if the user is suspended
   */
  Change setEnabled(UserId user, Notification.Type type, boolean enabled);

  /**
   * The types that are on, which at first is all of them.
   *
   * <p>Budget: 2 reads, 1 round trip.
   */
  Set<Notification.Type> enabledTypes(UserId user);
}
