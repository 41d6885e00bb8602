package dev.hearth.internal.comment;

import dev.hearth.api.Comment;
import dev.hearth.api.UserId;
import dev.hearth.internal.paging.HiddenRuns;
import dev.hearth.internal.post.Nonces;
import dev.hearth.internal.table.Activity;
import dev.hearth.internal.table.Buckets;
import dev.hearth.internal.table.FieldReader;
import dev.hearth.internal.table.FieldWriter;
import dev.hearth.internal.table.Ids;
import dev.hearth.spi.Document;
import dev.hearth.spi.Index;
import dev.hearth.spi.Key;
import dev.hearth.spi.Query;
import dev.hearth.spi.Write;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds what others have written directly on a user's posts and comments. Each such comment has an
 * address, which joins that user, whether it is a reply, and a bucket.
 */
public final class AddressedComments {
  static final String ADDRESSEE = "addressee";

  /**
   * With more, a sum over both kinds and one author would pass Firestore's limit of 100 filters.
   */
  private static final int BUCKETS = 12;

  /** Each author or root whose comments are skipped takes a sum of its own. */
  private static final int MOST_SKIPPED = 4;

  /** Whether a comment is on a post or on another comment. */
  public enum Kind {
    COMMENT("c"),
    REPLY("r");

    private final String tag;

    Kind(String tag) {
      this.tag = tag;
    }

    static Kind of(Comment comment) {
      return comment.parentId().isPresent() ? REPLY : COMMENT;
    }
  }

  private final Index newest;
  private final Index nonces;
  private final Index noncesByAuthor;
  private final Index noncesByRoot;

  AddressedComments(String collection, UnaryOperator<Index> declare) {
    UnaryOperator<Index> summed =
        index -> declare.apply(index.oldestFirst(CommentTable.CREATED_AT).summing(Nonces.FIELD));
    this.newest =
        declare.apply(Index.on(collection, ADDRESSEE).newestFirst(CommentTable.CREATED_AT));
    this.nonces = summed.apply(Index.on(collection, ADDRESSEE));
    this.noncesByAuthor = summed.apply(Index.on(collection, CommentTable.AUTHOR, ADDRESSEE));
    this.noncesByRoot = summed.apply(Index.on(collection, CommentTable.ROOT, ADDRESSEE));
  }

  /** Newest first. */
  public Query to(UserId user, Set<Kind> kinds) {
    return Query.of(newest, addresses(user, kinds));
  }

  /** The same list, whose owners are the ids of its authors. */
  public HiddenRuns.OwnedList byAuthors(UserId user, Set<Kind> kinds) {
    return owned(user, kinds, noncesByAuthor);
  }

  /** The same list, whose owners are its encoded roots. */
  public HiddenRuns.OwnedList byRoots(UserId user, Set<Kind> kinds) {
    return owned(user, kinds, noncesByRoot);
  }

  public static boolean isFor(UserId user, @Nullable Document comment) {
    return comment != null
        && comment.fields().get(ADDRESSEE) instanceof String address
        && address.startsWith(Ids.of(user) + ":");
  }

  public static Optional<Write> forgetAddressee(Document comment) {
    return comment.fields().containsKey(ADDRESSEE)
        ? Optional.of(new FieldWriter().set(ADDRESSEE, null).update(comment.key(), null))
        : Optional.empty();
  }

  /** Adds the fields for a new comment, unless it has no addressee. */
  static FieldWriter address(FieldWriter fields, Key key, Comment comment, @Nullable UserId user) {
    return user == null
        ? fields
        : fields
            .set(ADDRESSEE, address(user, Kind.of(comment), Buckets.hash(key, BUCKETS)))
            .set(Nonces.FIELD, Activity.nonce(key.id()));
  }

  private HiddenRuns.OwnedList owned(UserId user, Set<Kind> kinds, Index byOwner) {
    List<String> addresses = addresses(user, kinds);
    return new HiddenRuns.OwnedList(
        to(user, kinds),
        Query.of(nonces, addresses),
        owners -> owners.stream().map(owner -> Query.of(byOwner, owner, addresses)).toList(),
        comment -> new FieldReader(comment).text(byOwner.matched().get(0)),
        MOST_SKIPPED);
  }

  private static List<String> addresses(UserId user, Set<Kind> kinds) {
    return kinds.stream()
        .flatMap(
            kind -> IntStream.range(0, BUCKETS).mapToObj(bucket -> address(user, kind, bucket)))
        .toList();
  }

  private static String address(UserId user, Kind kind, int bucket) {
    return Buckets.joined(Ids.of(user) + ":" + kind.tag, bucket);
  }
}
