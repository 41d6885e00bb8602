package dev.hearth.testkit.contract.notification;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hearth.Hearth;
import dev.hearth.api.CommentDraft;
import dev.hearth.api.CommentId;
import dev.hearth.api.Notification;
import dev.hearth.api.PostId;
import dev.hearth.api.UserId;
import dev.hearth.api.Viewer;
import dev.hearth.memory.InMemoryStore;
import dev.hearth.testkit.contract.support.Budget;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The badge is cheap again after a change that is no news, and misses nothing for it. */
class QuietBadgeTest extends NotificationFixture {
  QuietBadgeTest() {
    super(InMemoryStore::new);
  }

  @Test
  void afterFollowingBack() {
    later().follows().follow(BO, ANN);
    see(ANN);

    later().follows().follow(ANN, BO);
    assertQuietAfterOneCount();

    later().follows().follow(CY, ANN);
    assertThat(lines(ANN)).containsExactly("FOLLOW cy bo *");
  }

  @Test
  void afterDeletingALikedPostBesideALargeGroupAndAComment() {
    PostId kept = publish(ANN);
    PostId deleted = publish(ANN);
    say(BO, kept, "Hi");
    like(kept, BO, CY, DEE, UserId.of("eve"));
    like(deleted, BO);
    see(ANN);

    later().posts().delete(ANN, deleted);

    assertQuietAfterOneCount();
  }

  @Test
  void aTypeThatIsSwitchedOnElsewhereIsCounted() {
    notifications().setEnabled(ANN, Notification.Type.LIKE, false);
    like(publish(ANN), BO);
    assertQuietAfterOneCount();

    test.newInstance().notifications().setEnabled(ANN, Notification.Type.LIKE, true);

    assertThat(lines(ANN)).containsExactly("LIKE bo *");
  }

  @Test
  void someoneNewIsCountedOnceTheyMoveUpAmongTheLatestThree() {
    PostId post = publish(ANN);
    like(post, BO, CY, DEE);
    see(ANN);
    like(post, UserId.of("eve"));
    for (UserId again : List.of(BO, CY, DEE)) {
      hearth().likes().unlike(again, post);
      like(post, again);
    }
    assertThat(lines(ANN)).containsExactly("LIKE dee cy bo +1");

    later().blocks().mute(ANN, DEE);

    assertThat(lines(ANN)).containsExactly("LIKE cy bo eve *");
  }

  @Test
  void afterFollowingBackOneOfManyNewFollowers() {
    saveUsers("fan", 5).forEach(fan -> later().follows().follow(fan, ANN));
    see(ANN);

    later().follows().follow(ANN, UserId.of("fan0"));

    assertQuietAfterOneCount();
  }

  @Test
  void afterALikeOfALargeGroupIsUndone() {
    PostId post = publish(ANN);
    like(post, saveUsers("fan", 5).toArray(UserId[]::new));
    see(ANN);

    like(post, BO);
    hearth().likes().unlike(BO, post);

    assertQuietAfterOneCount();
  }

  @Test
  void aMobileClientsLateLikeIsCountedOnceItMovesUpAmongTheLatestThree() {
    PostId post = publish(ANN);
    plant(ClientLike.writes(layout(), UserId.of("eve"), post, test.clock().instant()));
    like(post, BO, CY, DEE);
    test.clock().advance(Duration.ofHours(1));
    see(ANN);
    test.drain();
    assertThat(lines(ANN)).containsExactly("LIKE dee cy bo +1");

    hearth().likes().unlike(DEE, post);

    assertThat(lines(ANN)).containsExactly("LIKE cy bo eve *");
  }

  @Test
  void aMobileClientsLateLikeKeepsItsGroupAtTheTopWhenItComesAmongTheLatestThree() {
    PostId post = publish(ANN);
    plant(ClientLike.writes(layout(), UserId.of("eve"), post, test.clock().instant()));
    like(post, BO, CY, DEE);
    say(CY, post, "Hi");
    test.clock().advance(Duration.ofHours(1));
    see(ANN);
    test.drain();

    hearth().blocks().mute(ANN, DEE);

    assertThat(lines(ANN)).containsExactly("LIKE cy bo eve *", "COMMENT cy");
    assertThat(
            pages(1, request -> notifications().list(ANN, request)).stream().flatMap(List::stream))
        .containsExactlyElementsOf(listed(ANN));
  }

