package dev.hearth.benchmarks.overhead;

import dev.hearth.Hearth;
import dev.hearth.StorageSchema;
import dev.hearth.api.CommentDraft;
import dev.hearth.api.PostDraft;
import dev.hearth.api.PostId;
import dev.hearth.api.PrivateProfile;
import dev.hearth.api.UserId;
import dev.hearth.api.UserProfile;
import dev.hearth.internal.Features;
import dev.hearth.memory.InMemoryStore;
import dev.hearth.spi.DocumentStore;
import dev.hearth.spi.Key;
import dev.hearth.spi.Write;
import dev.hearth.testkit.TestClock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * An in-memory store with so many posts and as many edges. One user, {@link #me}, has a hundred of
 * everything that can be listed; in a large store, more readers of 200 authors stand beside them.
 */
public final class Dataset {
  static final int LISTED = 100;
  private static final int FOLLOWS = 200;
  private static final int MOST_READERS = 500;
  private static final Map<Integer, Dataset> LARGE = new HashMap<>();

  final InMemoryStore store = new InMemoryStore();
  final List<UserId> users = new ArrayList<>();
  final List<PostId> posts = new ArrayList<>();
  final List<UserId> readers = new ArrayList<>();
  final UserId me;

  /** A private account with a hundred requests. */
  final UserId owner;

  final UserId loner;
  final PostId popular;

  private final SplittableRandom random = new SplittableRandom(1);
  private final TestClock clock = new TestClock(Instant.now().minus(Duration.ofDays(31)));
  private final Hearth seeder = on(store).clock(clock).build();
  private int edges;

  private Dataset(int size) {
    // The store builds an index when a query first names it.
    seeder.maintenance().checkIndexes();
    for (int i = 0; i < Math.max(5 * LISTED, size / 20); i++) {
      users.add(signUp("user" + i));
    }
    me = signUp("me");
    owner = signUp("owner");
    loner = signUp("loner");
    for (int i = 0; i < size; i++) {
      clock.advance(Duration.ofDays(30).dividedBy(size));
      UserId author = i < LISTED ? me : any(users.subList(2 * LISTED, users.size()));
      posts.add(seeder.posts().publish(author, PostDraft.text("A post. ".repeat(15))).id());
    }
    popular = posts.get(0);
    fillLists();
    readers.add(me);
    while (edges + FOLLOWS <= size / 2) {
      boolean reader = readers.size() < MOST_READERS;
      UserId user = any(users);
      List<UserId> authors =
          Stream.generate(() -> any(users))
              .filter(author -> !author.equals(user))
              .distinct()
              .limit(reader ? FOLLOWS : 10)
              .toList();
      if (!readers.contains(user)) {
        follow(user, authors);
        if (reader) {
          readers.add(user);
        }
      }
    }
    while (edges < size) {
      edges += seeder.likes().like(any(users), anyLikeable()).changed() ? 1 : 0;
    }
  }

  /** A small dataset is made afresh. A large one takes a minute, and is shared. */
  public static synchronized Dataset of(int size) {
    return size <= 10_000 ? new Dataset(size) : LARGE.computeIfAbsent(size, Dataset::new);
  }

  /** Collecting a large heap must not turn into a failed call. */
  static Hearth.Builder on(DocumentStore store) {
    return Hearth.builder(store).backgroundWork(false).timeout(Duration.ofMinutes(1));
  }

  public InMemoryStore store() {
    return store;
  }

  <T> T any(List<T> items) {
    return items.get(random.nextInt(items.size()));
  }

  /** Not one of mine, which some users are blocked from. */
  PostId anyLikeable() {
    return any(posts.subList(LISTED, posts.size()));
  }

  /** Undoes the import of an account at once, which deleting it would not. */
  void dropProfile(String user) {
    Key key = Features.schema(StorageSchema.DEFAULT_PREFIX).profiles().key(UserId.of(user));
    store.commit(List.of(new Write.Delete(key, null)), Duration.ofMinutes(1)).join();
  }

  /** As long as a Firebase uid. */
  static UserId id(String name) {
    return UserId.of(name + "-".repeat(28 - name.length()));
  }

  private UserId signUp(String name) {
    seeder.users().save(id(name), UserProfile.named(name).withHandle("handle_" + name));
    return id(name);
  }

  private void fillLists() {
    follow(me, users.subList(2 * LISTED, 2 * LISTED + FOLLOWS));
    seeder.users().setPrivate(owner, true);
    seeder.users().savePrivateProfile(me, me, PrivateProfile.empty().withEmail("me@example.com"));
    for (int i = 0; i < LISTED; i++) {
      UserId friend = users.get(2 * LISTED + i);
      follow(friend, List.of(me, owner));
      seeder.likes().like(friend, popular);
      seeder.comments().add(friend, popular, CommentDraft.text("A comment"));
      for (int fan = 0; fan < 3; fan++) {
        clock.advance(Duration.ofSeconds(1));
        seeder.likes().like(users.get(2 * LISTED + (3 * i + fan) % LISTED), posts.get(i));
      }
      seeder.moderation().report(loner, posts.get(LISTED + i), "Spam");
      seeder.likes().like(me, posts.get(LISTED + i));
      seeder.bookmarks().add(me, posts.get(LISTED + i));
      seeder.blocks().block(me, users.get(i));
      seeder.blocks().mute(me, users.get(LISTED + i));
      edges += 8;
    }
  }

  private void follow(UserId user, List<UserId> others) {
    edges +=
        (int) seeder.follows().followAll(user, others).stream().filter(r -> r.changed()).count();
  }
}
