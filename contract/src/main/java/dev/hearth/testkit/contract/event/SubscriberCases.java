package dev.hearth.testkit.contract.event;

import static dev.hearth.api.ChangeEvent.Type.BOOKMARK_REMOVED;
import static dev.hearth.api.ChangeEvent.Type.COMMENT_DELETED;
import static dev.hearth.api.ChangeEvent.Type.FOLLOWER_REMOVED;
import static dev.hearth.api.ChangeEvent.Type.FOLLOW_REQUESTED;
import static dev.hearth.api.ChangeEvent.Type.LIKED;
import static dev.hearth.api.ChangeEvent.Type.POST_DELETED;
import static dev.hearth.api.ChangeEvent.Type.POST_EDITED;
import static dev.hearth.api.ChangeEvent.Type.PRIVACY_CHANGED;
import static dev.hearth.api.ChangeEvent.Type.REQUEST_APPROVED;
import static dev.hearth.api.ChangeEvent.Type.UNFOLLOWED;
import static dev.hearth.api.ChangeEvent.Type.UNLIKED;
import static dev.hearth.api.ChangeEvent.Type.USER_DELETED;
import static dev.hearth.api.ChangeEvent.Type.USER_SAVED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.tuple;

import dev.hearth.Hearth;
import dev.hearth.api.ChangeEvent;
import dev.hearth.api.CommentDraft;
import dev.hearth.api.CommentId;
import dev.hearth.api.ContentId;
import dev.hearth.api.PendingWork;
import dev.hearth.api.Post;
import dev.hearth.api.PostDraft;
import dev.hearth.api.PostId;
import dev.hearth.api.UnavailableException;
import dev.hearth.api.Usage;
import dev.hearth.api.UserProfile;
import dev.hearth.api.Viewer;
import dev.hearth.spi.DocumentStore;
import dev.hearth.testkit.FaultyStore;
import dev.hearth.testkit.contract.support.ServiceCases;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A subscriber gets every committed change, and nothing else. */
public abstract class SubscriberCases extends ServiceCases {
  private static final ContentId ARTICLE = ContentId.of("article");
  private static final String RED = "https://img.example/red.png";
  private static final String BLUE = "https://img.example/blue.png";
  private static final String FACE = "https://img.example/face.png";

  private final List<ChangeEvent> heard = new CopyOnWriteArrayList<>();
  private final List<ChangeEvent> delivered = new CopyOnWriteArrayList<>();

  protected SubscriberCases(Supplier<DocumentStore> store) {
    super(store);
  }

  @Test
  void getsTheEventsThatTheListenerHeardAndLeavesNothingStored() {
    save(ANN, BO, CY);
    Hearth hearth = subscribed();
    Post post = hearth.posts().publish(ANN, PostDraft.text("Hello"));
    test.clock().advance(Duration.ofSeconds(1));
    hearth.likes().like(BO, post.id());
    hearth.likes().like(BO, post.id());
    hearth.follows().followAll(BO, List.of(ANN, CY));
    assertThat(delivered).isEmpty();

    deliver();

    assertThat(delivered).hasSize(4).containsExactlyInAnyOrderElementsOf(heard);
    assertThat(delivered).extracting(ChangeEvent::id).doesNotHaveDuplicates();
    assertThat(delivered.get(0).at()).isEqualTo(post.createdAt());
    assertThat(stored()).noneMatch(document -> document.key().collection().endsWith("events"));
  }

  @Test
  void aChangeTakesOneMoreWriteHoweverManySubscribe() {
    Hearth three =
        test.newInstance(
            builder ->
                Stream.of("a", "b", "c").forEach(name -> builder.subscriber(name, event -> {})));
    Usage plain = usageOf(() -> hearth().likes().like(ANN, ContentId.of("first")));

    assertThat(usageOf(three, () -> three.likes().like(ANN, ContentId.of("second"))))
        .isEqualTo(new Usage(plain.reads(), plain.writes() + 1, 0, plain.roundTrips()));
    assertThat(usageOf(three, () -> three.likes().like(ANN, ContentId.of("second"))).writes())
        .isZero();
  }

  @Test
  void getsAChangeWhoseCallNeverLearntThatItLanded() {
    Hearth hearth = subscribed();
    FaultyStore.HeldCommit late = test.faults().holdNextCommit();
    test.faults().failCommits(100);
    assertThatExceptionOfType(UnavailableException.class)
        .isThrownBy(() -> hearth.likes().like(ANN, ARTICLE));
    test.faults().reset();
    deliver();
    assertThat(delivered).isEmpty();

    late.deliver().join();
    deliver();

    assertThat(heard).isEmpty();
    assertThat(delivered).extracting(ChangeEvent::type).containsExactly(LIKED);
  }

  @Test
  void aLostReplyOrACopyOfTheCommitAddsNoEvent() {
    Hearth hearth = subscribed();
    test.faults().loseNextReply();
    hearth.likes().like(ANN, ARTICLE);
    test.faults().resendNextCommit();
    hearth.likes().like(BO, ARTICLE);
    FaultyStore.HeldCommit late = test.faults().holdNextCommit();
    hearth.likes().like(CY, ARTICLE);
    deliver();

    late.deliver().join();
    deliver();

    assertThat(delivered).hasSize(3).containsExactlyInAnyOrderElementsOf(heard);
  }

