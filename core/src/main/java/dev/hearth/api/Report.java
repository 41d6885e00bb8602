package dev.hearth.api;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One user's report, as a moderator sees it.
 *
 * @param author the reported user, or whoever wrote the reported post or comment
 * @param content what the target said when it was reported
 * @param resolvedAt empty while the report is open
 * @param openReports how many reports of the same target are open
 * @param status what has become of the target and its author
 */
public record Report(
    UserId reporter,
    ReportTarget target,
    UserId author,
    String reason,
    Content content,
    Instant at,
    Optional<Instant> resolvedAt,
    long openReports,
    Status status) {

  /**
   * How a report's target and its author stand now.
   *
   * @param isDeleted whether the post or comment is gone, or what the comment was on. It then
   *     counts as neither edited nor taken down.
   * @param isEdited whether the target now says something else than the report's copy
   * @param isTakenDown whether the target itself is. A comment's post may be while it is not.
   */
  public record Status(
      boolean isDeleted, boolean isEdited, boolean isTakenDown, boolean isAuthorSuspended) {}

  /**
   * A copy of a post, a comment or a profile.
   *
   * @param title a post's title, or a user's name
   * @param handle only a user can have one
   * @param text the text of a post or a comment, or a user's bio
   * @param addedTags the tags that a post has beside those in its text
   * @param imageUrls a post's images, or a user's picture
   * @param quoted the post that a quote quoted, even if that has been deleted; empty once its
   *     author's account has been erased
   */
  public record Content(
      Optional<String> title,
      Optional<String> handle,
      String text,
      List<String> addedTags,
      List<String> imageUrls,
      Map<String, String> attributes,
      Optional<PostId> quoted) {}
}
