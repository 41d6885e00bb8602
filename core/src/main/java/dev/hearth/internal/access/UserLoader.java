package dev.hearth.internal.access;

import dev.hearth.api.UserId;
import dev.hearth.api.Viewer;
import dev.hearth.internal.call.Call;
import dev.hearth.internal.call.Chunks;
import dev.hearth.internal.call.Found;
import dev.hearth.internal.call.Pending;
import dev.hearth.spi.Key;
import dev.hearth.spi.Query;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads how a viewer stands to users: their current profiles, and any follow or block. */
public final class UserLoader {
  private final ProfileTable profiles;
  private final PairTable pairs;
  private final ProfileCache cache;

  public UserLoader(ProfileTable profiles, PairTable pairs, long cacheBytes) {
    this.profiles = profiles;
    this.pairs = pairs;
    this.cache = new ProfileCache(profiles, cacheBytes);
  }

  /** One user, whose profile is read whole. If it is malformed, that is an error. */
  public Pending<ViewerRelation> relation(Call call, Viewer viewer, UserId user) {
    return call.get(keys(viewer, user)).map(found -> relation(call, viewer, user, found));
  }

  /** The documents that decide a relation, for a caller that reads them with others. */
  public List<Key> keys(Viewer viewer, UserId user) {
    List<Key> keys = new ArrayList<>(accountKeys(viewer, user));
    if (viewer instanceof UserId self && cache.guess(user).filter(Profile::isPrivate).isPresent()) {
      keys.add(profiles.key(self));
    }
    return keys;
  }

  /** If it rests on a follow of a private account, this needs the viewer's profile too. */
  public ViewerRelation relation(Call call, Viewer viewer, UserId user, Found found) {
    return accountRelation(viewer, user, found)
        .unlessViewerIsDeleted(
            () -> {
              Key own = profiles.key((UserId) viewer);
              return profiles.isDeleting((found.has(own) ? found : call.get(own).await()).get(own));
            });
  }

  /** The documents for {@link #accountRelation}. */
  public List<Key> accountKeys(Viewer viewer, UserId user) {
    return viewer instanceof UserId self && !self.equals(user)
        ? List.of(profiles.key(user), pairs.key(self, user))
        : List.of(profiles.key(user));
  }

  /** Enough to decide whether the viewer sees the account, but not its activity. */
  public ViewerRelation accountRelation(Viewer viewer, UserId user, Found found) {
    Profile profile = found.decode(profiles.key(user), profiles::decode).orElse(null);
    if (profile != null) {
      cache.remember(profile);
    }
    Pair pair =
        viewer instanceof UserId self
            ? pairs.decode(self, user, found.get(pairs.key(self, user)))
            : null;
    return ViewerRelation.of(viewer, user, profile, pair);
  }

  /** For one or two users, whose profiles are read whole. A malformed one is an error. */
  public RelationLookup uncached(Call call, Viewer viewer) {
    return users ->
        call.get(users.stream().flatMap(user -> keys(viewer, user).stream()).toList())
            .map(
                found ->
                    users.stream()
                            .collect(
                                Collectors.toMap(
                                    user -> user, user -> relation(call, viewer, user, found)))
                        ::get);
  }

  /** For any users. */
  public RelationLookup anyone(Call call, Viewer viewer) {
    return anyoneBut(call, viewer, pair -> false);
  }

  /** As {@link #anyone}, but a muted user is given no profile, which hides their posts. */
  public RelationLookup unmuted(Call call, UserId viewer) {
    return anyoneBut(call, viewer, pair -> pair.has(viewer, EdgeType.MUTES));
  }

  private RelationLookup anyoneBut(Call call, Viewer viewer, Predicate<Pair> isLeftOut) {
    return users -> {
      Pending<Map<UserId, Pair>> related = pairs(call, viewer, users);
      return profilesFor(call, viewer, users)
          .map(
              found -> {
                Map<UserId, Pair> pairs = related.await();
                Map<UserId, Profile> kept = new HashMap<>(found);
                kept.keySet()
                    .removeIf(user -> pairs.containsKey(user) && isLeftOut.test(pairs.get(user)));
                return relations(call, viewer, kept, pairs);
              });
    };
  }

  /** The same in two round trips, without reading the pairs of followed, public users. */
  public RelationLookup anyone(Call call, UserId viewer, Pending<Set<String>> followed) {
    return users ->
        profilesFor(call, viewer, users)
            .map(
                found -> {
                  Set<String> ids = followed.await();
                  List<UserId> open = new ArrayList<>(users);
                  open.removeIf(
                      user ->
                          ids.contains(user.value())
                              && found.containsKey(user)
                              && !found.get(user).isPrivate());
                  return relations(call, viewer, found, pairs(call, viewer, open).await());
                });
  }

