package dev.hearth.testkit.contract.moderation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.hearth.Hearth;
import dev.hearth.api.ChangeEvent;
import dev.hearth.api.Comment;
import dev.hearth.api.CommentDraft;
import dev.hearth.api.CommentId;
import dev.hearth.api.CommentView;
import dev.hearth.api.ExportItem;
import dev.hearth.api.Mention;
import dev.hearth.api.NotFoundException;
import dev.hearth.api.PostDraft;
import dev.hearth.api.PostId;
import dev.hearth.api.PrivateProfile;
import dev.hearth.api.UserId;
import dev.hearth.api.UserProfile;
import dev.hearth.api.Viewer;
import dev.hearth.internal.call.Call;
import dev.hearth.spi.CommitOutcome;
import dev.hearth.spi.Document;
import dev.hearth.spi.Write;
import dev.hearth.testkit.FaultyStore;
import dev.hearth.testkit.contract.support.Budget;
import dev.hearth.testkit.contract.support.ChangeKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Suspending and reinstating users. */
class SuspensionTest extends ModerationFixture {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void itHoldsOnTheNextReadOfAnInstanceWithWarmCaches(boolean withInbox) {
    if (withInbox) {
      test.newInstance(builder -> builder.inboxAbove(0)).timelines().home(BO, PAGE);
    }
    IntStream.range(0, 20).forEach(i -> publish(ANN, "#light " + i));
    test.drain();
    Hearth reader = warmInstance();
    List<List<PostId>> before = timelinesOfBo(reader);
    assertThat(before).allSatisfy(page -> assertThat(page).hasSize(20));

    moderation().suspend(MO, ANN);
    assertThat(timelinesOfBo(reader)).allSatisfy(page -> assertThat(page).isEmpty());
    test.drain();

    moderation().reinstate(MO, ANN);
    assertThat(timelinesOfBo(reader)).isEqualTo(before);
  }

  @Test
  void onePostOfThreeIsTakenDownAndItsAuthorSuspendedAndReinstated() {
    List<PostId> posts = List.of(publish(ANN), publish(ANN), publish(ANN));
    hearth().follows().follow(ANN, CY);
    hearth().likes().like(BO, posts.get(0));
    moderation().takeDown(MO, posts.get(1));

    moderation().suspend(MO, ANN);
    test.drain();
    moderation().reinstate(MO, ANN);

    assertThat(home(BO)).containsExactly(posts.get(2), posts.get(0));
    assertThat(hearth().follows().followers(CY, ANN, PAGE).items()).hasSize(1);
    assertThat(hearth().follows().followers(BO, CY, PAGE).items()).hasSize(1);
    assertThat(hearth().likes().states(BO, posts).get(0))
        .isEqualTo(likeState(posts.get(0), 1, true));
  }

  @Test
  void anEditKeepsTheirEarlierMentionsUnlessABlockHasCrossedThem() {
    PostId post = publish(BO, "Hi @ann");
    PostId plain = publish(BO, "Hi");
    CommentId comment = comment(BO, post, "Hi @ann");
    PostId blocked = publish(CY, "Hi @ann");
    hearth().blocks().block(ANN, CY);
    moderation().suspend(MO, ANN);

    PostDraft edit = PostDraft.text("Hello @ann");
    hearth().posts().edit(BO, post, edit);
    hearth().posts().edit(BO, plain, edit);
    hearth().posts().edit(CY, blocked, edit);
    hearth().comments().edit(BO, comment, CommentDraft.text(edit.text()));
    moderation().reinstate(MO, ANN);

    List<Mention> ann = List.of(new Mention(ANN, 6, 10));
    assertThat(hearth().posts().findAll(MO, List.of(post, plain, blocked)))
        .extracting(view -> view.post().mentions())
        .containsExactly(ann, List.of(), List.of());
    assertThat(hearth().comments().find(MO, comment).flatMap(CommentView::comment))
        .map(Comment::mentions)
        .contains(ann);
  }

  @Test
  void theUserAndModeratorsStillSeeTheAccountAndThatItIsSuspended() {
    PostId post = publish(ANN);
    hearth().users().setPrivate(ANN, true);
    assertThat(account(ANN).isSuspended()).isFalse();

    moderation().suspend(MO, ANN);

    for (Viewer viewer : List.of(ANN, MO, Viewer.admin())) {
      assertThat(hearth().users().find(viewer, ANN).orElseThrow().isSuspended()).isTrue();
      assertThat(postsOf(ANN, viewer)).containsExactly(post);
    }
    assertThat(hearth().follows().relationships(ANN, List.of(BO)).get(0).followedBy()).isTrue();
    assertThat(exported(ANN, ExportItem.Kind.PROFILE).get(0)).containsEntry("suspended", true);
    assertThat(exported(ANN, ExportItem.Kind.POST)).hasSize(1);
  }

