package dev.hearth.testkit.contract.event;

import static dev.hearth.api.ChangeEvent.Type.BLOCKED;
import static dev.hearth.api.ChangeEvent.Type.BOOKMARK_REMOVED;
import static dev.hearth.api.ChangeEvent.Type.COMMENT_DELETED;
import static dev.hearth.api.ChangeEvent.Type.CONTENT_DELETED;
import static dev.hearth.api.ChangeEvent.Type.FOLLOWER_REMOVED;
import static dev.hearth.api.ChangeEvent.Type.POST_DELETED;
import static dev.hearth.api.ChangeEvent.Type.REPORT_REMOVED;
import static dev.hearth.api.ChangeEvent.Type.REPOST_UNDONE;
import static dev.hearth.api.ChangeEvent.Type.REQUEST_CANCELLED;
import static dev.hearth.api.ChangeEvent.Type.REQUEST_REJECTED;
import static dev.hearth.api.ChangeEvent.Type.UNFOLLOWED;
import static dev.hearth.api.ChangeEvent.Type.UNLIKED;
import static dev.hearth.api.ChangeEvent.Type.USER_DELETED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.hearth.Hearth;
import dev.hearth.api.ChangeEvent;
import dev.hearth.api.CommentDraft;
import dev.hearth.api.CommentId;
import dev.hearth.api.ContentId;
import dev.hearth.api.LikeTarget;
import dev.hearth.api.PostId;
import dev.hearth.api.UserId;
import dev.hearth.api.Viewer;
import dev.hearth.internal.job.Sweep;
import dev.hearth.memory.InMemoryStore;
import dev.hearth.testkit.contract.support.ServiceCases;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.groups.Tuple;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The events for what a deletion or a block takes with it. */
class CascadeEventsTest extends ServiceCases {
  private static final ContentId ARTICLE = ContentId.of("article");
  private static final Viewer ADMIN = Viewer.admin();

  private final List<ChangeEvent> heard = new ArrayList<>();
  private final List<ChangeEvent> delivered = new ArrayList<>();
  private Hearth subscribed;

  CascadeEventsTest() {
    super(InMemoryStore::new);
  }

  @BeforeEach
  void subscribe() {
    save(ANN, BO, CY);
    subscribed =
        test.newInstance(
            builder -> builder.changeListener(heard::add).subscriber("mirror", delivered::add));
  }

  @Test
  void aPostTakesItsMarksItsRepostsAndThoseOfItsThread() {
    PostId post = publish(ANN);
    CommentId comment = comment(BO, post);
    mark(BO, post);
    mark(CY, comment);
    hearth().posts().repost(CY, post);

    subscribed.posts().delete(ANN, post);

    assertThat(deliver())
        .containsExactlyInAnyOrder(
            tuple(POST_DELETED, ANN, ANN, post),
            tuple(UNLIKED, BO, ANN, post),
            tuple(BOOKMARK_REMOVED, BO, null, post),
            tuple(REPOST_UNDONE, CY, ANN, post),
            tuple(COMMENT_DELETED, ADMIN, BO, comment),
            tuple(UNLIKED, CY, null, comment),
            tuple(BOOKMARK_REMOVED, CY, null, comment));
    assertThat(heard).extracting(ChangeEvent::type).containsExactly(POST_DELETED);
  }

  @Test
  void outsideContentTakesItsMarksAndThoseOfItsThread() {
    CommentId comment = comment(BO, ARTICLE);
    mark(BO, ARTICLE);
    hearth().likes().like(CY, comment);

    subscribed.likes().deleteContent(ADMIN, ARTICLE);

    assertThat(deliver())
        .containsExactlyInAnyOrder(
            tuple(CONTENT_DELETED, ADMIN, null, ARTICLE),
            tuple(UNLIKED, BO, null, ARTICLE),
            tuple(BOOKMARK_REMOVED, BO, null, ARTICLE),
            tuple(COMMENT_DELETED, ADMIN, BO, comment),
            tuple(UNLIKED, CY, null, comment));
  }

  @Test
  void aCommentThatStaysAsAPlaceholderTakesOnlyItsOwnMarks() {
    CommentId comment = comment(BO, ARTICLE);
    CommentId reply =
        hearth().comments().add(ANN, ARTICLE, CommentDraft.text("No").replyingTo(comment)).id();
    mark(CY, comment);
    mark(CY, reply);

    subscribed.comments().delete(BO, comment);

    assertThat(deliver())
        .containsExactlyInAnyOrder(
            tuple(COMMENT_DELETED, BO, BO, comment),
            tuple(UNLIKED, CY, null, comment),
            tuple(BOOKMARK_REMOVED, CY, null, comment));
  }

  @Test
  void aUsersMarksGoAsIfTheyHadTakenThemBack() {
    PostId post = publish(BO);
    CommentId comment = comment(CY, post);
    mark(ANN, post);
    mark(ANN, comment);

    subscribed.users().delete(ANN);

    assertThat(deliver())
        .containsExactlyInAnyOrder(
            tuple(USER_DELETED, ANN, ANN, null),
            tuple(UNLIKED, ANN, BO, post),
            tuple(BOOKMARK_REMOVED, ANN, null, post),
            tuple(UNLIKED, ANN, CY, comment),
            tuple(BOOKMARK_REMOVED, ANN, null, comment));
  }

