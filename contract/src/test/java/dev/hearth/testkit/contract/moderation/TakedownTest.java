package dev.hearth.testkit.contract.moderation;

import static dev.hearth.testkit.contract.support.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.hearth.Hearth;
import dev.hearth.api.CommentDraft;
import dev.hearth.api.CommentId;
import dev.hearth.api.CommentView;
import dev.hearth.api.ExportItem;
import dev.hearth.api.ForbiddenException;
import dev.hearth.api.LikeTarget;
import dev.hearth.api.ModerationService;
import dev.hearth.api.NotFoundException;
import dev.hearth.api.PostDraft;
import dev.hearth.api.PostId;
import dev.hearth.api.PostView;
import dev.hearth.api.Usage;
import dev.hearth.api.Viewer;
import dev.hearth.spi.CommitOutcome;
import dev.hearth.testkit.FaultyStore;
import dev.hearth.testkit.contract.support.Budget;
import dev.hearth.testkit.contract.support.Timeline;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Taking posts and comments down, and restoring them. */
class TakedownTest extends ModerationFixture {
  @Test
  void aModeratorCannotRestoreWhatTheyWrote() {
    PostId post = publish(ANN, "Mine");
    CommentId comment = comment(ANN, publish(BO, "His"), "Mine too");

    for (LikeTarget own : List.of(post, comment)) {
      moderation().takeDown(MO, own);

      assertThatThrownBy(() -> moderation().restore(Viewer.moderator(ANN), own))
          .isInstanceOf(ForbiddenException.class);
      assertThat(moderation().restore(MO, own).changed()).isTrue();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void itHoldsOnTheNextReadOfAnInstanceWithWarmCaches(boolean withInbox) {
    if (withInbox) {
      test.newInstance(builder -> builder.inboxAbove(0)).timelines().home(BO, PAGE);
    }
    List<PostId> posts = IntStream.range(0, 21).mapToObj(i -> publish(ANN, "#light " + i)).toList();
    PostId post = posts.get(10);
    test.drain();
    Hearth reader = warmInstance();
    List<List<PostId>> before = timelinesOfBo(reader);
    assertThat(reader.posts().findAll(BO, posts)).hasSize(21);

    moderation().takeDown(MO, post);
    assertThat(reader.posts().findAll(BO, posts)).hasSize(20);
    assertThat(timelinesOfBo(reader))
        .allSatisfy(page -> assertThat(page).hasSize(20).doesNotContain(post));
    test.drain();
    assertAuditIsClean();

    moderation().restore(MO, post);
    assertThat(timelinesOfBo(reader)).isEqualTo(before);
  }

  @Test
  void itsAuthorAndModeratorsSeeThatItWasTakenDownButNotInTheirFeeds() {
    String head = hearth().timelines().byAuthor(ANN, ANN, PAGE).headCursor().orElseThrow();
    PostId post = publish(ANN, "#light");
    assertThat(hearth().posts().find(ANN, post).orElseThrow().isTakenDown()).isFalse();

    moderation().takeDown(MO, post);

    for (Viewer viewer : List.of(ANN, MO, Viewer.admin())) {
      PostView view = hearth().posts().find(viewer, post).orElseThrow();
      assertThat(view.isTakenDown()).isTrue();
      assertThat(view.post().authorId()).isEqualTo(ANN);
      assertThat(hearth().timelines().byAuthor(viewer, ANN, PAGE).items()).containsExactly(view);
      assertThat(hearth().timelines().latest(viewer, PAGE).items()).isEmpty();
      assertThat(hearth().timelines().byTag(viewer, "light", PAGE).items()).isEmpty();
    }
    assertThat(ids(hearth().timelines().byAuthorSince(ANN, ANN, head, 20).items()))
        .containsExactly(post);
    assertThat(home(ANN)).isEmpty();
    assertThat(exported(ANN, ExportItem.Kind.POST).get(0))
        .containsEntry("takenDown", true)
        .containsEntry("author", "ann");
  }

  @Test
  void restoringKeepsTheIdThePlaceAndTheCounts() {
    PostId post = publish(ANN);
    publish(ANN);
    hearth().likes().like(BO, post);
    hearth().posts().repost(CY, post);
    comment(CY, post, "Lovely");
    hearth().maintenance().shardLikes(post);
    hearth().likes().like(CY, post);
    List<PostView> before = hearth().timelines().home(BO, PAGE).items();

    moderation().takeDown(MO, post);
    test.drain();
    assertThat(hearth().maintenance().repair().faults()).isEmpty();
    moderation().restore(MO, post);

    assertThat(hearth().timelines().home(BO, PAGE).items()).isEqualTo(before);
    assertThat(postsOf(CY, BO)).containsExactly(post);
    assertThat(account(ANN).postCount()).isEqualTo(2);
  }

  @Test
  void itsAuthorCanDeleteItButNotEditItOrPassItOn() {
    PostId post = hearth().posts().publish(ANN, PostDraft.images("/a.png")).id();
    moderation().takeDown(MO, post);

    assertForbidden(() -> hearth().posts().edit(ANN, post, PostDraft.text("New")), "taken down");
    assertForbidden(() -> hearth().posts().repost(ANN, post), "taken down");
    assertForbidden(
        () -> hearth().posts().publish(ANN, PostDraft.text("See").withQuote(post)), "taken down");

    assertThat(hearth().posts().delete(ANN, post).orElseThrow().imageUrls())
        .containsExactly("/a.png");
    assertThat(account(ANN).postCount()).isZero();
    assertThatThrownBy(() -> moderation().restore(MO, post)).isInstanceOf(NotFoundException.class);
  }

  @Test
  void itIsErasedWithItsAuthor() {
    PostId post = publish(ANN, "Erase me #light");
    CommentId comment = comment(ANN, publish(CY), "Erase me");
    comment(BO, comment, "A reply");
    hearth().likes().like(BO, post);
    moderation().takeDown(MO, post);
    moderation().takeDown(MO, comment);

    hearth().users().delete(ANN);
    test.drain();

    assertThat(naming("ann")).isEmpty();
    assertThat(naming("Erase me")).isEmpty();
  }

  @Test
  void anInboxThatWasFilledMeanwhileGetsThePostBack() {
    PostId post = publish(ANN);
    moderation().takeDown(MO, post);
    test.newInstance(builder -> builder.inboxAbove(0)).timelines().home(BO, PAGE);
    test.drain();
    assertThat(storedIn(layout().inboxes())).isEmpty();

    Budget.reads(3).writes(3).trips(3).check(usageOf(() -> moderation().restore(MO, post)));
    test.drain();

    assertThat(storedIn(layout().inboxes())).hasSize(1);
    assertThat(home(BO)).containsExactly(post);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void itReturnsWithThePrivacyThatItsAuthorHasByThen(boolean isPrivate) {
    hearth().users().setPrivate(ANN, !isPrivate);
    PostId post = publish(ANN, "#light");
    moderation().takeDown(MO, post);
    hearth().users().setPrivate(ANN, isPrivate);
    test.drain();

    moderation().restore(MO, post);

    List<PostId> shared = isPrivate ? List.of() : List.of(post);
    assertThat(timelinesOfBo(hearth()))
        .containsExactly(List.of(post), List.of(post), shared, shared);
  }

  @Test
  void aPageOrALikeCostsNoMoreForWhatIsTakenDown() {
    PostId kept = publish(ANN);
    Supplier<List<Usage>> costs =
        () -> {
          Hearth fresh = test.newInstance();
          return Stream.of(Timeline.values())
              .map(timeline -> usageOf(fresh, () -> timeline.page(fresh, PAGE)))
              .toList();
        };
    List<Usage> before = costs.get();

    IntStream.range(0, 5).forEach(i -> moderation().takeDown(MO, publish(ANN)));

    assertThat(costs.get()).isEqualTo(before);
    Budget.reads(4).writes(2).trips(2).check(usageOf(() -> hearth().likes().like(BO, kept)));
  }

  @Test
  void aCommentIsHiddenFromEveryoneElseAndLeavesAPlaceholderForItsReplies() {
    PostId post = publish(CY);
    CommentId lone = comment(ANN, post, "Alone");
    CommentId parent = comment(ANN, post, "Answered");
    comment(BO, parent, "A reply");
    hearth().likes().like(BO, parent);
    List<CommentView> before = hearth().comments().list(CY, post, PAGE).items();

    Hearth fresh = test.newInstance();
    Budget.reads(6)
        .writes(2)
        .trips(4)
        .check(usageOf(fresh, () -> fresh.moderation().takeDown(MO, lone)));
    moderation().takeDown(MO, parent);

    assertThat(hearth().comments().list(CY, post, PAGE).items())
        .extracting(CommentView::id, CommentView::comment, CommentView::isTakenDown)
        .containsExactly(tuple(parent, Optional.empty(), false));
    for (Viewer viewer : List.of(ANN, MO)) {
      assertThat(hearth().comments().list(viewer, post, PAGE).items())
          .hasSize(2)
          .allMatch(view -> view.isTakenDown() && view.comment().isPresent());
    }
    assertThatThrownBy(() -> comment(BO, lone, "More")).isInstanceOf(NotFoundException.class);
    assertThatThrownBy(() -> hearth().likes().like(BO, lone)).isInstanceOf(NotFoundException.class);
    assertForbidden(
        () -> hearth().comments().edit(ANN, lone, CommentDraft.text("B")), "taken down");
    assertThat(exported(ANN, ExportItem.Kind.COMMENT))
        .allSatisfy(data -> assertThat(data).containsEntry("takenDown", true));

    moderation().restore(MO, lone);
    moderation().restore(MO, parent);
    assertThat(hearth().comments().list(CY, post, PAGE).items()).isEqualTo(before);
  }

  @Test
  void anEditThatWasPlannedJustBeforeIsRefused() {
    PostId post = publish(ANN, "Before");
    CommentId comment = comment(ANN, publish(CY), "Before");
    ModerationService other = test.newInstance().moderation();

    test.faults().beforeNextCommit(() -> other.takeDown(MO, post));
    assertForbidden(() -> hearth().posts().edit(ANN, post, PostDraft.text("After")), "taken down");
    test.faults().beforeNextCommit(() -> other.takeDown(MO, comment));
    assertForbidden(
        () -> hearth().comments().edit(ANN, comment, CommentDraft.text("After")), "taken down");

    assertThat(naming("After")).isEmpty();
  }

  @Test
  void likesDoNotDelayItAndItTakesPrecedenceOverItsAuthorsChanges() {
    PostId liked = publish(ANN);
    PostId edited = publish(ANN);
    Hearth other = test.newInstance();
    Hearth moderator = test.newInstance();

    test.faults().beforeNextCommit(() -> other.likes().like(BO, liked));
    Budget.reads(3)
        .writes(2)
        .trips(3)
        .check(usageOf(moderator, () -> moderator.moderation().takeDown(MO, liked)));
    assertOverrules(
        () -> moderation().takeDown(MO, edited),
        () -> other.posts().edit(ANN, edited, PostDraft.text("Again")));

    assertThat(home(BO)).isEmpty();
  }

  @Test
  void aLateCopyOfATakedownDoesNotUndoTheRestoration() {
    PostId post = publish(ANN);
    FaultyStore.HeldCommit late = inFlight(() -> moderation().takeDown(MO, post));
    moderation().takeDown(MO, post);
    moderation().restore(MO, post);

    assertThat(late.deliver().join()).isInstanceOf(CommitOutcome.Conflict.class);
    assertThat(home(BO)).containsExactly(post);
  }

  @Test
  void theAuthorAndAModeratorBothDeleteTwoOfThreeCommentsWithRetries() {
    PostId post = publish(CY);
    List<CommentId> comments =
        Stream.of("A", "B", "C").map(text -> comment(ANN, post, text)).toList();
    moderation().takeDown(MO, comments.get(0));
    Hearth other = test.newInstance();

    for (CommentId id : comments.subList(0, 2)) {
      test.faults().beforeNextCommit(() -> other.comments().delete(ANN, id));
      hearth().comments().delete(MO, id);
      hearth().comments().delete(MO, id);
    }

    assertThat(hearth().posts().find(BO, post).orElseThrow().commentCount()).isEqualTo(1);
  }

  @Test
  void onlyAPostOrACommentThatExistsCanBeTakenDown() {
    assertRefused(() -> moderation().takeDown(MO, SLUG), "outside content");
    for (LikeTarget missing :
        List.of(PostId.of("ann:none"), PostId.of("nonsense"), CommentId.of("nonsense"))) {
      assertThatThrownBy(() -> moderation().takeDown(MO, missing))
          .isInstanceOf(NotFoundException.class);
    }
  }
}
