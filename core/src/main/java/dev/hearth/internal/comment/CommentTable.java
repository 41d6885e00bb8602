package dev.hearth.internal.comment;

import dev.hearth.api.Comment;
import dev.hearth.api.CommentId;
import dev.hearth.api.LikeTarget;
import dev.hearth.api.UserId;
import dev.hearth.internal.mention.MentionedUsers;
import dev.hearth.internal.post.PostTable;
import dev.hearth.internal.table.Activity;
import dev.hearth.internal.table.ActivityIndexes;
import dev.hearth.internal.table.Buckets;
import dev.hearth.internal.table.CounterField;
import dev.hearth.internal.table.CounterRef;
import dev.hearth.internal.table.FieldReader;
import dev.hearth.internal.table.FieldWriter;
import dev.hearth.internal.table.Lenient;
import dev.hearth.internal.table.Table;
import dev.hearth.internal.targets.TargetType;
import dev.hearth.internal.targets.TargetTypes;
import dev.hearth.internal.text.Tags;
import dev.hearth.spi.Document;
import dev.hearth.spi.Index;
import dev.hearth.spi.Key;
import dev.hearth.spi.Query;
import dev.hearth.spi.Write;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Comments and placeholders, each with its counts. The document id is the comment id. */
public final class CommentTable extends Table {
  static final String ROOT = "root";
  static final String AUTHOR = "author";
  static final String CREATED_AT = "createdAt";

  private static final String PARENT = "parent";
  private static final String PLACEHOLDER = "placeholder";
  private static final String KEY = "key";
  private static final String TEXT = "text";
  private static final String ATTRIBUTES = "attributes";
  private static final String EDITED_AT = "editedAt";

  private final CounterField likes = declareLikes();
  private final CounterField replies = declare(CounterField.named("replyCount"));
  private final Index oldestFirst = declare(on(PARENT, Buckets.FIELD).oldestFirst(CREATED_AT));
  private final Index newestFirst = declare(on(PARENT, Buckets.FIELD).newestFirst(CREATED_AT));
  private final Index byRoot = declare(on(ROOT));
  private final Index byRootAndState = declare(on(ROOT, PLACEHOLDER));
  private final Index byAuthor = declare(on(AUTHOR));
  private final AddressedComments addressed = new AddressedComments(name(), this::declare);
  private final Index byRecipient = declare(Activity.byRecipient(name()));
  private final ActivityIndexes activity =
      new ActivityIndexes(name(), this::declare, Activity.Group.LIKES);

  private final TargetTypes types;
  private final CommentIds ids;

  public CommentTable(String prefix, TargetTypes types) {
    super(prefix + "comments");
    this.types = types;
    this.ids = new CommentIds(types);
  }

  public Key key(CommentId id) {
    return keyOf(ids.documentId(id));
  }

  public CounterRef replyCount(CommentId id) {
    return replies.at(key(id));
  }

  /** The counter of all the comments on a post or on content. */
  public CounterRef total(LikeTarget root) {
    return PostTable.COMMENT_COUNT.at(types.key(root));
  }

  /** What is directly on a root or on a comment, placeholders included. */
  public Query children(LikeTarget parent, boolean isNewestFirst) {
    return Query.of(isNewestFirst ? newestFirst : oldestFirst, types.encode(parent), Buckets.ALL);
  }

  /** Every comment and placeholder on a root. */
  Query under(LikeTarget root) {
    return Query.of(byRoot, types.encode(root));
  }

  /** What the {@link #total} counts. */
  Query liveUnder(LikeTarget root) {
    return Query.of(byRootAndState, types.encode(root), false);
  }

  Query by(UserId author) {
    return Query.of(byAuthor, author.value());
  }

  public ActivityIndexes activity() {
    return activity;
  }

  public AddressedComments addressed() {
    return addressed;
  }

  /** The documents of this collection whose {@link Activity} is for the user. */
  public Query notifying(UserId user) {
    return Activity.addressedTo(byRecipient, user);
  }

  public CommentId idOf(Key key) {
    return FieldReader.idIn(key, () -> CommentId.of(key.id()));
  }

  boolean isLive(@Nullable Document document) {
    return document != null && !Boolean.TRUE.equals(document.fields().get(PLACEHOLDER));
  }

  // These four read what they can of a malformed comment, which must not stop its deletion.