  @Test
  void aUserTakesTheReportsByAndAboutThem() {
    PostId post = publish(ANN);
    hearth().moderation().report(BO, post, "Spam");
    hearth().moderation().report(BO, ANN, "Spam");
    hearth().moderation().report(ANN, CY, "Rude");
    hearth().moderation().report(BO, CY, "Rude");
    hearth().moderation().resolve(ADMIN, ANN);

    subscribed.users().delete(ANN);

    assertThat(deliver())
        .containsExactlyInAnyOrder(
            tuple(USER_DELETED, ANN, ANN, null),
            tuple(POST_DELETED, ANN, ANN, post),
            tuple(REPORT_REMOVED, BO, null, post),
            tuple(REPORT_REMOVED, BO, ANN, null),
            tuple(REPORT_REMOVED, ANN, CY, null));
  }

  @Test
  void aBlockTakesFollowsAndRequestsBothWaysForOneWrite() {
    hearth().follows().follow(ANN, BO);
    hearth().follows().follow(BO, ANN);
    List.of(ANN, CY).forEach(user -> hearth().users().setPrivate(user, true));
    hearth().follows().follow(ANN, CY);
    hearth().follows().follow(CY, ANN);

    test.faults().loseNextReply();
    subscribed.blocks().block(ANN, BO);
    subscribed.blocks().block(ANN, CY);

    assertThat(eventDocuments()).isEqualTo(2);
    assertThat(deliver())
        .containsExactlyInAnyOrder(
            tuple(BLOCKED, ANN, BO, null),
            tuple(UNFOLLOWED, ANN, BO, null),
            tuple(FOLLOWER_REMOVED, ANN, BO, null),
            tuple(BLOCKED, ANN, CY, null),
            tuple(REQUEST_CANCELLED, ANN, CY, null),
            tuple(REQUEST_REJECTED, ANN, CY, null));
    assertThat(heard).extracting(ChangeEvent::type).containsExactly(BLOCKED, BLOCKED);
  }

  @Test
  void aLikeThatIsTakenBackDuringTheCascadeRaisesOneEvent() {
    PostId post = publish(ANN);
    hearth().likes().like(BO, post);
    subscribed.posts().delete(ANN, post);

    // The job's lease is the first commit, and its first step the second.
    test.faults()
        .afterNextCommit(
            () -> test.faults().beforeNextCommit(() -> subscribed.likes().unlike(BO, post)));

    assertThat(deliver())
        .containsExactlyInAnyOrder(
            tuple(POST_DELETED, ANN, ANN, post), tuple(UNLIKED, BO, ANN, post));
    assertThat(heard).extracting(ChangeEvent::type).containsExactly(POST_DELETED, UNLIKED);
  }

  @Test
  void anErasureKeepsItsSubscriberWhenAnInstanceThatLacksItSuspendsTheUser() {
    PostId post = publish(ANN);
    subscribed.users().delete(ANN);

    hearth().moderation().suspend(ADMIN, ANN);

    assertThat(deliver())
        .containsExactlyInAnyOrder(
            tuple(USER_DELETED, ANN, ANN, null), tuple(POST_DELETED, ANN, ANN, post));
  }

  @Test
  void eachBatchOfACascadeTakesOneWriteAndNoneWithoutASubscriber() {
    ContentId unheard = ContentId.of("unheard");
    for (int i = 0; i < 2 * Sweep.BATCH_SIZE + 1; i++) {
      hearth().likes().like(UserId.of("u" + i), ARTICLE);
    }
    hearth().likes().like(ANN, unheard);
    hearth().likes().deleteContent(ADMIN, unheard);
    test.drain();
    assertThat(eventDocuments()).isZero();

    subscribed.likes().deleteContent(ADMIN, ARTICLE);
    test.drain();

    assertThat(eventDocuments()).as("the deletion, and three batches").isEqualTo(4);
    assertThat(deliver()).hasSize(2 * Sweep.BATCH_SIZE + 2).doesNotHaveDuplicates();
  }

  private CommentId comment(UserId user, LikeTarget root) {
    return hearth().comments().add(user, root, CommentDraft.text("Yes")).id();
  }

  private void mark(UserId user, LikeTarget target) {
    hearth().likes().like(user, target);
    hearth().bookmarks().add(user, target);
  }

  private long eventDocuments() {
    return stored().stream().filter(found -> found.key().collection().endsWith("events")).count();
  }

  /** An instance that lacks the subscriber runs the cascades. */
  private List<Tuple> deliver() {
    test.drain();
    subscribed.maintenance().runPending(Duration.ofMinutes(1));
    return delivered.stream()
        .map(
            event ->
                tuple(
                    event.type(),
                    event.actor(),
                    event.user().orElse(null),
                    event.target().orElse(null)))
        .toList();
  }
}
