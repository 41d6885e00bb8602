package dev.hearth.internal.notification;

import dev.hearth.api.Comment;
import dev.hearth.api.LikeTarget;
import dev.hearth.api.Mention;
import dev.hearth.api.Notification;
import dev.hearth.api.Post;
import dev.hearth.api.PostId;
import dev.hearth.api.UserId;
import dev.hearth.internal.access.EdgeType;
import dev.hearth.internal.cipher.IdCipher;
import dev.hearth.internal.comment.AddressedComments;
import dev.hearth.internal.mention.MentionEdge;
import dev.hearth.internal.paging.CursorCodec;
import dev.hearth.internal.paging.Row;
import dev.hearth.internal.post.PostIds;
import dev.hearth.internal.post.Quotes;
import dev.hearth.internal.table.FieldReader;
import dev.hearth.internal.table.Table;
import dev.hearth.spi.Document;
import dev.hearth.spi.Key;
import dev.hearth.spi.Position;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Makes a candidate of each source's row. */
record Candidates(NotificationTables tables, Recipient recipient) {
  /** Throws if the document is malformed. */
  Candidate of(Source source, Row row) {
    Document document = row.document();
    Instant at = row.position().time();
    Position place = source.place(at, document.key().id());
    return switch (source) {
      case FOLLOWS, POST_LIKES, COMMENT_LIKES, REPOSTS -> {
        Table table = source == Source.COMMENT_LIKES ? tables.comments() : tables.posts();
        Key base = table.baseOf(document).orElse(document.key());
        Candidate group = group(source.place(at, base.id()));
        if (base.equals(document.key())) {
          group.causes().completeBy(document);
        }
        yield group;
      }
      case COMMENTS -> comment(document, place);
      case MENTIONS -> mention(document, place);
      case QUOTES -> quote(document, place);
      case REQUESTS -> inPair(Notification.Type.FOLLOW_REQUEST, document, Optional.of(at), place);
      case APPROVALS ->
          inPair(
              Notification.Type.REQUEST_APPROVED,
              document,
              tables.schema().pairs().decode(document).since(recipient.id(), EdgeType.APPROVED),
              place);
    };
  }

  /** The group at a place, which may come from a cursor. */
  Candidate group(Position place) {
    UserId user = recipient.id();
    Source source = Source.of(place);
    String id = Source.idIn(place);
    return switch (source) {
      case FOLLOWS ->
          new Candidate(
              Topic.of(Notification.Type.FOLLOW, ""),
              Causes.group(user, tables.followersOf(user)),
              place);
      case POST_LIKES -> likes(tables.posts().idOf(tables.posts().keyOf(id)), place);
      case COMMENT_LIKES -> likes(tables.comments().idOf(tables.comments().keyOf(id)), place);
      case REPOSTS -> {
        PostId post = tables.posts().idOf(tables.posts().keyOf(id));
        IdCipher cipher = tables.cipher().orElseThrow(CursorCodec::damaged);
        yield ofOwn(Notification.Type.REPOST, post, tables.repostsOf(cipher, post, user), place);
      }
      default -> throw CursorCodec.damaged();
    };
  }

  private Candidate likes(LikeTarget target, Position place) {
    return ofOwn(Notification.Type.LIKE, target, tables.likesOf(target, recipient.id()), place);
  }

  private Candidate ofOwn(Notification.Type type, LikeTarget target, Edges edges, Position place) {
    return new Candidate(
        topic(type, List.of(target), visibility -> visibility.isOwn(target)),
        Causes.group(recipient.id(), edges),
        place);
  }

  private Candidate comment(Document document, Position place) {
    Comment comment = tables.comments().decode(document);
    LikeTarget parent = parentOf(comment);
    return single(
        topic(typeOf(comment), List.of(comment.id(), parent), sees -> sees.isOwn(parent)),
        Cause.of(comment.authorId(), comment.createdAt(), document, true),
        place);
  }

  private Candidate quote(Document document, Position place) {
    Post quote = tables.posts().decode(document);
    PostId original =
        quotedBy(document).orElseThrow(() -> FieldReader.malformed(document.key(), "no original"));
    return single(
        topic(Notification.Type.QUOTE, List.of(quote.id(), original), sees -> sees.isOwn(original)),
        Cause.of(quote.authorId(), quote.createdAt(), document, true),
        place);
  }

  private Candidate mention(Document document, Position place) {
    MentionEdge edge = tables.mentions().decode(document);
    return single(
        topic(
            Notification.Type.MENTION,
            List.of(edge.source()),
            visibility -> isOnlyAMention(visibility, edge.source())),
        Cause.of(edge.author(), edge.at(), document, true),
        place);
  }

  /** Whether a text still names the user, and does not notify them as a comment or a quote. */
  private boolean isOnlyAMention(Visibility visibility, LikeTarget source) {
    Object content = visibility.content(source).orElseThrow();
    if (content instanceof Comment comment) {
      return namesUser(comment.mentions())
          && !(AddressedComments.isFor(
                  recipient.id(), visibility.get(tables.comments().key(comment.id())))
              && notifies(visibility, typeOf(comment), parentOf(comment)));
    }
    return content instanceof Post post
        && namesUser(post.mentions())
        && Optional.ofNullable(visibility.get(tables.posts().key(post.id())))
            .flatMap(this::quotedBy)
            .filter(original -> PostIds.authorOf(original).equals(Optional.of(recipient.id())))
            .filter(original -> notifies(visibility, Notification.Type.QUOTE, original))
            .isEmpty();
  }

  private boolean notifies(Visibility visibility, Notification.Type type, LikeTarget answered) {
    return recipient.state().isEnabled(type)
        && visibility.isOwn(answered)
        && visibility.sees(answered);
  }

  private boolean namesUser(List<Mention> mentions) {
    return mentions.stream().anyMatch(mention -> mention.userId().equals(recipient.id()));
  }

  private Optional<PostId> quotedBy(Document post) {
    return tables.cipher().flatMap(cipher -> Quotes.originalOf(cipher, post));
  }

  private Candidate inPair(
      Notification.Type type, Document document, Optional<Instant> at, Position place) {
    // An older release ends a follow without removing the time of its approval.
    Cause cause = tables.inPair(document, recipient.id(), at.or(() -> Optional.of(place.time())));
    Candidate candidate = single(Topic.of(type, cause.actor().value()), cause, place);
    if (at.isEmpty()) {
      candidate.drop();
    }
    return candidate;
  }

  private Candidate single(Topic topic, Cause cause, Position place) {
    return new Candidate(topic, Causes.single(recipient.id(), cause), place);
  }

  private Topic topic(
      Notification.Type type, List<LikeTarget> targets, Predicate<Visibility> stands) {
    return new Topic(type, tables.schema().targets().encode(targets.get(0)), targets, stands);
  }

  private static Notification.Type typeOf(Comment comment) {
    return comment.parentId().isPresent() ? Notification.Type.REPLY : Notification.Type.COMMENT;
  }

  private static LikeTarget parentOf(Comment comment) {
    return comment.parentId().isPresent() ? comment.parentId().get() : comment.target();
  }
}
