package dev.hearth.testkit.contract.moderation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hearth.Hearth;
import dev.hearth.api.CommentId;
import dev.hearth.api.CommentPolicy;
import dev.hearth.api.PostId;
import dev.hearth.api.Usage;
import dev.hearth.api.Viewer;
import dev.hearth.spi.Document;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A moderator's powers end with their own account. */
class SuspendedModeratorTest extends ModerationFixture {
  private PostId post;
  private CommentId comment;

  @BeforeEach
  void giveMoAnAccountAndSomethingToModerate() {
    save(MO_ID);
    post = publish(ANN, "Rude");
    comment = comment(BO, post, "Ruder");
    moderation().report(CY, post, "Spam");
  }

  @Test
  void aSuspendedModeratorIsRefusedUntilSomeoneElseReinstatesThem() {
    moderation().suspend(Viewer.admin(), MO_ID);
    assertPowerless("the moderator is suspended");

    moderation().reinstate(Viewer.moderator(CY), MO_ID);

    assertThat(moderation().reports(MO, PAGE).items()).hasSize(1);
    assertThat(moderation().takeDown(MO, post).changed()).isTrue();
  }

  @Test
  void aDeletedModeratorIsRefusedDuringAndAfterTheErasure() {
    hearth().users().delete(MO_ID);
    assertPowerless("has been deleted");

    test.drain();
    assertPowerless("has been deleted");
  }

  @Test
  void aSuspendedModeratorCanStillDeleteTheirOwnAccount() {
    moderation().suspend(MO, MO_ID);

    assertThat(hearth().users().delete(MO, MO_ID).changed()).isTrue();
    assertPowerless("the moderator is suspended");
  }

  @Test
  void theCheckTakesOneReadAndOneRoundTrip() {
    assertThat(usageOf(() -> moderation().suspend(Viewer.admin(), BO)))
        .isEqualTo(new Usage(1, 1, 0, 2));
    assertThat(usageOf(() -> moderation().suspend(MO, CY))).isEqualTo(new Usage(2, 1, 0, 3));
    Usage page = coldPage(Viewer.admin());
    assertThat(coldPage(MO)).isEqualTo(new Usage(page.reads() + 1, 0, 0, page.roundTrips() + 1));
  }

  @Test
  void theNextReadOfAnotherInstanceIsRefusedButTheyStillReadAsAUser() {
    hearth().users().setPrivate(ANN, true);
    PostId open = publish(CY);
    Hearth other = test.newInstance();
    assertThat(other.users().summaries(MO, List.of(MO_ID, ANN))).hasSize(2);
    assertThat(other.posts().findAll(MO, List.of(post, open))).hasSize(2);

    moderation().suspend(Viewer.admin(), MO_ID);

    assertForbidden(() -> other.posts().findAll(MO, List.of(post, open)), "suspended");
    assertThat(ids(other.posts().findAll(MO_ID, List.of(post, open)))).containsExactly(open);
  }

  private Usage coldPage(Viewer viewer) {
    Hearth cold = test.newInstance();
    return usageOf(cold, () -> cold.timelines().latest(viewer, PAGE));
  }

  private void assertPowerless(String cause) {
    List<Document> before = stored();
    List<ThrowingCallable> calls =
        List.of(
            () -> moderation().reinstate(MO, MO_ID),
            () -> moderation().suspend(MO, ANN),
            () -> moderation().takeDown(MO, post),
            () -> moderation().restore(MO, comment),
            () -> moderation().reports(MO, PAGE),
            () -> moderation().reportsAbout(MO, ANN, PAGE),
            () -> moderation().resolve(MO, post),
            () -> hearth().posts().find(MO, post),
            () -> hearth().timelines().byAuthor(MO, ANN, PAGE),
            () -> hearth().posts().delete(MO, post),
            () -> hearth().comments().delete(MO, comment),
            () -> hearth().comments().setPolicy(MO, post, CommentPolicy.CLOSED),
            () -> hearth().likes().deleteContent(MO, SLUG),
            () -> hearth().users().delete(MO, ANN));

    calls.forEach(call -> assertForbidden(call, cause));
    assertThat(stored()).isEqualTo(before);
  }
}
