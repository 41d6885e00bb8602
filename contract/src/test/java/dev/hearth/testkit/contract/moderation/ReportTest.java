package dev.hearth.testkit.contract.moderation;

import static dev.hearth.testkit.contract.support.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.hearth.Hearth;
import dev.hearth.api.ChangeEvent;
import dev.hearth.api.CommentId;
import dev.hearth.api.ExportItem;
import dev.hearth.api.Limits;
import dev.hearth.api.PostDraft;
import dev.hearth.api.PostId;
import dev.hearth.api.Report;
import dev.hearth.api.ReportTarget;
import dev.hearth.api.UserId;
import dev.hearth.api.UserProfile;
import dev.hearth.api.Viewer;
import dev.hearth.internal.moderation.ReportTable;
import dev.hearth.spi.CommitOutcome;
import dev.hearth.spi.Document;
import dev.hearth.spi.Write;
import dev.hearth.testkit.FaultyStore;
import dev.hearth.testkit.contract.support.Budget;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Filing, listing and resolving reports. */
class ReportTest extends ModerationFixture {
  @Test
  void aModeratorStillSeesWhatWasReportedAfterAnEditAndADeletion() {
    PostDraft draft = PostDraft.text("Rude").withTitle("Title").withImageUrls(List.of("/a.png"));
    List<String> tags = List.of("An insult");
    PostId post = hearth().posts().publish(ANN, draft.withTags(tags).withAttribute("k", "v")).id();
    CommentId comment = comment(ANN, publish(CY), "Ruder");
    List.of(post, comment, ANN).forEach(target -> report(BO, target));

    hearth().posts().edit(ANN, post, PostDraft.text("Polite"));
    hearth().posts().delete(ANN, post);
    hearth().comments().delete(ANN, comment);
    hearth().users().save(ANN, UserProfile.named("Someone else"));
    test.drain();

    Optional<String> none = Optional.empty();
    Optional<PostId> noQuote = Optional.empty();
    assertThat(open())
        .allMatch(report -> report.author().equals(ANN) && report.reporter().equals(BO))
        .extracting(Report::target, Report::content)
        .containsExactly(
            tuple(
                post,
                new Report.Content(
                    Optional.of("Title"),
                    none,
                    "Rude",
                    tags,
                    List.of("/a.png"),
                    Map.of("k", "v"),
                    noQuote)),
            tuple(
                comment,
                new Report.Content(none, none, "Ruder", List.of(), List.of(), Map.of(), noQuote)),
            tuple(
                ANN,
                new Report.Content(
                    Optional.of("Ann"),
                    Optional.of("ann"),
                    "",
                    List.of(),
                    List.of(),
                    Map.of(),
                    noQuote)));
    assertThat(moderation().resolve(MO, post).changed()).isTrue();
  }

  @Test
  void theReportOfAQuoteNamesTheQuotedPostUntilItsAuthorIsErased() {
    PostId original = publish(CY);
    PostId quote = hearth().posts().publish(ANN, PostDraft.text("Ugh").withQuote(original)).id();
    Hearth fresh = test.newInstance();

    Budget.reads(6)
        .writes(1)
        .trips(3)
        .check(usageOf(fresh, () -> fresh.moderation().report(BO, quote, "Spam")));
    hearth().posts().delete(ANN, quote);
    hearth().posts().delete(CY, original);
    test.drain();
    assertThat(open()).map(kept -> kept.content().quoted()).containsExactly(Optional.of(original));

    hearth().users().delete(CY);
    test.drain();
    assertThat(open()).map(kept -> kept.content().quoted()).containsExactly(Optional.empty());
    assertThat(storedReports())
        .allSatisfy(kept -> assertThat(kept.fields()).doesNotContainKeys("quoted", "quotedAuthor"));
  }

