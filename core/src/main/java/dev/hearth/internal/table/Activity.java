package dev.hearth.internal.table;

import dev.hearth.api.UserId;
import dev.hearth.spi.Document;
import dev.hearth.spi.Index;
import dev.hearth.spi.Key;
import dev.hearth.spi.Query;
import dev.hearth.spi.Write;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The fields by which notifications find what has happened to a user. They ride on writes that a
 * change makes anyway, such as that to a post's counter.
 *
 * <p>Each such write stores a time and a new random number. While the sum of a user's recent
 * numbers stays the same, nothing has happened.
 */
public final class Activity {
  public static final String NONCE = "notifyNonce";

  /** When a post last took in a like that was older than what its author had seen. */
  public static final String LATE_LIKE_AT = "lateLikeAt";

  private static final String RECIPIENT = "notifies";

  private static final String AT = "notifiedAt";

  private static final int NONCE_BITS = 40;

  /** No reader of a post or a comment sees any of these. */
  public static final Set<String> FIELDS =
      Set.of(RECIPIENT, AT, NONCE, LATE_LIKE_AT, Group.LIKES.field, Group.REPOSTS.field);

  private Activity() {}

  /**
   * What is grouped by its target. The target holds a time that none of the group is later than.
   */
  public enum Group {
    LIKES("likedUntil"),
    REPOSTS("repostedUntil");

    private final String field;

    Group(String field) {
      this.field = field;
    }

    /** Each user's targets, by that time. */
    Index index(String collection) {
      return Index.on(collection, RECIPIENT).newestFirst(field);
    }

    public Optional<Instant> until(@Nullable Document part) {
      return Optional.ofNullable(part)
          .flatMap(found -> new FieldReader(found).ifReadable(field, Instant.class));
    }

    /** The update, which also moves the time on from what was read. */
    public Write reaching(Write update, @Nullable Document read, Instant time) {
      return Writes.also(update, field, until(read).filter(time::isBefore).orElse(time));
    }

    /** The update, which also removes the time. */
    public Write clearing(Write update) {
      return Writes.also(update, field, Write.Removal.FIELD);
    }
  }

  static Index sums(String collection) {
    return Index.on(collection, RECIPIENT).oldestFirst(AT).summing(NONCE);
  }

  public static Index byRecipient(String collection) {
    return Index.on(collection, RECIPIENT);
  }

  /** A write that also tells a user of itself. The seed must differ from that of the last write. */
  public static Write noting(Write write, UserId recipient, Instant at, String seed) {
    Write noted = Writes.also(write, RECIPIENT, address(recipient, write.key()));
    return Writes.also(Writes.also(noted, AT, at), NONCE, nonce(seed));
  }

  /** How a document names the user whom it notifies. */
  public static String address(UserId recipient, Key document) {
    return Buckets.joined(Ids.of(recipient), Buckets.ofShard(document));
  }

  /** The query for all that an index of addresses holds for a user. */
  public static Query addressedTo(Index index, UserId recipient) {
    return Query.of(index, Buckets.allJoined(Ids.of(recipient)));
  }

  public static FieldWriter clear(FieldWriter fields) {
    FIELDS.forEach(field -> fields.set(field, null));
    return fields;
  }

  /** Above zero, and small enough for millions to be added up exactly. */
  public static long nonce(String seed) {
    UUID digest = UUID.nameUUIDFromBytes(seed.getBytes(StandardCharsets.UTF_8));
    return 1 + (digest.getLeastSignificantBits() & ((1L << NONCE_BITS) - 1));
  }
}
