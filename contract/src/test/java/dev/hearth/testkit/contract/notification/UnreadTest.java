package dev.hearth.testkit.contract.notification;

import static dev.hearth.testkit.contract.support.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.hearth.api.CommentDraft;
import dev.hearth.api.CommentId;
import dev.hearth.api.CursorRequest;
import dev.hearth.api.LikeService;
import dev.hearth.api.NotFoundException;
import dev.hearth.api.PostDraft;
import dev.hearth.api.PostId;
import dev.hearth.api.UserId;
import dev.hearth.api.Viewer;
import dev.hearth.internal.paging.CursorCodec;
import dev.hearth.internal.paging.CursorScope;
import dev.hearth.memory.InMemoryStore;
import dev.hearth.spi.Document;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is unread, and what marking as seen covers. */
class UnreadTest extends NotificationFixture {
  private PostId post;

  UnreadTest() {
    super(InMemoryStore::new);
  }

  @BeforeEach
  void publishAPost() {
    post = publish(ANN);
  }

  @Test
  void likingUnlikingAndLikingAgainIsOnePersonInOneUnreadGroup() {
    like(post, BO);
    hearth().likes().unlike(BO, post);
    like(post, BO, CY);

    assertThat(lines(ANN)).containsExactly("LIKE cy bo *");
  }

  @Test
  void whatWasSeenDoesNotNotifyAgainHoweverMuchLaterItIsRepeated() {
    Runnable act =
        () -> {
          like(post, BO);
          later().posts().repost(BO, post);
          later().follows().follow(BO, ANN);
        };
    act.run();
    see(ANN);
    hearth().likes().unlike(BO, post);
    hearth().posts().undoRepost(BO, post);
    hearth().follows().unfollow(BO, ANN);
    test.clock().advance(Duration.ofDays(30));
    test.drain();
    see(ANN);

    act.run();
    assertThat(lines(ANN)).containsExactly("FOLLOW bo", "REPOST bo", "LIKE bo");

    like(post, CY);
    assertThat(lines(ANN)).startsWith("LIKE cy bo *");
  }

  @Test
  void twentyRejectedRequestsNotifyOnce() {
    hearth().users().setPrivate(ANN, true);
    int unread = 0;
    for (int i = 0; i < 20; i++) {
      later().follows().follow(BO, ANN);
      assertThat(lines(ANN)).hasSize(1);
      unread += notifications().unreadCount(ANN);
      see(ANN);
      later().follows().reject(ANN, BO);
      test.clock().advance(Duration.ofHours(1));
    }

    assertThat(unread).isEqualTo(1);
    assertThat(lines(ANN)).isEmpty();
  }

  @Test
  void whatArrivesAfterThePageStaysUnreadEvenAtTheSameInstant() {
    hearth().likes().like(BO, post);
    String head = head(ANN);
    hearth().likes().like(CY, post);
    hearth().comments().add(DEE, post, CommentDraft.text("Hi"));

    notifications().markSeen(ANN, head);

    assertThat(lines(ANN)).hasSize(2).allMatch(line -> line.endsWith("*"));
  }

  @Test
  void aCommitThatWasPlannedBeforeThePageAndLandsAfterItIsUnread() {
    PostId other = publish(ANN);
    test.faults()
        .beforeNextCommit(
            () -> {
              like(other, CY);
              see(ANN);
            });

    like(post, BO);

    assertThat(lines(ANN)).containsExactly("LIKE cy", "LIKE bo *");
  }

  @Test
  void aNewLikeThatReplacesAnUndoneOneIsNoticed() {
    like(post, BO);
    see(ANN);

    hearth().likes().unlike(BO, post);
    hearth().likes().like(CY, post);

    assertThat(lines(ANN)).containsExactly("LIKE cy *");
  }

  @Test
  void laterChangesToASeenCauseDoNotMakeItUnread() {
    CommentId comment = say(BO, post, "Hello");
    later().follows().follow(BO, ANN);
    see(ANN);

    like(comment, CY);
    later().comments().edit(BO, comment, CommentDraft.text("Hello there"));
    later().follows().follow(ANN, BO);

    assertThat(lines(ANN)).containsExactly("FOLLOW bo", "COMMENT bo");
    assertThat(lines(BO)).containsExactly("FOLLOW ann *", "LIKE cy *");
  }

  @Test
  void aHiddenCauseThatTheMarkCoveredStaysReadThroughLaterChanges() {
    CommentId restored = say(CY, post, "Hello");
    CommentId comment = say(BO, post, "Hello");
    PostId quote = later().posts().publish(BO, PostDraft.text("See").withQuote(post)).id();
    later().moderation().takeDown(Viewer.admin(), restored);
    hearth().blocks().mute(ANN, BO);
    see(ANN);

    like(comment, DEE);
    like(quote, DEE);
    hearth().moderation().restore(Viewer.admin(), restored);
    hearth().blocks().unmute(ANN, BO);

    assertThat(lines(ANN)).containsExactly("QUOTE bo", "COMMENT bo", "COMMENT cy");
  }

