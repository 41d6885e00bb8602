package dev.hearth.internal.notification;

import dev.hearth.api.LikeTarget;
import dev.hearth.api.PostId;
import dev.hearth.api.UserId;
import dev.hearth.internal.access.EdgeType;
import dev.hearth.internal.access.Pair;
import dev.hearth.internal.access.PairTable;
import dev.hearth.internal.cipher.IdCipher;
import dev.hearth.internal.comment.CommentTable;
import dev.hearth.internal.feature.Schema;
import dev.hearth.internal.follow.FollowCountTable;
import dev.hearth.internal.mention.MentionTable;
import dev.hearth.internal.post.PostTable;
import dev.hearth.internal.repost.Repost;
import dev.hearth.internal.repost.RepostTable;
import dev.hearth.internal.table.FieldReader;
import dev.hearth.internal.table.Format;
import dev.hearth.internal.targets.Mark;
import dev.hearth.internal.targets.MarkTable;
import dev.hearth.spi.Document;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The tables that notifications are worked out from. */
record NotificationTables(
    Schema schema,
    ReadStateTable states,
    PostTable posts,
    CommentTable comments,
    MentionTable mentions,
    RepostTable reposts,
    FollowCountTable counts) {
  static NotificationTables of(Schema schema) {
    PostTable posts = new PostTable(schema.prefix());

    return new NotificationTables(
        schema,
        new ReadStateTable(schema.prefix()),
        posts,
        new CommentTable(schema.prefix(), schema.targets()),
        new MentionTable(schema.prefix(), schema.targets()),
        new RepostTable(posts),
        new FollowCountTable(schema.prefix()));
  }

  /** The cipher of reposts and quotes. It can become known at any moment, and then stays. */
  Optional<IdCipher> cipher() {
    return schema.ciphers().known();
  }

  /** A like of format 1 is announced once {@link OlderLikes} has taken it in. */
  Edges likesOf(LikeTarget target, UserId author) {
    MarkTable marks = schema.marks();
    return new Edges(
        List.of(marks.of(target, Mark.Kind.LIKE)),
        document -> {
          Mark like = marks.decode(document);
          Instant arrived = OlderLikes.arrivalOf(document, like.at());
          return new Cause(
              like.user(),
              like.at(),
              arrived,
              marks.firstVersion(document),
              Format.isCurrent(document),
              schema.reactions().shown(like.reaction()));
        },
        schema.targets().likes(target),
        Optional.of(marks.key(Mark.Kind.LIKE, author, target)));
  }

  Edges repostsOf(IdCipher cipher, PostId post, UserId author) {
    return new Edges(
        List.of(reposts.of(cipher, post)),
        document -> {
          Repost repost = reposts.decode(cipher, document);
          return Cause.of(repost.user(), repost.at(), document, true);
        },
        reposts.count(post),
        Optional.of(reposts.key(cipher, author, post)));
  }

  /** A follower whom the user approved is listed, but is no news to them. */
  Edges followersOf(UserId user) {
    return new Edges(
        schema.pairs().to(user, EdgeType.FOLLOWS),
        document -> {
          Pair pair = schema.pairs().decode(document);
          UserId follower = pair.other(user);
          Cause follow = inPair(document, user, pair.since(follower, EdgeType.FOLLOWS));
          return pair.has(follower, EdgeType.APPROVED)
              ? Cause.of(follower, follow.at(), document, false)
              : pair.since(follower, EdgeType.ADMITTED).map(follow::landedAt).orElse(follow);
        },
        counts.followers(user),
        Optional.empty());
  }

  /** What the other user of a pair did at some time. */
  Cause inPair(Document document, UserId user, Optional<Instant> time) {
    PairTable pairs = schema.pairs();
    Instant at =
        time.orElseThrow(() -> FieldReader.malformed(document.key(), "it lacks its listed edge"));
    return Cause.of(
        pairs.decode(document).other(user), at, document, pairs.notifies(document, user, at));
  }
}