  @Test
  void aMarkJustAfterAHiddenFloodLeavesTheBadgeQuietAndForgetsNoOne() {
    PostId post = publish(ANN);
    like(post, BO);
    see(ANN);
    hearth().likes().unlike(BO, post);
    hearth().blocks().mute(ANN, CY);
    for (int i = 0; i < 1_100; i++) {
      test.clock().advance(Duration.ofMillis(100));
      hearth().comments().add(CY, post, CommentDraft.text("Hi"));
    }
    String head = head(ANN);

    Budget.reads(500).writes(1).trips(12).check(usageOf(() -> notifications().markSeen(ANN, head)));

    Budget.reads(6).trips(2).check(usageOf(() -> notifications().unreadCount(ANN)));
    like(post, BO);
    assertThat(lines(ANN)).containsExactly("LIKE bo");
  }

  @Test
  void aHiddenFloodAfterAPageDoesNotMakeItsMarkCoverACommentInFlight() {
    PostId post = publish(ANN);
    PostId flooded = publish(ANN);
    hearth().blocks().mute(ANN, CY);
    List<String> head = new ArrayList<>();
    test.faults()
        .beforeNextCommit(
            () -> {
              test.clock().advance(Duration.ofSeconds(1));
              head.add(head(ANN));
            });
    say(BO, post, "Late");
    IntStream.range(0, 250).forEach(i -> say(CY, flooded, "Hi"));

    notifications().markSeen(ANN, head.get(0));

    assertThat(lines(ANN)).containsExactly("COMMENT bo *");
  }

  @Test
  void aMarkCoversEveryCommentOnAHiddenPost() {
    PostId post = publish(ANN);
    List<CommentId> comments = new ArrayList<>();
    for (int i = 0; i < 300; i++) {
      test.clock().advance(Duration.ofMillis(100));
      comments.add(hearth().comments().add(BO, post, CommentDraft.text("Hi")).id());
    }
    like(post, BO, CY, DEE, UserId.of("eve"));
    hearth().moderation().takeDown(Viewer.admin(), post);
    see(ANN);

    hearth().moderation().restore(Viewer.admin(), post);
    comments.forEach(comment -> like(comment, CY));

    assertThat(lines(ANN)).hasSize(301).noneMatch(line -> line.endsWith("*"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"mute", "block", "suspension", "takedown"})
  void whatIsNewButHiddenTakesTwoMoreReadsAndIsCountedOnceItShows(String cause) {
    PostId post = publish(ANN);
    see(ANN);
    like(post, BO);
    IntStream.range(0, 5).forEach(i -> say(BO, post, "Hi"));
    Hearth other = test.newInstance();
    Viewer admin = Viewer.admin();
    Map<String, List<Runnable>> hidingAndShowing =
        Map.of(
            "mute",
                List.of(() -> other.blocks().mute(ANN, BO), () -> other.blocks().unmute(ANN, BO)),
            "block",
                List.of(() -> other.blocks().block(BO, ANN), () -> other.blocks().unblock(BO, ANN)),
            "suspension",
                List.of(
                    () -> other.moderation().suspend(admin, BO),
                    () -> other.moderation().reinstate(admin, BO)),
            "takedown",
                List.of(
                    () -> other.moderation().takeDown(admin, post),
                    () -> other.moderation().restore(admin, post)));

    hidingAndShowing.get(cause).get(0).run();
    assertQuietAfterOneCount(8);

    hidingAndShowing.get(cause).get(1).run();
    assertThat(lines(ANN)).hasSize(6).allMatch(line -> line.endsWith("*"));
  }

  @Test
  void aRequestIsCountedAgainIfTheAccountIsPublicOnlyForAMoment() {
    hearth().users().setPrivate(ANN, true);
    later().follows().follow(BO, ANN);
    later().users().setPrivate(ANN, false);
    assertThat(lines(ANN)).isEmpty();

    later().users().setPrivate(ANN, true);

    assertThat(lines(ANN)).containsExactly("FOLLOW_REQUEST bo *");
  }

  private void assertQuietAfterOneCount() {
    assertQuietAfterOneCount(6);
  }

  private void assertQuietAfterOneCount(int reads) {
    assertThat(notifications().unreadCount(ANN)).isZero();
    Budget.reads(reads)
        .trips(2)
        .check(usageOf(() -> assertThat(notifications().unreadCount(ANN)).isZero()));
  }
}