  @Test
  void someoneWhoMovesUpAmongTheLatestThreeStaysReadThroughLaterChanges() {
    UserId eve = UserId.of("eve");
    save(eve);
    List.of(eve, BO, CY, DEE).forEach(user -> later().follows().follow(user, ANN));
    like(post, eve, BO, CY, DEE);
    see(ANN);

    LikeService likes = test.newInstance(builder -> builder.reactions("up", "love", "joy")).likes();
    likes.react(eve, post, "love");
    likes.react(eve, post, "joy");
    later().blocks().mute(ANN, DEE);
    assertThat(lines(ANN)).containsExactly("LIKE cy bo eve", "FOLLOW cy bo eve");

    later().follows().follow(ANN, eve);
    assertThat(lines(ANN)).containsExactly("LIKE cy bo eve", "FOLLOW cy bo eve");
  }

  @Test
  void whatWasHiddenWhenItArrivedIsCountedOnceItIsShown() {
    hearth().blocks().mute(ANN, BO);
    String head = head(ANN);
    like(post, BO);
    notifications().markSeen(ANN, head);
    assertThat(lines(ANN)).isEmpty();

    hearth().blocks().unmute(ANN, BO);

    assertThat(lines(ANN)).containsExactly("LIKE bo *");
  }

  @Test
  void theMarkNeverMovesBack() {
    like(post, BO);
    String older = head(ANN);
    say(CY, post, "Hi");
    assertThat(notifications().markSeen(ANN, head(ANN)).changed()).isTrue();

    assertThat(notifications().markSeen(ANN, older).changed()).isFalse();
    assertThat(lines(ANN)).containsExactly("COMMENT cy", "LIKE bo");
  }

  @Test
  void theCountStopsAtAHundredAndOneMarkCoversThemAll() {
    IntStream.range(0, 105).forEach(i -> say(BO, post, "Hi"));
    assertThat(notifications().unreadCount(ANN)).isEqualTo(100);

    see(ANN);

    assertThat(lines(ANN)).hasSize(105).containsOnly("COMMENT bo");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2})
  void aHeadCursorWithATimeInTheFutureIsRefused(int which) {
    byte[] times =
        ByteBuffer.allocate(3 * Long.BYTES)
            .putLong(which * Long.BYTES, Long.MAX_VALUE / 100)
            .array();
    String forged =
        CursorCodec.wrap(CursorScope.of("notifications", ANN, ANN), CursorCodec.Kind.HEAD, times);

    assertRefused(() -> notifications().markSeen(ANN, forged), "damaged");
  }

  @ParameterizedTest(name = "before request {0}")
  @ValueSource(ints = {1, 2, 3, 8})
  void aFirstFollowerWhoComesDuringAMarkIsUnread(int request) {
    like(post, BO);
    String head = head(ANN);
    test.faults().beforeCall(request, () -> later().follows().follow(BO, ANN));

    notifications().markSeen(ANN, head);

    assertThat(lines(ANN)).containsExactly("FOLLOW bo *", "LIKE bo");
  }

  @Test
  void aRequestThatWasNeverShownIsUnreadWhenItIsMadeAgain() {
    hearth().users().setPrivate(ANN, true);
    hearth().blocks().mute(ANN, CY);
    later().follows().follow(CY, ANN);
    see(ANN);
    later().follows().unfollow(CY, ANN);
    hearth().blocks().unmute(ANN, CY);

    later().follows().follow(CY, ANN);

    assertThat(lines(ANN)).containsExactly("FOLLOW_REQUEST cy *");
  }

  @Test
  void anApprovalThatWasMutedAtTheMarkStaysRead() {
    hearth().users().setPrivate(CY, true);
    hearth().follows().follow(ANN, CY);
    hearth().blocks().mute(ANN, CY);
    later().follows().approve(CY, ANN);
    see(ANN);

    later().blocks().unmute(ANN, CY);

    assertThat(lines(ANN)).containsExactly("REQUEST_APPROVED cy");
  }

  @Test
  void onlyTheUsersOwnHeadCursorMarks() {
    like(post, BO);
    say(BO, post, "Hi");
    String paging = notifications().list(ANN, CursorRequest.first(1)).nextCursor().orElseThrow();

    assertRefused(() -> notifications().markSeen(ANN, head(BO)), "another list or viewer");
    assertRefused(() -> notifications().markSeen(ANN, paging), "not a head cursor");
    assertRefused(() -> notifications().markSeen(ANN, " "), "head cursor is empty");
    assertRefused(() -> notifications().list(ANN, CursorRequest.of(head(ANN), 5)), "head cursor");
    UserId nobody = UserId.of("nobody");
    assertThatExceptionOfType(NotFoundException.class).isThrownBy(() -> see(nobody));
    assertThat(notifications().unreadCount(ANN)).isEqualTo(2);
  }

  @Test
  void aMobileClientsLikeIsUnreadEvenIfTheUserLookedBeforeItWasTakenIn() {
    plant(ClientLike.writes(layout(), BO, post, test.clock().instant()));
    test.clock().advance(Duration.ofHours(1));
    see(ANN);
    assertThat(lines(ANN)).isEmpty();

    test.newInstance().maintenance().runPending(Duration.ofMinutes(1));

    assertThat(lines(ANN)).containsExactly("LIKE bo *");
  }

  @Test
  void aHostThatReadsNoNotificationsRewritesNoMobileClientsLike() {
    plant(ClientLike.writes(layout(), BO, post, test.clock().instant()));
    List<Document> before = stored();

    test.drain();
    assertThat(stored()).isEqualTo(before);

    notifications().unreadCount(CY);
    test.drain();
    assertThat(lines(ANN)).containsExactly("LIKE bo *");
  }
}
