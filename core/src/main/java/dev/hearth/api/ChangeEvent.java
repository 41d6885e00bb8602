package dev.hearth.api;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A committed change. It holds ids and no text, apart from image URLs, which {@link #toString()}
 * leaves out.
 *
 * @param id unique to this change, and the same for every listener, subscriber and delivery
 * @param user whom it concerns: the other user, the author of the target, or the account itself
 * @param target the post, comment or content that it concerns
 * @param at the time that the change stored, such as a post's {@link Post#createdAt()}
 * @param freedImageUrls the images that a deletion or an edit took off a post or a profile. Others
 *     may still show the same URLs.
 * @param reaction the new kind, as configured, for {@link Type#LIKED} and {@link
 *     Type#REACTION_CHANGED}
 */
public record ChangeEvent(
    String id,
    Type type,
    Viewer actor,
    Optional<UserId> user,
    Optional<LikeTarget> target,
    Instant at,
    List<String> freedImageUrls,
    Optional<String> reaction) {
  @Override
  public String toString() {
    return "ChangeEvent[id=%s, type=%s, actor=%s, user=%s, target=%s, at=%s, freedImages=%d]"
        .formatted(id, type, actor, user, target, at, freedImageUrls.size());
  }

  /** What happened. Later releases may add more. */
  public enum Type {
    USER_SAVED,
    PRIVATE_PROFILE_SAVED,
    PRIVACY_CHANGED,
    USER_DELETED,
    PUBLISHED,
    POST_EDITED,
    POST_DELETED,
    /** The target is a post or a comment that mentioned the user, whose account was deleted. */
    MENTION_REMOVED,
    /** The target is the original, and the user is its author. */
    REPOSTED,
    REPOST_UNDONE,
    CONTENT_DELETED,
    /** A first reaction of any kind. */
    LIKED,
    /** Another kind has replaced the user's reaction. */
    REACTION_CHANGED,
    UNLIKED,
    BOOKMARKED,
    BOOKMARK_REMOVED,
    FOLLOWED,
    /** Also when {@link FollowService#unfollow} withdraws a request. */
    UNFOLLOWED,
    FOLLOW_REQUESTED,
    REQUEST_CANCELLED,
    REQUEST_APPROVED,
    REQUEST_REJECTED,
    FOLLOWER_REMOVED,
    /** Only subscribers get further events for the follows and requests that a block ends. */
    BLOCKED,
    UNBLOCKED,
    MUTED,
    UNMUTED,
    /** The target is the new comment. The user wrote its parent, or else the post that it is on. */
    COMMENTED,
    COMMENT_EDITED,
    COMMENT_DELETED,
    COMMENT_POLICY_CHANGED,
    USER_SUSPENDED,
    USER_REINSTATED,
    /** The target is a post or a comment, and the user is its author. */
    TAKEN_DOWN,
    RESTORED,
    /**
     * The actor is the reporter, whom the reported must never learn of. It has a target or, if a
     * user was reported, a user.
     */
    REPORTED,
    /**
     * A report has gone with the account of its reporter or of the reported user. It names the same
     * parties as its {@link #REPORTED}, and is as secret.
     */
    REPORT_REMOVED,
    /** The user is the reported one. It has a target if that was a post or a comment. */
    REPORTS_RESOLVED,
    /** The user has marked their notifications as seen. */
    NOTIFICATIONS_SEEN,
    /** The user has switched a type of notification on or off. */
    NOTIFICATION_TYPE_SWITCHED
  }
}
