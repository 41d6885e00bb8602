package dev.hearth.api;

import static dev.hearth.api.InvalidInputException.requirePresent;

/** Who is looking or acting: a user, a moderator, nobody in particular, or the application. */
public sealed interface Viewer permits UserId, Viewer.Moderator, Viewer.Role {
  /** Someone who is not signed in, and sees what is public. */
  static Viewer anonymous() {
    return Role.ANONYMOUS;
  }

  /** The application, which may do all that a moderator may, and read users' private data. */
  static Viewer admin() {
    return Role.ADMIN;
  }

  /**
   * A person who sees private, suspended and taken-down things, uses the {@link ModerationService},
   * and may delete any post, comment or user. Events name them. They cannot read private profiles
   * or exports.
   *
   * <p>While their own account is suspended or deleted, every read and change throws a {@link
   * ForbiddenException}, except the deletion of that account. To check this, each call takes 1 read
   * and 1 round trip more than its budget says.
   *
   * @param id needs no profile. If the person has an account, give its id: they are then not shown
   *     the reports about themselves.
   */
  static Viewer moderator(UserId id) {
    return new Moderator(id);
  }

  /** The viewer that {@link #moderator} makes. */
  record Moderator(UserId id) implements Viewer {
    /** Refuses null. */
    public Moderator {
      requirePresent(id, "moderator id");
    }
  }

  /** A viewer who has no id. */
  enum Role implements Viewer {
    ANONYMOUS,
    ADMIN
  }
}