  @Test
  void aPrivateAccountComesBackPrivateEvenIfItWasRefreshedMeanwhile() {
    PostId post = publish(ANN);
    hearth().users().setPrivate(ANN, true);
    moderation().suspend(MO, ANN);

    hearth().maintenance().invalidate(ANN);
    test.drain();
    assertThatThrownBy(() -> hearth().likes().like(BO, post)).isInstanceOf(NotFoundException.class);
    assertForbidden(() -> hearth().likes().like(ANN, SLUG), "suspended");

    moderation().reinstate(MO, ANN);
    assertThat(hearth().likes().like(BO, post).changed()).isTrue();
    assertThatThrownBy(() -> hearth().likes().like(CY, post)).isInstanceOf(NotFoundException.class);
  }

  @Test
  void aCommentWithRepliesBecomesAPlaceholderAndComesBack() {
    PostId post = publish(CY);
    CommentId hers = comment(ANN, post, "Hers");
    comment(BO, hers, "A reply");

    moderation().suspend(MO, ANN);
    CommentView hidden = hearth().comments().list(BO, post, PAGE).items().get(0);
    assertThat(hidden.comment()).isEmpty();
    assertThat(hidden.author()).isEmpty();
    assertThat(hearth().comments().replies(BO, hers, PAGE).items()).hasSize(1);

    moderation().reinstate(MO, ANN);
    assertThat(hearth().comments().find(BO, hers).orElseThrow().comment()).isPresent();
  }

  @Test
  void theirRepostsLeaveTheirFollowersTimelines() {
    PostId post = publish(CY);
    hearth().posts().repost(ANN, post);
    assertThat(home(BO)).containsExactly(post);

    moderation().suspend(MO, ANN);

    assertThat(home(BO)).isEmpty();
  }

  static Stream<ChangeKind> changesOfUsers() {
    return ChangeKind.all().stream()
        .filter(
            kind ->
                kind.event().actor() instanceof UserId user && !user.equals(ChangeKind.NEWCOMER))
        .filter(kind -> !kind.call().equals("users.delete"));
  }

  @ParameterizedTest
  @MethodSource("changesOfUsers")
  void everyChangeIsRefusedUntilTheUserIsReinstated(ChangeKind kind) {
    ChangeKind.createInitialData(hearth());
    Hearth reacting = test.newInstance(builder -> builder.reactions("like", "love"));
    UserId actor = (UserId) kind.event().actor();
    moderation().suspend(MO, actor);
    List<Document> before = stored();

    assertForbidden(() -> kind.act().test(reacting), "the user is suspended");
    assertThat(stored()).isEqualTo(before);

    moderation().reinstate(MO, actor);
    assertThat(kind.act().test(reacting)).isTrue();
  }

  @Test
  void whatAnAdminMayDoForAUserTheSuspendedUserMayNot() {
    PostId post = publish(ANN);
    PrivateProfile data = PrivateProfile.empty().withEmail("ann@example.com");
    moderation().suspend(MO, ANN);

    assertForbidden(() -> hearth().posts().delete(ANN, post), "suspended");
    assertForbidden(() -> hearth().users().savePrivateProfile(ANN, ANN, data), "suspended");
    assertThat(hearth().users().createIfAbsent(ANN, UserProfile.named("A")).changed()).isFalse();

    assertThat(hearth().posts().delete(MO, post)).isPresent();
    assertThat(hearth().users().savePrivateProfile(Viewer.admin(), ANN, data).changed()).isTrue();
  }

  @Test
  void aChangeThatWasAppliedJustBeforeSaysSoAfterALostReply() {
    Hearth other = test.newInstance();
    test.faults().loseNextReply();
    test.faults().afterNextCommit(() -> other.moderation().suspend(MO, ANN));

    PostId post = publish(ANN);

    assertThat(test.faults().isSpent()).isTrue();
    assertThat(postsOf(ANN, MO)).containsExactly(post);
  }

