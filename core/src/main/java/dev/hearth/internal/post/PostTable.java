package dev.hearth.internal.post;

import dev.hearth.api.Mention;
import dev.hearth.api.Post;
import dev.hearth.api.PostDraft;
import dev.hearth.api.PostId;
import dev.hearth.api.UserId;
import dev.hearth.internal.access.Profile;
import dev.hearth.internal.cache.CachedTable;
import dev.hearth.internal.cipher.IdCipher;
import dev.hearth.internal.mention.MentionedUsers;
import dev.hearth.internal.paging.QueryStream;
import dev.hearth.internal.table.Activity;
import dev.hearth.internal.table.ActivityIndexes;
import dev.hearth.internal.table.Buckets;
import dev.hearth.internal.table.CounterField;
import dev.hearth.internal.table.CounterRef;
import dev.hearth.internal.table.FieldReader;
import dev.hearth.internal.table.FieldWriter;
import dev.hearth.internal.table.Ids;
import dev.hearth.internal.table.Lenient;
import dev.hearth.internal.table.Table;
import dev.hearth.internal.targets.TargetType;
import dev.hearth.internal.text.Tags;
import dev.hearth.spi.Document;
import dev.hearth.spi.Index;
import dev.hearth.spi.Key;
import dev.hearth.spi.Null;
import dev.hearth.spi.Query;
import dev.hearth.spi.Write;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Posts, each with its like count. The document id is the post id. */
public final class PostTable extends Table {
  /** The total of the comments on a post. Outside content has the same counter. */
  public static final CounterField COMMENT_COUNT = CounterField.named("commentCount");

  public static final CounterField REPOST_COUNT = CounterField.named("repostCount");

  /** Who may comment; absent if everyone may. Edits leave it as it is. */
  public static final String COMMENT_POLICY = "commentPolicy";

  private static final String LIKE_COUNT = "likeCount";

  private static final String AUTHOR = "author";
  private static final String TITLE = "title";
  private static final String TEXT = "text";
  private static final String IMAGE_URLS = "imageUrls";
  private static final String ATTRIBUTES = "attributes";
  private static final String ADDED_TAGS = "addedTags";
  private static final String CREATED_AT = "createdAt";
  private static final String EDITED_AT = "editedAt";

  /**
   * Ends the author field of a post that is taken down, which keeps it out of every query for the
   * author's posts: the security rules could not filter it out of a client's. No id has a line
   * break.
   */
  private static final String TAKEN_DOWN_SUFFIX = "\ntakenDown";

  /** The latest timeline asks for none of these. */
  private static final List<Long> PRIVATE_BUCKETS =
      Buckets.ALL.stream().map(bucket -> ~bucket).toList();

  private final CounterField likes = declareLikes();
  private final Index byAuthor = declare(on(AUTHOR).newestFirst(CREATED_AT));
  private final Index latest = declare(on(Buckets.FIELD).newestFirst(CREATED_AT));

  /** An aggregate leaves out the documents that lack its summed field, as reposts do. */
  private final Index counted = declare(on(AUTHOR).summing(Buckets.FIELD));

  private final Index quotes =
      declare(on(Quotes.QUOTED_AUTHOR, Quotes.BUCKET).newestFirst(CREATED_AT));
  private final Index quoteNonces =
      declare(on(Quotes.NOTIFIES).oldestFirst(CREATED_AT).summing(Nonces.FIELD));
  private final Index nonces = declare(on(AUTHOR).oldestFirst(CREATED_AT).summing(Nonces.FIELD));

  private final Index latestNonces =
      declare(on(Buckets.FIELD).oldestFirst(CREATED_AT).summing(Nonces.FIELD));

  private final Index byAuthorAndBucket =
      declare(on(AUTHOR, Buckets.FIELD).newestFirst(CREATED_AT));

  /** Mobile clients and format 1 edit, like and shard without raising the revision. */
  private final Index states =
      declare(
          on(CachedTable.REVISION, EDITED_AT, LIKE_COUNT, likes.shardsField())
              .summing(Nonces.FIELD));

  private final ActivityIndexes activity =
      new ActivityIndexes(name(), this::declare, Activity.Group.LIKES, Activity.Group.REPOSTS);

  public PostTable(String prefix) {
    super(prefix + "posts");
    declare(COMMENT_COUNT);
    declare(REPOST_COUNT);
  }

  /** A post that mentions no one. */
  public static Post from(
      PostId id, UserId author, PostDraft draft, Instant createdAt, @Nullable Instant editedAt) {
    return from(id, author, draft, List.of(), createdAt, editedAt);
  }