  LikeTarget rootOf(Document document) {
    return ids.rootOf(idOf(document.key()))
        .orElseThrow(
            () -> FieldReader.malformed(document.key(), "its id names no post or content"));
  }

  Optional<UserId> authorOf(@Nullable Document document) {
    return document != null && isLive(document)
        ? Lenient.decode(document, live -> new FieldReader(live).user(AUTHOR))
        : Optional.empty();
  }

  /** The comment that this one replies to. */
  Optional<CommentId> parentOf(Document document) {
    return Lenient.decode(document, reply -> types.decode(reply, PARENT))
        .filter(CommentId.class::isInstance)
        .map(CommentId.class::cast);
  }

  String callerKeyOf(Document document) {
    return document.fields().get(KEY) instanceof String key ? key : "";
  }

  /** Throws unless the fields that place a comment or a placeholder in its thread are sound. */
  void checkPlace(Document document) {
    FieldReader fields = new FieldReader(document);
    LikeTarget root = rootOf(document);
    fields.required(CREATED_AT, Instant.class);
    fields.required(PLACEHOLDER, Boolean.class);
    if (!types.encode(root).equals(fields.text(ROOT))
        || !ids.rootOf(types.decode(document, PARENT)).equals(Optional.of(root))) {
      throw FieldReader.malformed(document.key(), "its root or parent differs from its id");
    }
  }

  public Comment decode(Document document) {
    checkPlace(document);
    FieldReader fields = new FieldReader(document);
    String text = fields.required(TEXT, String.class);
    Tags tags = Tags.of(text, List.of());
    return new Comment(
        idOf(document.key()),
        rootOf(document),
        parentOf(document),
        fields.user(AUTHOR),
        text,
        fields.stringMap(ATTRIBUTES),
        fields.required(CREATED_AT, Instant.class),
        fields.optional(EDITED_AT, Instant.class),
        tags.all(),
        tags.inText(),
        MentionedUsers.of(document).in(text));
  }

  Map<String, Object> export(Document document) {
    Map<String, Object> data =
        new FieldReader(document)
            .select(AUTHOR, TEXT, ATTRIBUTES, CREATED_AT, EDITED_AT, TargetType.TAKEN_DOWN);
    LikeTarget root = rootOf(document);
    data.put("id", document.key().id());
    data.put(types.of(root).name(), root.value());
    parentOf(document).ifPresent(parent -> data.put("parentId", parent.value()));
    return data;
  }

  /** The addressee wrote what the comment is directly on, and is null if that is no one else. */
  Write create(Comment comment, @Nullable UserId addressee, String callerKey, long replyCount) {
    Key key = key(comment.id());
    LikeTarget parent =
        comment.parentId().isPresent() ? comment.parentId().get() : comment.target();
    return AddressedComments.address(content(comment), key, comment, addressee)
        .set(ROOT, types.encode(comment.target()))
        .set(PARENT, types.encode(parent))
        .set(PLACEHOLDER, false)
        .set(AUTHOR, comment.authorId().value())
        .set(KEY, callerKey)
        .set(CREATED_AT, comment.createdAt())
        .set(Buckets.FIELD, Buckets.of(key))
        .set(likes.name(), 0L)
        .set(replies.name(), replyCount)
        .currentFormat()
        .create(key);
  }

  Write edit(Comment comment, Instant version, String token) {
    return content(comment).token(token).update(key(comment.id()), version);
  }

  /** Leaves nothing of the text or the author. */
  Write toPlaceholder(Document document) {
    FieldWriter fields = Activity.clear(new FieldWriter()).set(PLACEHOLDER, true);
    List.of(
            AUTHOR,
            AddressedComments.ADDRESSEE,
            KEY,
            TEXT,
            MentionedUsers.FIELD,
            ATTRIBUTES,
            EDITED_AT,
            TargetType.TAKEN_DOWN)
        .forEach(field -> fields.set(field, null));
    return fields.update(document.key(), document.version());
  }

  private static FieldWriter content(Comment comment) {
    return new FieldWriter()
        .set(TEXT, comment.text())
        .set(MentionedUsers.FIELD, MentionedUsers.of(comment.text(), comment.mentions()).encode())
        .set(ATTRIBUTES, comment.attributes())
        .set(EDITED_AT, comment.editedAt().orElse(null));
  }
}
