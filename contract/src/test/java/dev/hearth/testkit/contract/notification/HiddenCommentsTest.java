package dev.hearth.testkit.contract.notification;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hearth.api.CommentDraft;
import dev.hearth.api.ImportRow;
import dev.hearth.api.Notification;
import dev.hearth.api.PostId;
import dev.hearth.api.Viewer;
import dev.hearth.memory.InMemoryStore;
import java.time.Duration;
import java.time.Instant;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Thousands of comments that the user is not shown bury nothing, and are not read one by one. */
class HiddenCommentsTest extends NotificationFixture {
  private static final int FLOOD = 2_100;

  private PostId flooded;

  HiddenCommentsTest() {
    super(InMemoryStore::new);
  }

  @BeforeEach
  void replyAndLike() {
    PostId post = publish(ANN);
    like(post, CY);
    say(CY, say(ANN, post, "Mine"), "Buried");
    flooded = publish(ANN);
    test.skipAudit();
  }

  @Test
  void byAMutedAuthorWithAnothersCommentAmongThem() {
    Instant start = flood(i -> i == FLOOD / 3 ? "dee" : "bo", Duration.ofSeconds(1));
    hearth().blocks().mute(ANN, BO);

    assertCheaplyListed("COMMENT dee *", "REPLY cy *", "LIKE cy *");
    assertThat(listed(ANN).get(0).at()).isEqualTo(start.plusSeconds(FLOOD / 3));
  }

  @Test
  void onAPostThatIsTakenDown() {
    flood(i -> i % 2 == 0 ? "bo" : "dee", Duration.ofSeconds(1));
    hearth().moderation().takeDown(Viewer.admin(), flooded);

    assertCheaplyListed("REPLY cy *", "LIKE cy *");
  }

  @Test
  void ofATypeThatIsSwitchedOff() {
    flood(i -> "bo", Duration.ZERO);
    notifications().setEnabled(ANN, Notification.Type.COMMENT, false);

    assertCheaplyListed("REPLY cy *", "LIKE cy *");
  }

  /** Comments of one instant cannot be parted by time, so each is read. */
  @Test
  void thatCannotBeSkippedHideNothingFromTheBadge() {
    flood(i -> "bo", Duration.ZERO);
    hearth().blocks().mute(ANN, BO);

    assertThat(lines(ANN)).containsExactly("REPLY cy *", "LIKE cy *");
  }

  private Instant flood(IntFunction<String> author, Duration apart) {
    Instant start = test.clock().instant().plusSeconds(1);
    test.clock().advance(Duration.ofHours(1));
    hearth()
        .maintenance()
        .importRows(
            IntStream.range(0, FLOOD)
                .mapToObj(
                    i ->
                        ImportRow.comment(
                            author.apply(i),
                            flooded,
                            "k" + i,
                            CommentDraft.text("Hi"),
                            start.plus(apart.multipliedBy(i)))));
    return start;
  }

  private void assertCheaplyListed(String... expected) {
    assertThat(notifications().list(ANN, PAGE).items())
        .map(NotificationFixture::line)
        .containsExactly(expected);
    assertThat(lines(ANN)).containsExactly(expected);
    assertThat(usageOf(() -> notifications().list(ANN, PAGE)).reads()).isLessThan(150);
    assertThat(usageOf(() -> notifications().unreadCount(ANN)).reads()).isLessThan(200);
  }
}