  @Test
  void eachUserCountsOnceAndResolvingClosesOneTargetsReports() {
    PostId post = publish(ANN);
    report(BO, post);
    report(BO, ANN);
    report(CY, post);
    assertThat(moderation().report(BO, post, "Again").changed()).isFalse();
    assertThat(open())
        .extracting(Report::target, Report::reason, Report::openReports)
        .containsExactly(tuple(post, "Spam", 2L), tuple(ANN, "Spam", 1L), tuple(post, "Spam", 2L));

    moderation().resolve(MO, post);

    assertThat(moderation().report(BO, post, "Again").changed()).isFalse();
    assertThat(open()).extracting(Report::target).containsExactly(ANN);
    assertThat(moderation().reportsAbout(MO, ANN, PAGE).items())
        .extracting(
            Report::reporter, report -> report.resolvedAt().isPresent(), Report::openReports)
        .containsExactly(tuple(CY, true, 0L), tuple(BO, false, 1L), tuple(BO, true, 0L));
  }

  @Test
  void theReportedNeverLearnWhoReported() {
    UserId reporter = UserId.of("whistleblower");
    save(reporter);
    List<ChangeEvent> events = new ArrayList<>();
    PostId post = publish(ANN);
    test.newInstance(builder -> builder.changeListener(events::add))
        .moderation()
        .report(reporter, post, "Spam");
    Viewer herself = Viewer.moderator(ANN);

    assertThat(hearth().users().export(ANN, ANN).toList().toString())
        .doesNotContain("whistleblower", "Spam");
    assertThat(events).singleElement().matches(event -> event.user().isEmpty());
    assertThat(moderation().reports(herself, PAGE).items()).isEmpty();
    assertThat(moderation().reportsAbout(herself, ANN, PAGE).items()).isEmpty();
    assertThat(moderation().resolve(herself, post).changed()).isFalse();
    assertForbidden(() -> hearth().users().export(herself, reporter), "admin");
    assertThat(open()).hasSize(1);
  }

  @Test
  void theReportersExportHasTheirReasonAndNotTheOthersText() {
    PostId post = publish(ANN, "Rude");
    report(BO, post);
    Instant at = test.clock().instant();

    assertThat(exported(BO, ExportItem.Kind.REPORT))
        .containsExactly(Map.of("post", post.value(), "reason", "Spam", "at", at));
  }

  @ParameterizedTest
  @ValueSource(strings = {"ann", "bo"})
  void itGoesWithTheAccountOfEitherOfItsUsers(String leaver) {
    PostId post = publish(ANN);
    report(BO, post);
    report(BO, ANN);
    moderation().resolve(MO, post);

    hearth().users().delete(UserId.of(leaver));
    assertThat(moderation().reportsAbout(MO, ANN, PAGE).items()).isEmpty();
    test.drain();

    assertThat(storedReports()).isEmpty();
  }

  @Test
  void oneThatLandsDuringItsAuthorsErasureIsRemovedToo() {
    PostId post = publish(ANN);
    FaultyStore.HeldCommit late = inFlight(() -> report(BO, post));
    hearth().users().delete(ANN);
    runDueJobs();

    assertThat(late.deliver().join()).isInstanceOf(CommitOutcome.Committed.class);
    test.drain();

    assertThat(storedReports()).isEmpty();
  }

  @Test
  void theReportsAboutASuspendedUserStayInTheQueue() {
    report(BO, ANN);

    moderation().suspend(MO, ANN);

    assertThat(open()).hasSize(1);
  }

  @Test
  void badReportsAreRefusedWithTheirCause() {
    PostId post = publish(ANN);
    String family = "\uD83D\uDC68\u200D\uD83D\uDC69\u200D\uD83D\uDC67";

    assertRefused(() -> moderation().report(BO, post, " \u200B"), "reason is empty");
    assertRefused(() -> moderation().report(BO, post, "x".repeat(1_001)), "reason", "1000");
    assertRefused(() -> moderation().report(BO, post, "a\0b"), "reason", "NUL");
    assertRefused(() -> report(ANN, post), "themselves");
    assertRefused(() -> report(ANN, ANN), "themselves");
    assertRefused(() -> report(BO, SLUG), "outside content");
    assertThatThrownBy(() -> report(UserId.of("nobody"), post)).hasMessageContaining("no profile");

    assertThat(moderation().report(BO, post, family.repeat(1_000)).changed()).isTrue();
  }

