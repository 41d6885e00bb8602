package dev.hearth.testkit.contract.inbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hearth.Hearth;
import dev.hearth.api.PostDraft;
import dev.hearth.api.PostId;
import dev.hearth.api.PostView;
import dev.hearth.api.Usage;
import dev.hearth.api.UserId;
import dev.hearth.internal.call.Call;
import dev.hearth.internal.follow.FollowList;
import dev.hearth.spi.DocumentStore;
import dev.hearth.testkit.contract.support.InboxFixture;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** The inbox route: what is stored, who takes it and what it costs. */
public abstract class InboxCases extends InboxFixture {
  protected InboxCases(Supplier<DocumentStore> store) {
    super(store);
  }

  @Test
  void entriesAreAddedOnFollowAndOnPublish() {
    save(ANN, BO);
    PostId old = publish(ANN);
    openInbox(BO, List.of(ANN));
    assertThat(inboxOf(BO)).containsExactly(old);

    PostId fresh = publish(ANN);
    PostId own = publish(BO);
    assertThat(timeline(BO)).containsExactly(old);
    test.drain();

    assertThat(inboxOf(BO)).containsExactly(own, fresh, old);
    assertThat(timeline(BO)).containsExactly(own, fresh, old);
  }

  @Test
  void whatLeavesATimelineIsHiddenAtOnceAndRemovedLater() {
    save(BO);
    List<UserId> authors = saveUsers("author", 8);
    List<PostId> posts = authors.stream().map(this::publish).toList();
    openInbox(BO, authors);

    hearth().follows().unfollow(BO, authors.get(0));
    hearth().follows().removeFollower(authors.get(1), BO);
    hearth().blocks().block(BO, authors.get(2));
    hearth().blocks().block(authors.get(3), BO);
    hearth().blocks().mute(BO, authors.get(4));
    hearth().posts().delete(authors.get(5), posts.get(5));
    hearth().users().delete(authors.get(6));
    hearth().users().setPrivate(authors.get(7), true);

    assertThat(inboxOf(BO)).hasSize(8);
    assertThat(timeline(BO)).containsExactly(posts.get(7));
    test.drain();
    assertThat(inboxOf(BO)).containsExactly(posts.get(7));
  }

  @Test
  void aLongInboxIsTrimmedAndOlderPagesArePulled() {
    save(BO);
    List<PostId> posts = new ArrayList<>();
    for (UserId author : saveUsers("author", 3)) {
      for (int i = 0; i < 140; i++) {
        posts.add(0, publish(author));
      }
      openInbox(BO, List.of(author));
    }

    assertThat(inboxOf(BO)).isEqualTo(posts.subList(0, 200));
    assertThat(timeline(BO)).isEqualTo(posts);
  }

  @Test
  void theWayBackStartsAFifthBelowTheThreshold() {
    Hearth instance = withInboxAbove(5);
    save(BO);
    List<UserId> authors = saveUsers("author", 6);
    PostId post = publish(authors.get(0));
    instance.follows().followAll(BO, authors.subList(0, 5));
    assertThat(followListOf(BO).inbox()).isEqualTo(FollowList.Inbox.NONE);

    instance.follows().follow(BO, authors.get(5));
    instance.follows().unfollow(BO, authors.get(5));
    test.drain();
    assertThat(inboxOf(BO)).containsExactly(post);

    instance.follows().unfollow(BO, authors.get(4));
    assertThat(timeline(BO)).containsExactly(post);
    test.drain();
    assertThat(inboxOf(BO)).isEmpty();
    assertThat(followListOf(BO).inbox()).isEqualTo(FollowList.Inbox.NONE);
  }

  @Test
  void theFirstPageAfterASwitchAlreadyTakesTwoRoundTrips() {
    save(BO);
    List<UserId> authors = saveUsers("author", 40);
    authors.forEach(this::publish);
    hearth().follows().followAll(BO, authors);
    Hearth instance = withInboxAbove(30);
    List<PostView> pulled = firstPage(instance, BO).items();
    test.drain();

    Usage usage =
        usageOf(instance, () -> assertThat(firstPage(instance, BO).items()).isEqualTo(pulled));

    // The follow list, 20 entries, the reader's marks, and one check each of the cached posts and
    // authors.
    assertThat(usage).isEqualTo(new Usage(1 + 20 + 1 + 1 + 1, 0, 0, 2));
  }

  @Test
  void anInstanceWithNoSettingServesAnInboxAndLearnsOfIt() {
    save(ANN, BO);
    PostId post = publish(ANN);
    openInbox(BO, List.of(ANN));

    assertThat(usageOf(() -> firstPage(hearth(), BO)).roundTrips()).isEqualTo(3);
    assertThat(usageOf(() -> firstPage(hearth(), BO)).roundTrips()).isEqualTo(2);
    assertThat(timeline(BO)).containsExactly(post);
    assertThat(followListOf(BO).inbox()).isEqualTo(FollowList.Inbox.OPEN);
  }

  @Test
  void publishingIsOneCommitAndDeliveryReadsOnlyFollowersWithAnInbox() {
    save(ANN, BO);
    openInbox(BO, List.of(ANN));
    Usage alone = costOfDelivery("first");
    saveUsers("puller", 25).forEach(user -> hearth().follows().follow(user, ANN));

    assertThat(costOfDelivery("second").reads()).isEqualTo(alone.reads());
    assertThat(usageOf(() -> publish(ANN))).isEqualTo(new Usage(1, 3, 0, 2));
  }

  @Test
  void withTheFeatureOffNothingIsQueued() {
    save(ANN, BO);
    hearth().follows().follow(BO, ANN);

    assertThat(usageOf(() -> publish(ANN))).isEqualTo(new Usage(1, 2, 0, 2));
    firstPage(hearth(), BO);
    test.clock().advance(Call.SETTLE);
    hearth().follows().unfollow(BO, ANN);

    assertThat(stored())
        .extracting(document -> document.key().collection())
        .doesNotContain(layout().jobs().name(), layout().inboxes().name());
  }

  @Test
  void inboxesThatHaveBeenWoundDownCostNothing() {
    save(ANN, BO);
    openInbox(BO, List.of(ANN));
    publish(ANN);
    firstPage(withInboxAbove(Integer.MAX_VALUE), BO);
    test.drain();
    // An author's fan-out stops after two posts that find no reader.
    costOfDelivery("first");
    costOfDelivery("second");

    assertThat(usageOf(() -> publish(ANN))).isEqualTo(new Usage(1, 2, 0, 2));
    assertThat(inboxOf(BO)).isEmpty();
    Hearth woundDown = withInboxAbove(Integer.MAX_VALUE);
    Hearth neverOn = test.newInstance();
    assertThat(usageOf(woundDown, () -> firstPage(woundDown, BO)))
        .isEqualTo(usageOf(neverOn, () -> firstPage(neverOn, BO)));
  }

  /** The key is fixed because one post id in a hundred also has the inbox trimmed. */
  private Usage costOfDelivery(String key) {
    test.clock().advance(Duration.ofSeconds(1));
    hearth().posts().publish(ANN, PostDraft.text("A post").withKey(key));
    return usageOf(this::takeStep);
  }
}
