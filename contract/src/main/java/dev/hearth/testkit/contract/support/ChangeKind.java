package dev.hearth.testkit.contract.support;

import static dev.hearth.api.ChangeEvent.Type.BLOCKED;
import static dev.hearth.api.ChangeEvent.Type.BOOKMARKED;
import static dev.hearth.api.ChangeEvent.Type.BOOKMARK_REMOVED;
import static dev.hearth.api.ChangeEvent.Type.CONTENT_DELETED;
import static dev.hearth.api.ChangeEvent.Type.FOLLOWED;
import static dev.hearth.api.ChangeEvent.Type.FOLLOWER_REMOVED;
import static dev.hearth.api.ChangeEvent.Type.FOLLOW_REQUESTED;
import static dev.hearth.api.ChangeEvent.Type.LIKED;
import static dev.hearth.api.ChangeEvent.Type.MUTED;
import static dev.hearth.api.ChangeEvent.Type.POST_DELETED;
import static dev.hearth.api.ChangeEvent.Type.POST_EDITED;
import static dev.hearth.api.ChangeEvent.Type.PRIVACY_CHANGED;
import static dev.hearth.api.ChangeEvent.Type.PRIVATE_PROFILE_SAVED;
import static dev.hearth.api.ChangeEvent.Type.PUBLISHED;
import static dev.hearth.api.ChangeEvent.Type.REACTION_CHANGED;
import static dev.hearth.api.ChangeEvent.Type.REPOSTED;
import static dev.hearth.api.ChangeEvent.Type.REPOST_UNDONE;
import static dev.hearth.api.ChangeEvent.Type.REQUEST_APPROVED;
import static dev.hearth.api.ChangeEvent.Type.REQUEST_CANCELLED;
import static dev.hearth.api.ChangeEvent.Type.REQUEST_REJECTED;
import static dev.hearth.api.ChangeEvent.Type.UNBLOCKED;
import static dev.hearth.api.ChangeEvent.Type.UNFOLLOWED;
import static dev.hearth.api.ChangeEvent.Type.UNLIKED;
import static dev.hearth.api.ChangeEvent.Type.UNMUTED;
import static dev.hearth.api.ChangeEvent.Type.USER_DELETED;
import static dev.hearth.api.ChangeEvent.Type.USER_SAVED;
import static dev.hearth.testkit.contract.support.ServiceCases.ANN;
import static dev.hearth.testkit.contract.support.ServiceCases.BO;
import static dev.hearth.testkit.contract.support.ServiceCases.CY;