  @Test
  void reportingKeepsToItsBudget() {
    CommentId comment = comment(ANN, publish(CY), "Rude");
    Hearth fresh = test.newInstance();

    Budget.reads(4).writes(1).trips(2).check(usageOf(() -> report(BO, ANN)));
    Budget.reads(8)
        .writes(1)
        .trips(3)
        .check(usageOf(fresh, () -> fresh.moderation().report(BO, comment, "Spam")));
  }

  @Test
  void aPageKeepsToItsBudgetAndHasEachReportOnce() {
    List<UserId> reporters = saveUsers("reporter", 25);
    List<UserId> reported = saveUsers("reported", 25);
    IntStream.range(0, 25)
        .forEach(i -> moderation().report(reporters.get(i), reported.get(i), "Spam"));
    reporters.forEach(user -> moderation().report(user, publish(ANN), "Spam"));
    Budget budget = Budget.reads(3 * 20 + 3).trips(3);

    budget.check(usageOf(() -> assertThat(moderation().reports(MO, PAGE).items()).hasSize(20)));
    budget.check(
        usageOf(() -> assertThat(moderation().reportsAbout(MO, ANN, PAGE).items()).hasSize(20)));
    assertThat(open()).hasSize(50).doesNotHaveDuplicates();
  }

  @Test
  void manyReportsAreResolvedInBatchesEvenIfAReplyIsLost() {
    List<UserId> reporters = saveUsers("reporter", 130);
    PostId post = publish(ANN);
    reporters.forEach(user -> report(user, post));
    reporters.forEach(user -> report(user, ANN));
    List<ChangeEvent> events = new ArrayList<>();
    Hearth listening = test.newInstance(builder -> builder.changeListener(events::add));

    Budget.reads(132).writes(130).trips(6).check(usageOf(() -> moderation().resolve(MO, post)));
    test.faults().loseNextReply();
    assertThat(listening.moderation().resolve(MO, ANN).changed()).isTrue();

    assertThat(open()).isEmpty();
    assertThat(events).hasSize(2);
  }

  @Test
  void aFullLastBatchTakesOneMoreRead() {
    saveUsers("reporter", 100).forEach(user -> report(user, ANN));

    Budget.reads(103).writes(100).trips(5).check(usageOf(() -> moderation().resolve(MO, ANN)));

    assertThat(open()).isEmpty();
  }

  @Test
  void theReportsOfTheLargestPostAreResolvedAndErasedInCommitsThatFit() {
    Hearth roomy = test.newInstance(builder -> builder.limits(Limits.defaults().withText(500_000)));
    PostId post = roomy.posts().publish(ANN, PostDraft.text("x".repeat(500_000))).id();
    saveUsers("reporter", 24).forEach(user -> report(user, post));

    moderation().resolve(MO, post);
    assertThat(open()).isEmpty();

    hearth().users().delete(ANN);
    test.drain();
    assertThat(storedReports()).isEmpty();
  }

  @Test
  void repairPutsAReportBackInTheQueueAndRemovesOneWhoseUserIsGone() {
    UserId gone = UserId.of("gone");
    save(gone);
    report(BO, ANN);
    report(gone, ANN);
    plant(
        set(new ReportTable(layout().schema()).key(BO, ANN), "bucket", 99L),
        new Write.Delete(layout().profiles().key(gone), null));

    assertThat(hearth().maintenance().repair().faults()).hasSize(2);

    assertThat(open())
        .extracting(Report::reporter, Report::openReports)
        .containsExactly(tuple(BO, 1L));
  }

  private void report(UserId user, ReportTarget target) {
    test.clock().advance(Duration.ofMillis(10));
    assertThat(moderation().report(user, target, "Spam").changed()).isTrue();
  }

  private List<Report> open() {
    return all(request -> moderation().reports(MO, request));
  }

  private List<Document> storedReports() {
    return storedIn(new ReportTable(layout().schema()));
  }
}