  public static Post from(
      PostId id,
      UserId author,
      PostDraft draft,
      List<Mention> mentions,
      Instant createdAt,
      @Nullable Instant editedAt) {
    Tags tags = Tags.of(draft.text(), draft.tags());
    return new Post(
        id,
        author,
        draft.title(),
        draft.text(),
        draft.imageUrls(),
        draft.attributes(),
        createdAt,
        Optional.ofNullable(editedAt),
        tags.all(),
        tags.inText(),
        mentions,
        draft.tags());
  }

  public Key key(PostId post) {
    return keyOf(PostIds.documentId(post));
  }

  public CounterRef likes(PostId post) {
    return likes.at(key(post));
  }

  public ActivityIndexes activity() {
    return activity;
  }

  /** All of an author's posts and reposts, including those that are taken down. */
  public Query by(UserId author) {
    return by(filedUnder(author, true));
  }

  /** The values that the author field has in an author's posts. */
  public static List<String> filedUnder(UserId author, boolean withTakenDown) {
    return withTakenDown
        ? List.of(author.value(), authorField(author, true))
        : List.of(author.value());
  }

  /** What the author's post count counts: their posts, without their reposts. */
  Query countedFor(UserId author) {
    return Query.of(counted, filedUnder(author, true));
  }

  /** The quotes of all of an author's posts, newest first. */
  public Query quoting(IdCipher cipher, UserId author) {
    return Query.of(quotes, cipher.digest(author.value()), Buckets.ALL);
  }

  /** For sums of the nonces of those quotes. */
  public Query quoteNonces(IdCipher cipher, UserId author) {
    return Query.of(quoteNonces, Buckets.allJoined(cipher.digest(author.value())));
  }

  /** The posts and reposts of up to 30 authors. */
  public Query by(List<String> authors) {
    return Query.of(byAuthor, authors);
  }

  /** An author's posts that are in the latest timeline's buckets, or else those that are not. */
  Query by(UserId author, boolean inLatest) {
    return Query.of(byAuthorAndBucket, author.value(), inLatest ? Buckets.ALL : PRIVATE_BUCKETS);
  }

  public Query latest() {
    return Query.of(latest, Buckets.ALL);
  }

  /** For sums of the nonces of up to 30 authors' posts. */
  public Query noncesBy(List<String> authors) {
    return Query.of(nonces, authors);
  }

  public Query latestNonces() {
    return Query.of(latestNonces, Buckets.ALL);
  }

  /** The sum of the nonces of up to 30 authors' posts from a time on. */
  public Query noncesSince(List<String> authors, Instant time) {
    return Query.of(nonces, authors).after(QueryStream.before(time));
  }

  public PostId idOf(Key key) {
    return FieldReader.idIn(key, () -> PostId.of(key.id()));
  }

  public Post decode(Document document) {
    FieldReader fields = new FieldReader(document);
    PostId id = idOf(document.key());
    UserId author =
        PostIds.authorOf(id)
            .filter(
                named ->
                    authorField(named, TargetType.isTakenDown(document))
                        .equals(fields.text(AUTHOR)))
            .orElseThrow(() -> FieldReader.malformed(document.key(), "author differs from its id"));
    String text = fields.text(TEXT);
    List<String> addedTags = fields.strings(ADDED_TAGS);
    Tags tags = Tags.of(text, addedTags);
    return new Post(
        id,
        author,
        fields.optional(TITLE, String.class),
        text,
        fields.strings(IMAGE_URLS),
        fields.stringMap(ATTRIBUTES),
        fields.required(CREATED_AT, Instant.class),
        fields.optional(EDITED_AT, Instant.class),
        tags.all(),
        tags.inText(),
        MentionedUsers.of(document).in(text),
        addedTags);
  }

  /** The post or, if it is malformed, its images alone. */
  Post salvage(PostId id, UserId author, Document document) {
    FieldReader fields = new FieldReader(document);
    PostDraft images = PostDraft.text("").withImageUrls(fields.readableStrings(IMAGE_URLS));
    Instant createdAt = fields.ifReadable(CREATED_AT, Instant.class).orElse(document.version());
    return Lenient.decode(document, this::decode).orElse(from(id, author, images, createdAt, null));
  }

  /** Whether {@link #countedFor} finds the post. */
  boolean isCountedFor(UserId author, Document document) {
    return document.fields().get(AUTHOR) instanceof String filed
        && filedUnder(author, true).contains(filed)
        && document.fields().containsKey(Buckets.FIELD);
  }