import dev.hearth.Hearth;
import dev.hearth.api.ChangeEvent;
import dev.hearth.api.CommentDraft;
import dev.hearth.api.CommentId;
import dev.hearth.api.CommentPolicy;
import dev.hearth.api.ContentId;
import dev.hearth.api.FollowResult;
import dev.hearth.api.LikeTarget;
import dev.hearth.api.Notification;
import dev.hearth.api.Post;
import dev.hearth.api.PostDraft;
import dev.hearth.api.PostId;
import dev.hearth.api.PrivateProfile;
import dev.hearth.api.UserId;
import dev.hearth.api.UserProfile;
import dev.hearth.api.Viewer;
import dev.hearth.internal.paging.CursorCodec;
import dev.hearth.internal.paging.CursorScope;
import dev.hearth.internal.post.PostIds;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Every change that the services make, for the cases that must hold of them all.
 *
 * @param call its name in a listener's report
 * @param act makes the change on the {@linkplain #createInitialData initial data}, and returns
 *     whether the result says so
 * @param event what listeners hear, with the time left at the epoch
 */
public record ChangeKind(String call, Budget budget, ChangeEvent event, Predicate<Hearth> act) {
  public static final String ALL = "dev.hearth.testkit.contract.support.ChangeKind#all";

  public static final UserId DEE = UserId.of("dee");
  public static final UserId ELI = UserId.of("eli");
  public static final UserId FAY = UserId.of("fay");
  public static final Viewer MODERATOR = Viewer.moderator(UserId.of("mo"));
  public static final PostId TAKEN_DOWN = PostIds.of(FAY, "down");
  public static final PostId POST = PostIds.of(ANN, "first");
  public static final ContentId SLUG = ContentId.of("2024/01/post");

  public static final UserId NEWCOMER = UserId.of("new");
  public static final CommentId COMMENT = CommentFixture.idOf(POST, "bo");

  private static final Budget SETTING = Budget.reads(1).writes(1).trips(2);
  private static final Budget FOLLOW = Budget.reads(6).writesOrDeletes(4).trips(2);
  private static final Budget BLOCK = Budget.reads(7).writesOrDeletes(5).trips(2);

  /**
   * Ann and Bo are friends, and Bo has liked, bookmarked and commented on her post. Cy is private
   * and Bo has asked to follow him. Dee mutes Ann and blocks Eli, who reposted the post. Fay has
   * been reported and suspended, and her post taken down.
   */
  public static void createInitialData(Hearth hearth) {
    for (UserId user : List.of(ANN, BO, CY, DEE, ELI, FAY)) {
      hearth.users().save(user, UserProfile.named(user.value()).withHandle(user.value()));
    }
    hearth.users().savePrivateProfile(ANN, ANN, PrivateProfile.empty().withEmail("a@example.com"));
    hearth.users().setPrivate(CY, true);
    hearth.follows().followAll(BO, List.of(ANN, CY));
    hearth.follows().follow(ANN, BO);
    hearth.posts().publish(ANN, PostDraft.text("First light").withKey("first"));
    hearth.likes().like(BO, POST);
    hearth.likes().like(BO, SLUG);
    hearth.bookmarks().add(BO, POST);
    CommentFixture.add(hearth, BO, POST, "bo", CommentDraft.text("Lovely"));
    hearth.posts().repost(ELI, POST);

    hearth.blocks().mute(DEE, ANN);
    hearth.blocks().block(DEE, ELI);

    hearth.posts().publish(FAY, PostDraft.text("Spam").withKey("down"));
    hearth.moderation().report(DEE, FAY, "Spam");
    hearth.moderation().takeDown(MODERATOR, TAKEN_DOWN);
    hearth.moderation().suspend(MODERATOR, FAY);
  }

  public static List<ChangeKind> all() {
    return Stream.of(
            ofUsers(),
            ofPosts(),
            ofMarks(),
            ofComments(),
            ofFollows(),
            ofBlocks(),
            ofModeration(),
            ofNotifications())
        .flatMap(List::stream)
        .toList();
  }

  /** Whether the change may leave no document from which a retry could recognise its own commit. */
  public boolean isRemoval() {
    return switch (event.type()) {
      case UNLIKED,
          REPOST_UNDONE,
          BOOKMARK_REMOVED,
          UNFOLLOWED,
          REQUEST_CANCELLED,
          REQUEST_REJECTED,
          FOLLOWER_REMOVED,
          UNBLOCKED,
          UNMUTED ->
          true;
      default -> false;
    };
  }

  @Override
  public String toString() {
    return call + " " + event.type();
  }

  private static List<ChangeKind> ofUsers() {
    return List.of(
        new ChangeKind(
            "users.save",
            Budget.reads(2).writes(2).deletes(1).trips(2),
            event(USER_SAVED, ANN, ANN, null),
            hearth ->
                hearth.users().save(ANN, UserProfile.named("Anne").withHandle("anne")).changed()),
        new ChangeKind(
            "users.update",
            SETTING,
            event(USER_SAVED, ANN, ANN, null),
            hearth -> hearth.users().update(ANN, profile -> profile.withBio("Walks")).changed()),
        new ChangeKind(
            "users.createIfAbsent",
            SETTING,
            event(USER_SAVED, NEWCOMER, NEWCOMER, null),
            hearth -> hearth.users().createIfAbsent(NEWCOMER, UserProfile.named("New")).changed()),
        new ChangeKind(
            "users.saveAsPrivate",
            SETTING,
            event(USER_SAVED, NEWCOMER, NEWCOMER, null),
            hearth -> hearth.users().saveAsPrivate(NEWCOMER, UserProfile.named("New")).changed()),
        new ChangeKind(
            "users.createPrivateIfAbsent",
            SETTING,
            event(USER_SAVED, NEWCOMER, NEWCOMER, null),
            hearth ->
                hearth.users().createPrivateIfAbsent(NEWCOMER, UserProfile.named("New")).changed()),
        new ChangeKind(
            "users.setPrivate",
            SETTING.writes(2),
            event(PRIVACY_CHANGED, ANN, ANN, null),
            hearth -> hearth.users().setPrivate(ANN, true).changed()),
        new ChangeKind(
            "users.setLikesHidden",
            SETTING,
            event(PRIVACY_CHANGED, BO, BO, null),
            hearth -> hearth.users().setLikesHidden(BO, true).changed()),
        new ChangeKind(
            "users.savePrivateProfile",
            Budget.reads(2).writes(1).trips(2),
            event(PRIVATE_PROFILE_SAVED, Viewer.admin(), ANN, null),
            hearth ->
                hearth
                    .users()
                    .savePrivateProfile(Viewer.admin(), ANN, PrivateProfile.empty())
                    .changed()),
        new ChangeKind(
            "users.delete",
            Budget.reads(1).writes(3).deletes(2).trips(2),
            event(USER_DELETED, ANN, ANN, null),
            hearth -> hearth.users().delete(ANN).changed()));
  }

  private static List<ChangeKind> ofPosts() {
    PostId second = PostIds.of(ANN, "second");
    return List.of(
        new ChangeKind(
            "posts.publish",
            Budget.reads(3).writes(2).trips(2),
            event(PUBLISHED, ANN, ANN, second),
            hearth -> {
              // A publish does not say whether it changed anything, but only then does it write.
              long writes = hearth.usage().writes();
              Post post = hearth.posts().publish(ANN, PostDraft.text("Second").withKey("second"));
              return post.id().equals(second) && hearth.usage().writes() > writes;
            }),
        new ChangeKind(
            "posts.update",
            Budget.reads(3).writes(2).trips(2),
            event(POST_EDITED, ANN, ANN, POST),
            hearth -> hearth.posts().update(ANN, POST, draft -> draft.withTitle("Dawn")).changed()),
        new ChangeKind(
            "posts.edit",
            Budget.reads(3).writes(2).trips(2),
            event(POST_EDITED, ANN, ANN, POST),
            hearth -> hearth.posts().edit(ANN, POST, PostDraft.text("Edited")).changed()),
        new ChangeKind(
            "posts.repost",
            Budget.reads(5).writes(3).trips(2),
            event(REPOSTED, BO, ANN, POST),
            hearth -> hearth.posts().repost(BO, POST).changed()),
        new ChangeKind(
            "posts.undoRepost",
            // With the key, which a new instance reads first.
            Budget.reads(3 + 1).writesOrDeletes(4).trips(2 + 1),
            event(REPOST_UNDONE, ELI, ANN, POST),
            hearth -> hearth.posts().undoRepost(ELI, POST).changed()),
        new ChangeKind(
            "posts.delete",
            Budget.reads(3).writes(3).deletes(1).trips(2),
            event(POST_DELETED, Viewer.admin(), ANN, POST),
            hearth -> hearth.posts().delete(Viewer.admin(), POST).isPresent()));
  }

  private static List<ChangeKind> ofMarks() {
    return List.of(
        new ChangeKind(
            "likes.like",
            Budget.reads(4).writes(2).trips(2),
            event(LIKED, CY, ANN, POST),
            hearth -> hearth.likes().like(CY, POST).changed()),
        new ChangeKind(
            "likes.react",
            Budget.reads(4).writes(2).trips(2),
            event(REACTION_CHANGED, BO, ANN, POST),
            hearth -> hearth.likes().react(BO, POST, "love").changed()),
        new ChangeKind(
            "likes.unlike",
            Budget.reads(4).writes(1).deletes(1).trips(2),
            event(UNLIKED, BO, ANN, POST),
            hearth -> hearth.likes().unlike(BO, POST).changed()),
        new ChangeKind(
            "likes.deleteContent",
            Budget.reads(1).writes(2).trips(2),
            event(CONTENT_DELETED, Viewer.admin(), null, SLUG),
            hearth -> hearth.likes().deleteContent(Viewer.admin(), SLUG).changed()),
        new ChangeKind(
            "bookmarks.add",
            Budget.reads(4).writes(1).trips(2),
            event(BOOKMARKED, CY, null, POST),
            hearth -> hearth.bookmarks().add(CY, POST).changed()),
        new ChangeKind(
            "bookmarks.remove",
            Budget.reads(2).deletes(1).trips(2),
            event(BOOKMARK_REMOVED, BO, null, POST),
            hearth -> hearth.bookmarks().remove(BO, POST).changed()));
  }

  /** A new comment's id is random, so its event is compared without a target. */
  private static List<ChangeKind> ofComments() {
    CommentDraft draft = CommentDraft.text("Other words").withKey("k");
    Budget edit = Budget.reads(5).writes(1).trips(2);
    return List.of(
        new ChangeKind(
            "comments.add",
            Budget.reads(6).writes(3).trips(2),
            event(ChangeEvent.Type.COMMENTED, CY, ANN, null),
            hearth -> {
              long writes = hearth.usage().writes();
              hearth.comments().add(CY, POST, draft);
              return hearth.usage().writes() > writes;
            }),
        new ChangeKind(
            "comments.edit",
            edit,
            event(ChangeEvent.Type.COMMENT_EDITED, BO, BO, COMMENT),
            hearth -> hearth.comments().edit(BO, COMMENT, draft).changed()),
        new ChangeKind(
            "comments.update",
            edit,
            event(ChangeEvent.Type.COMMENT_EDITED, BO, BO, COMMENT),
            hearth -> hearth.comments().update(BO, COMMENT, stored -> draft).changed()),
        new ChangeKind(
            "comments.delete",
            Budget.reads(9).writesOrDeletes(4).trips(3),
            event(ChangeEvent.Type.COMMENT_DELETED, ANN, BO, COMMENT),
            hearth -> hearth.comments().delete(ANN, COMMENT).changed()),
        new ChangeKind(
            "comments.setPolicy",
            Budget.reads(3).writes(2).trips(2),
            event(ChangeEvent.Type.COMMENT_POLICY_CHANGED, ANN, ANN, POST),
            hearth -> hearth.comments().setPolicy(ANN, POST, CommentPolicy.CLOSED).changed()));
  }

  private static List<ChangeKind> ofFollows() {
    return List.of(
        new ChangeKind(
            "follows.follow",
            FOLLOW,
            event(FOLLOWED, ANN, DEE, null),
            hearth -> hearth.follows().follow(ANN, DEE).changed()),
        new ChangeKind(
            "follows.follow",
            FOLLOW,
            event(FOLLOW_REQUESTED, ANN, CY, null),
            hearth -> hearth.follows().follow(ANN, CY).changed()),
        new ChangeKind(
            "follows.followAll",
            Budget.reads(2 * 3 + 3).writes(2 * 2 + 2).trips(2),
            event(FOLLOWED, BO, ELI, null),
            hearth ->
                hearth.follows().followAll(BO, List.of(ANN, ELI)).stream()
                    .anyMatch(FollowResult::changed)),
        new ChangeKind(
            "follows.unfollow",
            FOLLOW,
            event(UNFOLLOWED, BO, ANN, null),
            hearth -> hearth.follows().unfollow(BO, ANN).changed()),
        new ChangeKind(
            "follows.cancelRequest",
            FOLLOW,
            event(REQUEST_CANCELLED, BO, CY, null),
            hearth -> hearth.follows().cancelRequest(BO, CY).changed()),
        new ChangeKind(
            "follows.approve",
            FOLLOW,
            event(REQUEST_APPROVED, CY, BO, null),
            hearth -> hearth.follows().approve(CY, BO).changed()),
        new ChangeKind(
            "follows.reject",
            FOLLOW,
            event(REQUEST_REJECTED, CY, BO, null),
            hearth -> hearth.follows().reject(CY, BO).changed()),
        new ChangeKind(
            "follows.removeFollower",
            FOLLOW,
            event(FOLLOWER_REMOVED, ANN, BO, null),
            hearth -> hearth.follows().removeFollower(ANN, BO).changed()));
  }

  private static List<ChangeKind> ofNotifications() {
    // The list as it stood in 1970, when it was empty.
    String head =
        CursorCodec.wrap(
            CursorScope.of("notifications", ANN, ANN),
            CursorCodec.Kind.HEAD,
            new byte[3 * Long.BYTES]);
    return List.of(
        new ChangeKind(
            "notifications.markSeen",
            Budget.reads(6 + 30).writes(1).trips(3 + 4),
            event(ChangeEvent.Type.NOTIFICATIONS_SEEN, ANN, ANN, null),
            hearth -> hearth.notifications().markSeen(ANN, head).changed()),
        new ChangeKind(
            "notifications.setEnabled",
            Budget.reads(2).writes(1).trips(2),
            event(ChangeEvent.Type.NOTIFICATION_TYPE_SWITCHED, ANN, ANN, null),
            hearth ->
                hearth.notifications().setEnabled(ANN, Notification.Type.LIKE, false).changed()));
  }

  private static List<ChangeKind> ofBlocks() {
    return List.of(
        new ChangeKind(
            "blocks.block",
            BLOCK,
            event(BLOCKED, ANN, BO, null),
            hearth -> hearth.blocks().block(ANN, BO).changed()),
        new ChangeKind(
            "blocks.unblock",
            BLOCK,
            event(UNBLOCKED, DEE, ELI, null),
            hearth -> hearth.blocks().unblock(DEE, ELI).changed()),
        new ChangeKind(
            "blocks.mute",
            BLOCK,
            event(MUTED, BO, ANN, null),
            hearth -> hearth.blocks().mute(BO, ANN).changed()),
        new ChangeKind(
            "blocks.unmute",
            BLOCK,
            event(UNMUTED, DEE, ANN, null),
            hearth -> hearth.blocks().unmute(DEE, ANN).changed()));
  }

  private static List<ChangeKind> ofModeration() {
    // Each includes a read and a round trip for the moderator's own profile.
    Budget oneDocument = Budget.reads(2).writes(1).trips(3);
    Budget takedown = Budget.reads(3).writes(2).trips(3);
    return List.of(
        new ChangeKind(
            "moderation.suspend",
            oneDocument,
            event(ChangeEvent.Type.USER_SUSPENDED, MODERATOR, ANN, null),
            hearth -> hearth.moderation().suspend(MODERATOR, ANN).changed()),
        new ChangeKind(
            "moderation.reinstate",
            oneDocument,
            event(ChangeEvent.Type.USER_REINSTATED, MODERATOR, FAY, null),
            hearth -> hearth.moderation().reinstate(MODERATOR, FAY).changed()),
        new ChangeKind(
            "moderation.takeDown",
            takedown,
            event(ChangeEvent.Type.TAKEN_DOWN, MODERATOR, ANN, POST),
            hearth -> hearth.moderation().takeDown(MODERATOR, POST).changed()),
        new ChangeKind(
            "moderation.restore",
            takedown,
            event(ChangeEvent.Type.RESTORED, MODERATOR, FAY, TAKEN_DOWN),
            hearth -> hearth.moderation().restore(MODERATOR, TAKEN_DOWN).changed()),
        new ChangeKind(
            "moderation.report",
            Budget.reads(5).writes(1).trips(2),
            event(ChangeEvent.Type.REPORTED, BO, null, POST),
            hearth -> hearth.moderation().report(BO, POST, "Spam").changed()),
        new ChangeKind(
            "moderation.resolve",
            oneDocument,
            event(ChangeEvent.Type.REPORTS_RESOLVED, MODERATOR, FAY, null),
            hearth -> hearth.moderation().resolve(MODERATOR, FAY).changed()));
  }

  private static ChangeEvent event(
      ChangeEvent.Type type, Viewer actor, @Nullable UserId user, @Nullable LikeTarget target) {
    return new ChangeEvent(
        "",
        type,
        actor,
        Optional.ofNullable(user),
        Optional.ofNullable(target),
        Instant.EPOCH,
        List.of(),
        Optional.ofNullable(Map.of(LIKED, "like", REACTION_CHANGED, "love").get(type)));
  }
}