  /** For users in the follow list that the viewer has just read, which rules out a block. */
  public RelationLookup followed(Call call, UserId viewer) {
    return users -> profiles(call, users).map(found -> followed(call, viewer, users, found));
  }

  /** The same, with their profiles at hand. Only a follow that may have come too late is read. */
  public Function<UserId, ViewerRelation> followed(
      Call call, UserId viewer, Collection<UserId> users, Map<UserId, Profile> found) {
    List<UserId> newlyPrivate =
        users.stream()
            .filter(user -> found.containsKey(user) && found.get(user).privateSince() != null)
            .toList();
    Map<UserId, Pair> related = pairs(call, viewer, newlyPrivate).await();
    return user ->
        newlyPrivate.contains(user)
            ? ViewerRelation.of(viewer, user, found.get(user), related.get(user))
            : new ViewerRelation(viewer, user, found.get(user), true, false, false);
  }

  /**
   * What could stop an actor's change to some authors' work. Only profiles that are private,
   * deleted or suspended are read, so any other is null here.
   */
  public record Restrictions(
      Found found, @Nullable Profile actor, Function<UserId, ViewerRelation> relations) {}

  /** Reads the restrictions and some other documents, in one round trip. */
  public Restrictions restrictions(
      Call call, UserId actor, List<UserId> authors, List<Key> others) {
    List<Key> keys = new ArrayList<>(others);
    authors.stream()
        .filter(author -> !author.equals(actor))
        .forEach(author -> keys.add(pairs.key(actor, author)));
    Pending<Found> documents = call.get(keys);
    Map<UserId, Profile> restricted = new HashMap<>();
    call.query(profiles.restricting(actor, authors)).await().documents().stream()
        .map(profiles::decode)
        .forEach(profile -> restricted.put(profile.id(), profile));
    Found found = documents.await();
    Profile own = restricted.get(actor);
    return new Restrictions(
        found,
        own,
        author -> {
          Pair pair = pairs.decode(actor, author, found.get(pairs.key(actor, author)));
          return ViewerRelation.of(actor, author, restricted.get(author), pair)
              .unlessViewerIsDeleted(() -> Policy.isDeleting(own));
        });
  }

  public Pending<Map<UserId, Profile>> profiles(Call call, Collection<UserId> users) {
    return cache.read(call, users);
  }

  /** The viewer's pairs, by the other user. Strangers have none and cost nothing. */
  public Pending<Map<UserId, Pair>> pairs(Call call, Viewer viewer, Collection<UserId> users) {
    if (!(viewer instanceof UserId self)) {
      return Pending.of(Map.of());
    }
    List<UserId> others = users.stream().filter(user -> !user.equals(self)).toList();
    return pairsFoundBy(
        call,
        self,
        Chunks.forQueries(others).stream().map(chunk -> pairs.between(self, chunk)).toList());
  }

  /** The pairs that some queries find, by the viewer's other user. */
  public Pending<Map<UserId, Pair>> pairsFoundBy(Call call, UserId viewer, List<Query> queries) {
    return call.documents(queries)
        .map(
            documents -> {
              Map<UserId, Pair> found = new HashMap<>();
              documents.stream()
                  .map(pairs::decode)
                  .forEach(pair -> found.put(pair.other(viewer), pair));
              return found;
            });
  }

  /** The profiles of those of the users who are suspended, or whose deletion is under way. */
  public Map<UserId, Profile> barred(Call call, List<UserId> users) {
    return call
        .documents(Chunks.forQueries(users).stream().map(profiles::barred).toList())
        .await()
        .stream()
        .filter(profiles::exists)
        .map(profiles::salvage)
        .collect(Collectors.toMap(Profile::id, profile -> profile));
  }

  /** Spares the next join a failed proof of a profile that this instance has changed. */
  public void forget(UserId user) {
    cache.forget(user);
  }

  /** The viewer's own profile matters if any of the others may be private. */
  private Pending<Map<UserId, Profile>> profilesFor(Call call, Viewer viewer, Set<UserId> users) {
    Set<UserId> wanted = new LinkedHashSet<>(users);
    if (viewer instanceof UserId self && !users.stream().allMatch(this::wasPublic)) {
      wanted.add(self);
    }
    return profiles(call, wanted);
  }

  private Function<UserId, ViewerRelation> relations(
      Call call, Viewer viewer, Map<UserId, Profile> found, Map<UserId, Pair> related) {
    Map<UserId, Profile> known = new HashMap<>(found);
    BooleanSupplier isDeleted =
        () ->
            Policy.isDeleting(
                known.computeIfAbsent(
                    (UserId) viewer, self -> profiles(call, List.of(self)).await().get(self)));
    return user ->
        ViewerRelation.of(viewer, user, found.get(user), related.get(user))
            .unlessViewerIsDeleted(isDeleted);
  }

  private boolean wasPublic(UserId user) {
    return cache.guess(user).filter(profile -> !profile.isPrivate()).isPresent();
  }
}