  @Test
  void editsAndDeletionsNameTheImagesThatTheyFree() {
    hearth().users().save(ANN, UserProfile.named("Ann").withImageUrl(FACE));
    PostId post =
        hearth().posts().publish(ANN, PostDraft.text("Two").withImageUrls(List.of(RED, BLUE))).id();
    Hearth hearth = subscribed();

    test.faults().loseNextReply();
    hearth.posts().update(ANN, post, draft -> draft.withImageUrls(List.of(BLUE)));
    test.faults().loseNextReply();
    hearth.posts().delete(ANN, post);
    hearth.users().update(ANN, profile -> profile.withBio("Still me"));
    hearth.users().update(ANN, profile -> profile.withImageUrl(RED));
    hearth.users().save(ANN, UserProfile.named("Ann"));
    deliver();

    assertThat(heard)
        .extracting(ChangeEvent::type, ChangeEvent::freedImageUrls)
        .containsExactly(
            tuple(POST_EDITED, List.of(RED)),
            tuple(POST_DELETED, List.of(BLUE)),
            tuple(USER_SAVED, List.of()),
            tuple(USER_SAVED, List.of(FACE)),
            tuple(USER_SAVED, List.of(RED)));
    assertThat(delivered).containsExactlyInAnyOrderElementsOf(heard);
    assertThat(delivered.toString()).doesNotContain("img.example");
  }

  @Test
  void aRetryThatFreesAnotherImageIsAnotherEvent() {
    save(ANN);
    PostId post = hearth().posts().publish(ANN, PostDraft.images(RED)).id();
    test.faults().loseNextReply();
    test.faults().afterNextCommit(() -> hearth().posts().edit(ANN, post, PostDraft.images(FACE)));

    subscribed().posts().edit(ANN, post, PostDraft.images(BLUE));
    deliver();

    assertThat(delivered)
        .extracting(ChangeEvent::freedImageUrls)
        .containsExactlyInAnyOrder(List.of(RED), List.of(FACE));
    assertThat(delivered).extracting(ChangeEvent::id).doesNotHaveDuplicates();
  }

  @Test
  void getsWhatACascadeRemovesEvenIfAnInstanceWithoutItDoesTheWork() {
    hearth().users().save(ANN, UserProfile.named("Ann").withImageUrl(FACE));
    save(BO, CY);
    PostId own =
        hearth().posts().publish(ANN, PostDraft.text("Mine").withImageUrls(List.of(RED))).id();
    PostId other = publish(BO);
    CommentId written = hearth().comments().add(ANN, other, CommentDraft.text("Nice")).id();
    CommentId received = hearth().comments().add(BO, own, CommentDraft.text("Thanks")).id();
    hearth().likes().like(ANN, other);
    hearth().bookmarks().add(ANN, ARTICLE);
    hearth().follows().follow(ANN, BO);
    hearth().follows().follow(CY, ANN);

    subscribed().users().delete(ANN);
    test.drain();
    deliver();

    assertThat(delivered)
        .extracting(
            ChangeEvent::type,
            ChangeEvent::actor,
            event -> event.user().orElse(null),
            event -> event.target().orElse(null),
            ChangeEvent::freedImageUrls)
        .containsExactlyInAnyOrder(
            tuple(USER_DELETED, ANN, ANN, null, List.of(FACE)),
            tuple(POST_DELETED, ANN, ANN, own, List.of(RED)),
            tuple(COMMENT_DELETED, ANN, ANN, written, List.of()),
            tuple(COMMENT_DELETED, Viewer.admin(), BO, received, List.of()),
            tuple(UNLIKED, ANN, BO, other, List.of()),
            tuple(BOOKMARK_REMOVED, ANN, null, ARTICLE, List.of()),
            tuple(UNFOLLOWED, ANN, BO, null, List.of()),
            tuple(FOLLOWER_REMOVED, ANN, CY, null, List.of()));
    assertThat(stored().toString()).doesNotContain("img.example");
  }

  @Test
  void getsTheApprovalsAndDemotionsThatFollowAChangeOfPrivacy() {
    save(ANN, BO);
    Hearth hearth = subscribed();
    test.faults().beforeNextCommit(() -> hearth.users().setPrivate(ANN, true));
    hearth().follows().follow(BO, ANN);
    test.drain();
    hearth.users().setPrivate(ANN, false);
    test.drain();
    deliver();

    assertThat(delivered)
        .filteredOn(event -> event.type() != PRIVACY_CHANGED)
        .extracting(ChangeEvent::type, ChangeEvent::actor, event -> event.user().orElseThrow())
        .containsExactly(
            tuple(FOLLOWER_REMOVED, ANN, BO),
            tuple(FOLLOW_REQUESTED, BO, ANN),
            tuple(REQUEST_APPROVED, ANN, BO));
  }

  @Test
  void anInstanceThatLacksTheSubscriberLeavesItsEvents() {
    List<ChangeEvent> audited = new CopyOnWriteArrayList<>();
    Hearth auditOnly = test.newInstance(builder -> builder.subscriber("audit", audited::add));
    test.newInstance(
            builder ->
                builder.subscriber("audit", audited::add).subscriber("search", delivered::add))
        .likes()
        .like(ANN, ARTICLE);

    for (int day = 0; day < 3; day++) {
      for (Hearth lacking : List.of(hearth(), auditOnly)) {
        PendingWork work = lacking.maintenance().runPending(Duration.ofMinutes(1));
        assertThat(work.remaining()).isZero();
        assertThat(work.parked()).isEmpty();
      }
      test.clock().advance(Duration.ofDays(1));
    }
    assertThat(delivered).isEmpty();
    deliver();

    assertThat(delivered).hasSize(1).isEqualTo(audited);
  }

  private Hearth subscribed() {
    return test.newInstance(
        builder -> builder.changeListener(heard::add).subscriber("search", delivered::add));
  }

  /** On a new instance, as after a crash. */
  private void deliver() {
    subscribed().maintenance().runPending(Duration.ofMinutes(1));
  }
}
