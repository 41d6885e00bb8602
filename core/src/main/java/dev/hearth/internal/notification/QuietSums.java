package dev.hearth.internal.notification;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.hearth.api.UserId;
import dev.hearth.spi.Document;
import java.time.Instant;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * The {@link ActivitySums} at which this instance has counted nothing unread. A sum also moves for
 * what is no news, such as a deleted post or a muted person's like. Each holds for one version of
 * the user's {@link ReadState}, so a mark or a switch in any process ends it.
 */
final class QuietSums {
  /** With more, checking them would cost about as much as counting again. */
  private static final int MOST_HIDDEN = 100;

  /** Nothing is unread while the sum is the same and what was hidden stays so. */
  private record Quiet(Instant stateVersion, long sum, Hidden hidden) {}

  private final Cache<UserId, Quiet> latest =
      Caffeine.newBuilder()
          .maximumWeight(20_000)
          .weigher((UserId user, Quiet quiet) -> 1 + quiet.hidden().size())
          .executor(Runnable::run)
          .build();

  /** The user's sum, if it still holds. That takes reads only if something was hidden. */
  OptionalLong find(UserId user, @Nullable Document state, Visibility visibility) {
    Quiet quiet = latest.getIfPresent(user);
    return quiet != null
            && quiet.stateVersion().equals(versionOf(state))
            && quiet.hidden().stillHolds(visibility)
        ? OptionalLong.of(quiet.sum())
        : OptionalLong.empty();
  }

  /** The sum must have been read before the scan that ruled out news. */
  void remember(UserId user, @Nullable Document state, long sum, Hidden hidden) {
    if (hidden.size() <= MOST_HIDDEN) {
      latest.put(user, new Quiet(versionOf(state), sum, hidden));
    }
  }

  void forget(UserId user) {
    latest.invalidate(user);
  }

  private static Instant versionOf(@Nullable Document state) {
    return state == null ? Instant.EPOCH : state.version();
  }
}
