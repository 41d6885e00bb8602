package dev.hearth.testkit.contract.moderation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hearth.Hearth;
import dev.hearth.api.CommentDraft;
import dev.hearth.api.CommentId;
import dev.hearth.api.LikeTarget;
import dev.hearth.api.PostDraft;
import dev.hearth.api.PostId;
import dev.hearth.api.Report;
import dev.hearth.api.ReportTarget;
import dev.hearth.api.UserId;
import dev.hearth.api.Viewer;
import dev.hearth.testkit.contract.support.Budget;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A report says what has become of its target. */
class ReportStatusTest extends ModerationFixture {
  private static final Report.Status AS_REPORTED = new Report.Status(false, false, false, false);
  private static final Report.Status DELETED = new Report.Status(true, false, false, false);
  private static final Report.Status EDITED = new Report.Status(false, true, false, false);

  private PostId root;
  private PostId post;
  private CommentId comment;

  @BeforeEach
  void reportAQuoteACommentAndTheirAuthor() {
    root = publish(CY);
    post = hearth().posts().publish(ANN, PostDraft.text("Rude").withQuote(root)).id();
    comment = comment(ANN, root, "Rude");
    for (ReportTarget target : List.of(post, comment, ANN)) {
      test.clock().advance(Duration.ofSeconds(1));
      moderation().report(BO, target, "Spam");
    }
  }

  @Test
  void onlyWhatNowSaysSomethingElseIsEdited() {
    hearth().likes().like(BO, post);
    hearth().users().setPrivate(ANN, true);
    assertThat(statuses()).containsExactly(AS_REPORTED, AS_REPORTED, AS_REPORTED);

    hearth().posts().update(ANN, post, draft -> draft.withImageUrls(List.of("/a.png")));
    hearth().comments().edit(ANN, comment, CommentDraft.text("Polite"));
    hearth().users().update(ANN, profile -> profile.withHandle("anne"));
    assertThat(statuses()).containsExactly(EDITED, EDITED, EDITED);

    hearth().comments().edit(ANN, comment, CommentDraft.text("Rude"));
    assertThat(statuses()).containsExactly(EDITED, AS_REPORTED, EDITED);
  }

  @Test
  void takedownsAndSuspensionsShowUntilTheyAreUndone() {
    hearth().posts().edit(ANN, post, PostDraft.text("Ruder"));
    List<LikeTarget> work = List.of(post, comment);

    work.forEach(target -> moderation().takeDown(MO, target));
    moderation().suspend(MO, ANN);
    assertThat(statuses())
        .containsExactly(
            new Report.Status(false, true, true, true),
            new Report.Status(false, false, true, true),
            new Report.Status(false, false, false, true));

    work.forEach(target -> moderation().restore(MO, target));
    moderation().reinstate(MO, ANN);
    assertThat(statuses()).containsExactly(EDITED, AS_REPORTED, AS_REPORTED);
  }

  @Test
  void aDeletionShowsEvenIfItLeavesAPlaceholder() {
    comment(BO, comment, "A reply");
    moderation().takeDown(MO, comment);

    hearth().posts().delete(ANN, post);
    hearth().comments().delete(ANN, comment);

    assertThat(statuses()).containsExactly(DELETED, DELETED, AS_REPORTED);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aCommentIsDeletedWithItsPostBeforeAnyCleanUp(boolean withItsAuthor) {
    moderation().takeDown(MO, root);
    assertThat(statuses()).containsExactly(AS_REPORTED, AS_REPORTED, AS_REPORTED);

    if (withItsAuthor) {
      hearth().users().delete(CY);
    } else {
      hearth().posts().delete(CY, root);
    }

    assertThat(statuses()).containsExactly(AS_REPORTED, DELETED, AS_REPORTED);
    test.drain();
    assertThat(statuses()).containsExactly(AS_REPORTED, DELETED, AS_REPORTED);
  }

  @Test
  void aMalformedTargetKeepsItsReportInTheQueue() {
    test.skipAudit();
    plant(set(layout().posts().key(post), "text", 7L));

    assertThat(statuses()).containsExactly(EDITED, AS_REPORTED, AS_REPORTED);
  }

  @Test
  void aPageOfCommentsWithNothingInCommonKeepsToItsBudget() {
    List.of(post, comment, ANN).forEach(target -> moderation().resolve(MO, target));
    List<UserId> users = saveUsers("user", 60);
    for (int i = 0; i < 60; i += 3) {
      CommentId rude = comment(users.get(i), publish(users.get(i + 1)), "Rude");
      moderation().report(users.get(i + 2), rude, "Spam");
    }
    Hearth fresh = test.newInstance();

    Budget.reads(4 * 20 + 2)
        .trips(2)
        .check(
            usageOf(
                fresh,
                () ->
                    assertThat(fresh.moderation().reports(Viewer.admin(), PAGE).items())
                        .hasSize(20)));
  }

  private List<Report.Status> statuses() {
    return moderation().reports(MO, PAGE).items().stream().map(Report::status).toList();
  }
}
