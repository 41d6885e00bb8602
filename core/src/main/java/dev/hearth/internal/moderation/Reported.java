package dev.hearth.internal.moderation;

import dev.hearth.api.Comment;
import dev.hearth.api.Post;
import dev.hearth.api.PostId;
import dev.hearth.api.Report;
import dev.hearth.api.ReportTarget;
import dev.hearth.api.UserId;
import dev.hearth.api.UserProfile;
import dev.hearth.internal.access.Profile;
import dev.hearth.internal.call.Call;
import dev.hearth.internal.cipher.IdCiphers;
import dev.hearth.internal.input.Arguments;
import dev.hearth.internal.post.Quotes;
import dev.hearth.internal.targets.TargetType;
import dev.hearth.spi.Document;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A target of a report, with its author and what it says. */
record Reported(ReportTarget target, UserId author, Report.Content content) {
  static Reported of(Profile profile) {
    UserProfile saved = profile.content();
    return new Reported(
        profile.id(),
        profile.id(),
        new Report.Content(
            Optional.of(saved.name()),
            saved.handle(),
            saved.bio(),
            List.of(),
            saved.imageUrl().stream().toList(),
            saved.attributes(),
            Optional.empty()));
  }

  /** A post or a comment, from its document. */
  static Reported of(Call call, IdCiphers ciphers, TargetType type, @Nullable Document stored) {
    if (stored == null || !type.isLive(stored)) {
      throw type.unavailable();
    }
    return of(type.decode(stored), Quotes.originalOf(call, ciphers, stored));
  }

  /** The same from a {@link Post} or a {@link Comment}, and the post that it quotes. */
  static Reported of(Object work, Optional<PostId> quoted) {
    if (work instanceof Post post) {
      return new Reported(
          post.id(),
          post.authorId(),
          new Report.Content(
              post.title(),
              Optional.empty(),
              post.text(),
              post.addedTags(),
              post.imageUrls(),
              post.attributes(),
              quoted));
    }
    Comment comment = (Comment) work;
    return new Reported(
        comment.id(),
        comment.authorId(),
        new Report.Content(
            Optional.empty(),
            Optional.empty(),
            comment.text(),
            List.of(),
            List.of(),
            comment.attributes(),
            Optional.empty()));
  }

  Reported requireNotBy(UserId reporter) {
    Arguments.someoneElse(reporter, author, "report");
    return this;
  }
}
