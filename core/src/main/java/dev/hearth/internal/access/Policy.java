package dev.hearth.internal.access;

import static dev.hearth.api.InvalidInputException.requirePresent;

import dev.hearth.api.ConflictException;
import dev.hearth.api.ForbiddenException;
import dev.hearth.api.NotFoundException;
import dev.hearth.api.UserId;
import dev.hearth.api.Viewer;
import dev.hearth.internal.call.Call;
import org.jspecify.annotations.Nullable;

/** Every rule of access, as pure functions. */
public final class Policy {
  private Policy() {}

  /** The profile, its counts, and the user's place in follow lists. */
  public static boolean seesUser(ViewerRelation relation) {
    return !relation.blocking() && !relation.blockedBy() && showsAccount(relation);
  }

  /** Someone who blocks the viewer stays there, as an id that never existed would. */
  public static boolean seesInOwnMuteList(ViewerRelation relation) {
    return !relation.blocking() && showsAccount(relation);
  }

  /** Whether the viewer's edit keeps a mention of the user. A suspension may yet be lifted. */
  public static boolean keepsMention(ViewerRelation relation) {
    Profile profile = relation.profile();
    return !relation.blocking() && !relation.blockedBy() && profile != null && !profile.deleting();
  }

  /** Blocks aside. No one sees a deleted account, and few a suspended one. */
  static boolean showsAccount(ViewerRelation relation) {
    Profile profile = relation.profile();
    return !isDeleting(profile) && (!isSuspended(profile) || manages(relation));
  }

  /** Blocking someone back must not be a way to read the profile that their block hides. */
  public static boolean seesProfileInOwnLists(ViewerRelation relation) {
    return !relation.blockedBy();
  }

  /** The user's posts and follow lists, and their place among the likers of something. */
  public static boolean seesActivity(ViewerRelation relation) {
    Profile profile = relation.profile();
    boolean open = profile == null || !profile.isPrivate();
    return seesUser(relation) && (open || relation.follows() || manages(relation));
  }

  /** The list and the total of what the user liked. */
  public static boolean seesLikes(ViewerRelation relation) {
    Profile profile = relation.profile();
    boolean shown = profile == null || !profile.likesHidden();
    return seesActivity(relation) && (shown || manages(relation));
  }

  /** Deleting the user or their work, and seeing what is hidden from other users. */
  public static boolean manages(Viewer viewer, UserId user) {
    return viewer.equals(user) || moderates(viewer);
  }

  public static boolean manages(ViewerRelation relation) {
    return manages(relation.viewer(), relation.user());
  }

  /** For a moderator or an admin. The reported never learn who reported them. */
  public static boolean seesReportsAbout(Viewer viewer, UserId user) {
    return !viewer.equals(Viewer.moderator(user));
  }

  /** Private data and exports. */
  public static boolean actsFor(Viewer viewer, UserId user) {
    return viewer.equals(user) || viewer.equals(Viewer.admin());
  }

  public static void requireActsFor(Viewer viewer, UserId user) {
    if (!actsFor(viewer, requirePresent(user, "user"))) {
      throw new ForbiddenException("only the owner or an admin may do this");
    }
  }

  public static void requireModerator(Viewer viewer) {
    if (!moderates(viewer)) {
      throw new ForbiddenException("only a moderator or an admin may do this");
    }
  }

  /** A moderator needs no profile, but loses their powers with the one that they have. */
  static void requireActiveModerator(@Nullable Profile moderator) {
    if (isSuspended(moderator)) {
      throw new ForbiddenException("the moderator is suspended");
    }
    if (isDeleting(moderator)) {
      throw new ForbiddenException("the moderator's account has been deleted");
    }
  }

  public static boolean isSuspended(@Nullable Profile profile) {
    return profile != null && profile.isSuspended();
  }

  /** For every change that a user makes, except the deletion of their account. */
  public static void requireNotSuspended(Call call, @Nullable Profile actor) {
    if (isSuspended(actor)) {
      call.refuse(new ForbiddenException("the user is suspended"));
    }
  }

  public static boolean isDeleting(@Nullable Profile profile) {
    return profile != null && profile.deleting();
  }

  /** For a change that needs no saved profile. */
  public static void requireNotDeleting(@Nullable Profile actor) {
    requireLive(actor == null ? Profile.State.LIVE : actor.state());
  }

  public static void requireLive(Profile.State actor) {
    if (actor == Profile.State.DELETING) {
      throw beingDeleted("user");
    }
    if (actor == Profile.State.ERASED) {
      throw new ConflictException(
          ConflictException.Reason.DELETED,
          "the user has been deleted; only users().save makes the id usable again");
    }
  }

  /** For a change that needs a saved profile. */
  public static Profile requireAccount(@Nullable Profile actor) {
    requireNotDeleting(actor);
    if (actor == null) {
      throw new NotFoundException("the acting user has no profile: save one first");
    }
    return actor;
  }

  public static ConflictException beingDeleted(String what) {
    return new ConflictException(
        ConflictException.Reason.BEING_DELETED,
        "the " + what + " is being deleted; the id can be used again once that has ended");
  }

  private static boolean moderates(Viewer viewer) {
    return viewer instanceof Viewer.Moderator || viewer.equals(Viewer.admin());
  }
}
