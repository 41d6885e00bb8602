package dev.hearth.internal.cipher;

import dev.hearth.internal.call.Call;
import dev.hearth.internal.call.Found;
import dev.hearth.internal.paging.SecretTable;
import dev.hearth.spi.CommitOutcome;
import dev.hearth.spi.Key;
import dev.hearth.spi.Write;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The database's one {@link IdCipher}. Its key is made with the first repost or quote and never
 * changes, so an instance reads it once. While there is none, nothing has been encrypted.
 */
public final class IdCiphers {
  private final SecretTable secrets;
  private volatile @Nullable IdCipher known;

  public IdCiphers(String prefix) {
    this.secrets = new SecretTable(prefix);
  }

  /** A cipher, and the write that must go with its use if it is new. */
  public record ForCommit(IdCipher cipher, List<Write> writes) {}

  public Key key() {
    return secrets.keyOf("posts");
  }

  /** The cipher, if this instance has read it. */
  public Optional<IdCipher> known() {
    return Optional.ofNullable(known);
  }

  /** The documents that a look-up must include for {@link #in}. */
  public List<Key> unread() {
    return known == null ? List.of(key()) : List.of();
  }

  /** Keeps the key, if a look-up has found it. */
  public void learn(Found found) {
    if (known == null) {
      found.decode(key(), secrets::decode).ifPresent(secret -> known = new IdCipher(secret));
    }
  }

  public Optional<IdCipher> in(Found found) {
    learn(found);
    return known();
  }

  public Optional<IdCipher> find(Call call) {
    return in(call.get(unread()).await());
  }

  /** The stored cipher, or else a new one. Of two rivals, only one can commit theirs. */
  public ForCommit forCommit(Call call, Found found) {
    return in(found).map(cipher -> new ForCommit(cipher, List.of())).orElseGet(() -> create(call));
  }

  /** For work that need not save round trips. A new key is stored by a commit of its own. */
  public IdCipher findOrCreate(Call call) {
    for (int attempt = 1; ; attempt++) {
      Optional<IdCipher> stored = find(call);
      if (stored.isPresent()) {
        return stored.get();
      }
      if (!(call.commit(create(call).writes()).await() instanceof CommitOutcome.Committed)) {
        call.backOffFromConflict(attempt);
      }
    }
  }

  private ForCommit create(Call call) {
    byte[] secret =
        ByteBuffer.allocate(SecretTable.KEY_BYTES)
            .putLong(call.randomLong())
            .putLong(call.randomLong())
            .array();
    return new ForCommit(new IdCipher(secret), List.of(secrets.create(key(), secret)));
  }
}