  @Test
  void aPublishThatWasPlannedJustBeforeIsRefused() {
    Hearth other = test.newInstance();
    test.faults().beforeNextCommit(() -> other.moderation().suspend(MO, ANN));

    assertForbidden(() -> publish(ANN), "suspended");

    assertThat(postsOf(ANN, MO)).isEmpty();
  }

  @Test
  void itTakesPrecedenceOverTheUsersOwnChanges() {
    Hearth other = test.newInstance();

    assertOverrules(
        () -> moderation().suspend(MO, ANN), () -> other.posts().publish(ANN, PostDraft.text("A")));

    assertThat(account(ANN).isSuspended()).isTrue();
  }

  @Test
  void aLateCopyOfASuspensionDoesNotUndoTheReinstatement() {
    FaultyStore.HeldCommit late = inFlight(() -> moderation().suspend(MO, ANN));
    moderation().suspend(MO, ANN);
    moderation().reinstate(MO, ANN);

    assertThat(late.deliver().join()).isInstanceOf(CommitOutcome.Conflict.class);
    assertThat(account(ANN).isSuspended()).isFalse();
  }

  @Test
  void deletingTheAccountErasesItAndDoesNotLiftTheSuspension() {
    publish(ANN, "Erase me");
    moderation().suspend(MO, ANN);

    assertThat(hearth().users().delete(ANN).changed()).isTrue();
    test.drain();

    assertThat(naming("ann"))
        .singleElement()
        .extracting(marker -> marker.fields().keySet())
        .isEqualTo(Set.of("format", "deleting", "erased", "restriction", "suspended"));
    assertForbidden(() -> save(ANN), "suspended");

    assertThat(moderation().reinstate(MO, ANN).changed()).isTrue();
    save(ANN);
    assertThat(account(ANN).postCount()).isZero();
  }

  @Test
  void aUserCannotEscapeByDeletingFirstHoweverFarTheErasureHasCome() {
    Hearth other = test.newInstance();
    atEveryMoment(
        moment -> {
          UserId leaver = UserId.of("leaver" + moment.number);
          save(leaver);
          hearth().users().delete(leaver);
          runDueJobs();
          test.clock().advance(Call.SETTLE.plusSeconds(1));

          moment.race(this::runDueJobs, () -> other.moderation().suspend(MO, leaver));
          test.drain();

          assertForbidden(() -> save(leaver), "suspended");
        });
  }

  @Test
  void suspendingADeletedUserKeepsToItsBudget() {
    hearth().users().delete(CY);

    Budget.reads(3).writes(2).trips(4).check(usageOf(() -> moderation().suspend(MO, CY)));
  }

  @Test
  void anIdThatNeverHadAProfileIsNotFound() {
    assertThatThrownBy(() -> moderation().suspend(MO, UserId.of("nobody")))
        .isInstanceOf(NotFoundException.class);
  }

  @Test
  void aMalformedProfileCanBeSuspended() {
    test.skipAudit();
    plant(set(layout().profiles().key(ANN), "name", 7L));

    assertThat(moderation().suspend(MO, ANN).changed()).isTrue();
    assertForbidden(() -> save(ANN), "suspended");
  }

  @Test
  void repairMendsTheRestrictionByWhichLikesFindASuspendedUser() {
    moderation().suspend(MO, ANN);
    plant(set(layout().profiles().key(ANN), "restriction", Write.Removal.FIELD));

    assertThat(hearth().maintenance().repair().faults()).hasSize(1);

    assertForbidden(() -> hearth().likes().like(ANN, SLUG), "suspended");
  }

  @Test
  void subscribersLearnWhichModeratorActed() {
    List<ChangeEvent> events = new ArrayList<>();
    Hearth hearth = test.newInstance(builder -> builder.subscriber("log", events::add));

    hearth.moderation().suspend(MO, ANN);
    hearth.moderation().reinstate(Viewer.admin(), ANN);
    hearth.users().delete(MO, CY);
    hearth.maintenance().runPending(Duration.ofMinutes(1));

    assertThat(events)
        .extracting(ChangeEvent::type, ChangeEvent::actor, event -> event.user().orElseThrow())
        .containsExactlyInAnyOrder(
            tuple(ChangeEvent.Type.USER_SUSPENDED, MO, ANN),
            tuple(ChangeEvent.Type.USER_REINSTATED, Viewer.admin(), ANN),
            tuple(ChangeEvent.Type.USER_DELETED, MO, CY));
  }
}
