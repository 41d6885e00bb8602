package dev.hearth.testkit.contract.notification;

import static dev.hearth.testkit.contract.support.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hearth.Hearth;
import dev.hearth.api.CommentDraft;
import dev.hearth.api.CursorPage;
import dev.hearth.api.CursorRequest;
import dev.hearth.api.ImportRow;
import dev.hearth.api.Notification;
import dev.hearth.api.PostDraft;
import dev.hearth.api.PostId;
import dev.hearth.api.Usage;
import dev.hearth.api.UserId;
import dev.hearth.api.UserProfile;
import dev.hearth.internal.paging.CursorCodec;
import dev.hearth.internal.paging.CursorScope;
import dev.hearth.memory.InMemoryStore;
import dev.hearth.spi.Position;
import dev.hearth.testkit.TestClock;
import dev.hearth.testkit.contract.support.Budget;
import dev.hearth.testkit.contract.support.Layout;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole pages, also where a group's row is not at its true place. */
class NotificationPagingTest extends NotificationFixture {
  NotificationPagingTest() {
    super(InMemoryStore::new);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 7})
  void tiedNotificationsOfEverySourceAppearOnce(int size) {
    List<PostId> posts = IntStream.range(0, 4).mapToObj(i -> publish(ANN)).toList();
    test.clock().advance(Duration.ofSeconds(1));
    hearth().follows().follow(BO, ANN);
    for (PostId post : posts) {
      hearth().likes().like(BO, post);
      hearth().posts().repost(BO, post);
      hearth().comments().add(BO, post, CommentDraft.text("Hi"));
      hearth().posts().publish(BO, PostDraft.text("Oh").withQuote(post));
      hearth().posts().publish(BO, PostDraft.text("@ann"));
    }
    List<Notification> whole = notifications().list(ANN, CursorRequest.first(50)).items();

    List<List<Notification>> pages = pages(size, request -> notifications().list(ANN, request));

    assertThat(whole).map(Notification::id).hasSize(21).doesNotHaveDuplicates();
    assertThat(pages.stream().flatMap(List::stream)).containsExactlyElementsOf(whole);
    assertThat(pages.subList(0, pages.size() - 1)).allMatch(page -> page.size() == size);
  }

  @Test
  void aGroupWhoseLatestLikeIsUndoneFallsBackToItsPlaceOnALaterPage() {
    List<PostId> posts = likedPosts(9);
    for (PostId post : posts.subList(0, 2)) {
      like(post, CY);
      hearth().likes().unlike(CY, post);
    }
    Collections.reverse(posts);

    assertThat(postsIn(2)).isEqualTo(posts);
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 20, 50})
  void moreSuchGroupsThanACursorCanCarryStillAppearOnceAndInOrder(int size) {
    List<PostId> posts = likedPosts(70);
    like(posts.get(69), DEE);
    Collections.reverse(posts);
    posts.subList(1, 70).forEach(post -> like(post, CY));
    hearth().blocks().mute(ANN, CY);

    assertThat(postsIn(size)).isEqualTo(posts);
    assertThat(notifications().list(ANN, CursorRequest.first(1)).nextCursor().orElseThrow())
        .hasSizeLessThan(4_096);
  }

  @Test
  void pagesAboveTheGroupsThatACursorCannotCarryDoNotReadThemAgain() {
    List<PostId> old = likedPosts(70);
    List<PostId> recent = likedPosts(30);
    for (PostId post : old) {
      like(post, CY);
      hearth().likes().unlike(CY, post);
    }
    String next = notifications().list(ANN, CursorRequest.first(10)).nextCursor().orElseThrow();

    Usage second = usageOf(() -> notifications().list(ANN, CursorRequest.of(next, 10)));

    Budget.reads(32).trips(3).check(second);
    old.addAll(recent);
    Collections.reverse(old);
    assertThat(postsIn(10)).isEqualTo(old);
  }

  @Test
  void aShardedGroupThatACursorCannotCarryIsFoundByItsHighestRow() {
    List<PostId> posts = likedPosts(60);
    PostId hot = publish(ANN);
    plant(Layout.sharding(layout().likeCounter(hot), 8));
    test.faults().beforeNextCommit(() -> like(hot, CY));
    like(hot, BO);
    List<PostId> above = likedPosts(60);
    like(hot, DEE);
    test.clock().advance(Duration.ofMinutes(5));
    like(hot, UserId.of("eve"));
    above.forEach(post -> like(post, DEE));
    Stream.of(DEE, UserId.of("eve")).forEach(user -> hearth().blocks().mute(ANN, user));
    test.clock().advance(Duration.ofMinutes(5));

    posts.add(hot);
    posts.addAll(above);
    Collections.reverse(posts);
    assertThat(postsIn(7)).isEqualTo(posts);
  }

  @Test
  void aGroupThatMovesUpDuringPagingIsFoundByARefresh() {
    List<PostId> posts = likedPosts(4);
    String next = notifications().list(ANN, CursorRequest.first(2)).nextCursor().orElseThrow();

    like(posts.get(0), CY);

    assertThat(notifications().list(ANN, CursorRequest.of(next, 5)).items())
        .map(each -> each.post().orElseThrow().id())
        .containsExactly(posts.get(1));
    assertThat(lines(ANN)).startsWith("LIKE cy bo *").hasSize(4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a muted like", "an undone like", "sharding"})
  void aGroupWhoseRowAloneMovesUpDuringPagingKeepsItsPlace(String cause) {
    List<PostId> posts = likedPosts(7);
    hearth().blocks().mute(ANN, CY);
    PostId old = posts.get(1);
    CursorPage<Notification> page = notifications().list(ANN, CursorRequest.first(2));
    List<Notification> listed = new ArrayList<>(page.items());

    switch (cause) {
      case "a muted like" -> like(old, CY);
      case "sharding" -> later().maintenance().shardLikes(old);
      default -> {
        like(old, DEE);
        hearth().likes().unlike(DEE, old);
      }
    }
    while (page.nextCursor().isPresent()) {
      page = later().notifications().list(ANN, CursorRequest.of(page.nextCursor().get(), 2));
      listed.addAll(page.items());
    }

    Collections.reverse(posts);
    assertThat(listed).map(each -> each.post().orElseThrow().id()).isEqualTo(posts);
  }

  /** An instance that is given no clock learns the store's time from its first read. */
  @Test
  void theFirstPageOfANewInstanceIsDatedByTheStoreAndNotTheMachine() {
    TestClock past = new TestClock(Instant.parse("2001-01-01T00:00:00Z"));
    Hearth.Builder builder = Hearth.builder(new InMemoryStore(past)).backgroundWork(false);
    try (Hearth writer = builder.build();
        Hearth reader = builder.build()) {
      List.of(ANN, BO, CY).forEach(user -> writer.users().save(user, UserProfile.named("Someone")));
      writer.blocks().mute(ANN, CY);
      List<PostId> posts = new ArrayList<>();
      for (int i = 0; i < 2; i++) {
        posts.add(writer.posts().publish(ANN, PostDraft.text("A post")).id());
        writer.likes().like(BO, posts.get(i));
        past.advance(Duration.ofMinutes(1));
      }
      String next =
          reader.notifications().list(ANN, CursorRequest.first(1)).nextCursor().orElseThrow();
      past.advance(Duration.ofMinutes(1));

      writer.likes().like(CY, posts.get(0));

      assertThat(reader.notifications().list(ANN, CursorRequest.of(next, 1)).items())
          .map(each -> each.post().orElseThrow().id())
          .containsExactly(posts.get(0));
    }
  }

  @Test
  void newLikesSinceTheLastPageAddFewReadsAndNoRoundTripToTheNext() {
    List<PostId> posts = likedPosts(45);
    CursorRequest second =
        CursorRequest.of(later().notifications().list(ANN, PAGE).nextCursor().orElseThrow(), 20);
    Usage quiet = usageOf(() -> notifications().list(ANN, second));

    posts.subList(40, 45).forEach(post -> like(post, CY, DEE));

    Budget.reads(quiet.reads() + 5 * 2 + 2)
        .trips(quiet.roundTrips())
        .check(usageOf(() -> notifications().list(ANN, second)));
  }

  @Test
  void aCursorDoesNotTellWhenABlockerLikedAPost() {
    PostId old = publish(ANN);
    like(old, CY);
    likedPosts(50);
    like(old, DEE);
    hearth().likes().unlike(DEE, old);
    hearth().blocks().block(CY, ANN);

    String second = notifications().list(ANN, PAGE).nextCursor().orElseThrow();
    String third =
        notifications().list(ANN, CursorRequest.of(second, 20)).nextCursor().orElseThrow();

    assertThat(textIn(second) + textIn(third)).doesNotContain(old.value());
  }

  @Test
  void shardedPostsWhoseRowsAreAheadAddOneReadEachToLaterPagesAndNoRoundTrip() {
    PostId old = publish(ANN);
    hearth().maintenance().shardLikes(old);
    like(old, BO);
    likedPosts(50);
    for (PostId post : likedPosts(20)) {
      hearth().maintenance().shardLikes(post);
      like(post, CY);
    }
    Hearth first = test.newInstance();
    Hearth second = test.newInstance();

    String next = first.notifications().list(ANN, PAGE).nextCursor().orElseThrow();
    second.notifications().list(ANN, CursorRequest.of(next, 20));

    Budget.reads(150).trips(4).check(first.usage());
    Budget.reads(20 * 2 + 21 + 15).trips(3).check(second.usage());
  }

  @Test
  void aShardedPostIsOneGroupEvenWhereItsShardsHoldTimes() {
    PostId hot = publish(ANN);
    plant(Layout.sharding(layout().likeCounter(hot), 8));
    // Cy likes it while Bo's like is on its way to the base.
    test.faults().beforeNextCommit(() -> like(hot, CY));
    like(hot, BO);
    assertThat(stored()).filteredOn(each -> each.fields().containsKey("likedUntil")).hasSize(2);
    List<PostId> posts = likedPosts(3);
    test.clock().advance(Duration.ofMinutes(5));
    like(hot, DEE);

    assertThat(postsIn(1)).containsExactly(hot, posts.get(2), posts.get(1), posts.get(0));
    assertThat(lines(ANN)).startsWith("LIKE dee cy bo *");
  }

  @Test
  void aPageThatPassesTwoThousandHiddenOnesEndsWithACursorThatNamesNone() {
    PostId post = publish(ANN);
    say(CY, post, "Buried");
    Instant now = test.clock().instant().plusSeconds(1);
    hearth()
        .maintenance()
        .importRows(
            IntStream.range(0, 2_050)
                .mapToObj(
                    i -> ImportRow.comment("bo", post, "k" + i, CommentDraft.text("Hi"), now)));
    hearth().blocks().mute(ANN, BO);
    test.skipAudit();

    CursorPage<Notification> first = notifications().list(ANN, PAGE);
    String cursor = first.nextCursor().orElseThrow();

    assertThat(first.items()).isEmpty();
    assertThat(textIn(cursor)).doesNotContain(post.value());
    assertThat(notifications().list(ANN, CursorRequest.of(cursor, 20)).items())
        .map(NotificationFixture::line)
        .containsExactly("COMMENT cy *");
  }

  @Test
  void aCursorCannotCarrySomeoneElsesPostIntoTheList() {
    PostId own = likedPosts(1).get(0);
    PostId foreign = publish(CY);
    like(foreign, BO);

    assertThat(postsCarriedBy(cursorCarrying(own))).containsExactly(own);
    assertThat(postsCarriedBy(cursorCarrying(foreign))).isEmpty();
  }

  @Test
  void aCursorWhoseContentsEndEarlyIsRefused() {
    byte[] whole = cursorCarrying(likedPosts(1).get(0));

    for (int length = 0; length < whole.length - 1; length++) {
      byte[] part = Arrays.copyOf(whole, length);
      assertRefused(() -> postsCarriedBy(part), "damaged");
    }
  }

  /** The contents of a cursor that lies below every row, and carries the likes of one post. */
  private byte[] cursorCarrying(PostId post) {
    byte[] place =
        CursorCodec.endingIn(new Position(Instant.EPOCH, "p" + post.value()), new byte[0]);
    ByteBuffer first =
        ByteBuffer.allocate(2 * Long.BYTES + 2 * Short.BYTES + place.length)
            .putLong(CursorCodec.micros(test.clock().instant().plusSeconds(1)))
            .putLong(CursorCodec.micros(test.clock().instant().plusSeconds(1)))
            .putShort((short) 2)
            .putShort((short) place.length)
            .put(place);
    return CursorCodec.endingIn(new Position(Instant.EPOCH.plusSeconds(1), "f"), first.array());
  }

  private List<PostId> postsCarriedBy(byte[] contents) {
    String cursor =
        CursorCodec.wrap(
            CursorScope.of("notifications", ANN, ANN), CursorCodec.Kind.PAGE, contents);
    return notifications().list(ANN, CursorRequest.of(cursor, 5)).items().stream()
        .map(each -> each.post().orElseThrow().id())
        .toList();
  }

  private static String textIn(String cursor) {
    return new String(Base64.getUrlDecoder().decode(cursor), StandardCharsets.UTF_8);
  }

  private List<PostId> likedPosts(int count) {
    List<PostId> posts = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      posts.add(publish(ANN));
      like(posts.get(i), BO);
    }
    return posts;
  }

  private List<PostId> postsIn(int pageSize) {
    return pages(pageSize, request -> notifications().list(ANN, request)).stream()
        .flatMap(List::stream)
        .map(each -> each.post().orElseThrow().id())
        .toList();
  }
}