  Map<String, Object> export(Document document) {
    Map<String, Object> data =
        new FieldReader(document)
            .select(
                AUTHOR,
                TITLE,
                TEXT,
                IMAGE_URLS,
                ATTRIBUTES,
                ADDED_TAGS,
                CREATED_AT,
                EDITED_AT,
                COMMENT_POLICY,
                TargetType.TAKEN_DOWN);
    data.put(AUTHOR, Ids.userIn(document.key(), 0).value());
    data.put("id", document.key().id());
    return data;
  }

  /** Empty for a post that has no valid bucket. */
  Optional<Boolean> isInLatest(Document post) {
    boolean isPrivate =
        post.fields().get(Buckets.FIELD) instanceof Long bucket && PRIVATE_BUCKETS.contains(bucket);
    return isPrivate || Buckets.hasBucket(post) ? Optional.of(!isPrivate) : Optional.empty();
  }

  Write place(Document post, boolean inLatest, @Nullable Instant version) {
    return new FieldWriter()
        .set(Buckets.FIELD, bucket(post.key(), inLatest))
        .update(post.key(), version);
  }

  /** Takes a post out of its author's list and the latest timeline's, or puts it back. */
  public Write refile(PostId post, Profile author, boolean takenDown) {
    return new FieldWriter()
        .set(AUTHOR, authorField(author.id(), takenDown))
        .set(Buckets.FIELD, bucket(key(post), !takenDown && !author.isPrivate()))
        .update(key(post), null);
  }

  Write create(Post post, long nonce, boolean inLatest) {
    Key key = key(post.id());
    return content(post)
        .set(AUTHOR, post.authorId().value())
        .set(CREATED_AT, post.createdAt())
        .set(Buckets.FIELD, bucket(key, inLatest))
        .set(Nonces.FIELD, nonce)
        .set(LIKE_COUNT, 0L)
        .set(likes.shardsField(), 0L)
        .currentFormat()
        .create(key);
  }

  /** The fields of a post that says nothing: those that clients expect and the cache proves. */
  public FieldWriter blank() {
    return new FieldWriter()
        .set(TEXT, "")
        .set(IMAGE_URLS, List.of())
        .set(ATTRIBUTES, Map.of())
        .set(EDITED_AT, Null.VALUE)
        .set(LIKE_COUNT, 0L)
        .set(likes.shardsField(), 0L);
  }

  CachedTable cached() {
    return new CachedTable(
        states,
        List.of(byAuthor, latest),
        key -> PostIds.namesPost(key) || PostIds.namesRepost(key));
  }

  /** Ends every cached copy of a post, and gives it the fields by which a new one is proved. */
  Write renew(Document post, long random) {
    FieldWriter fields =
        new FieldWriter()
            .set(CachedTable.REVISION, CachedTable.firstRevision(random))
            .add(LIKE_COUNT, 0)
            .add(likes.shardsField(), 0);
    // The version keeps the null from replacing the time of an edit that has just been made.
    return isEdited(post)
        ? fields.update(post.key(), null)
        : fields.set(EDITED_AT, Null.VALUE).update(post.key(), post.version());
  }

  boolean isEdited(Document post) {
    return post.fields().containsKey(EDITED_AT);
  }

  /** Takes no version, which likes would starve. The author's profile is the guard. */
  public Write edit(Post post, String token) {
    return content(post).token(token).update(key(post.id()), null);
  }

  private static String authorField(UserId author, boolean takenDown) {
    return takenDown ? author.value() + TAKEN_DOWN_SUFFIX : author.value();
  }

  private static long bucket(Key key, boolean inLatest) {
    return inLatest ? Buckets.of(key) : ~Buckets.of(key);
  }

  private static FieldWriter content(Post post) {
    return new FieldWriter()
        .set(TITLE, post.title().orElse(null))
        .set(TEXT, post.text())
        .set(IMAGE_URLS, post.imageUrls())
        .set(ATTRIBUTES, post.attributes())
        .set(ADDED_TAGS, post.addedTags().isEmpty() ? null : post.addedTags())
        .set(TagTable.LISTED_TAGS, post.tags().isEmpty() ? null : post.tags())
        .set(MentionedUsers.FIELD, MentionedUsers.of(post.text(), post.mentions()).encode())
        .set(EDITED_AT, post.editedAt().<Object>map(time -> time).orElse(Null.VALUE));
  }
}
