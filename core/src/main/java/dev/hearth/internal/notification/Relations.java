package dev.hearth.internal.notification;

import dev.hearth.api.UserId;
import dev.hearth.internal.access.EdgeType;
import dev.hearth.internal.access.Pair;
import dev.hearth.internal.access.Profile;
import dev.hearth.internal.access.UserLoader;
import dev.hearth.internal.access.ViewerRelation;
import dev.hearth.internal.call.Call;
import dev.hearth.internal.call.Pending;
import dev.hearth.internal.feature.Context;
import dev.hearth.internal.follow.BatchRelations;
import dev.hearth.spi.Query;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How a user stands to the people in their notifications, over the course of one call.
 *
 * <p>Those are mostly followers, and each follower's pair is a billed read. So where it is cheaper,
 * only the pairs with a block or a mute are read, and the user's follow list tells the rest.
 */
final class Relations {
  private final Context context;
  private final Call call;
  private final Recipient recipient;
  private final UserId user;

  private final Map<UserId, ViewerRelation> known = new HashMap<>();
  private final Set<UserId> muted = new HashSet<>();
  private @Nullable Pending<Set<String>> followList;

  Relations(Context context, Call call, Recipient recipient) {
    this.context = context;
    this.call = call;
    this.recipient = recipient;
    this.user = recipient.id();
    known.put(user, ViewerRelation.of(user, user, recipient.profile(), null));
  }

  ViewerRelation to(UserId other) {
    load(List.of(other));
    return Objects.requireNonNull(known.get(other));
  }

  boolean isMuted(UserId other) {
    load(List.of(other));
    return muted.contains(other);
  }

  /** Reads what is not known yet, in one round trip. */
  void load(Collection<UserId> people) {
    List<UserId> others =
        people.stream().filter(each -> !known.containsKey(each)).distinct().toList();
    if (others.isEmpty()) {
      return;
    }
    UserLoader users = context.users();
    List<Query> blocksAndMutes = context.schema().pairs().blocksAndMutes(user, others);
    boolean fewPairs =
        Math.min(others.size(), recipient.followers() + recipient.following())
            <= blocksAndMutes.size() + 1;
    Pending<Map<UserId, Pair>> related =
        fewPairs ? users.pairs(call, user, others) : users.pairsFoundBy(call, user, blocksAndMutes);
    Pending<Set<String>> followed = fewPairs ? Pending.of(Set.of()) : followList();
    Map<UserId, Profile> profiles = users.profiles(call, others).await();
    Map<UserId, Pair> pairs = related.await();

    Set<String> listed = followed.await();
    List<UserId> onlyListed =
        others.stream()
            .filter(other -> listed.contains(other.value()) && !pairs.containsKey(other))
            .toList();
    Function<UserId, ViewerRelation> byList = users.followed(call, user, onlyListed, profiles);
    onlyListed.forEach(other -> known.put(other, byList.apply(other)));
    for (UserId other : others) {
      Pair pair = pairs.get(other);
      known.putIfAbsent(other, ViewerRelation.of(user, other, profiles.get(other), pair));
      if (pair != null && pair.has(user, EdgeType.MUTES)) {
        muted.add(other);
      }
    }
  }

  private Pending<Set<String>> followList() {
    if (followList == null) {
      followList =
          recipient.following() > 0
              ? new BatchRelations(context).followed(call, user)
              : Pending.of(Set.of());
    }
    return followList;
  }
}
