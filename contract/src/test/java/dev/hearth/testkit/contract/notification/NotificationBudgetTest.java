package dev.hearth.testkit.contract.notification;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hearth.Hearth;
import dev.hearth.api.CursorRequest;
import dev.hearth.api.Notification;
import dev.hearth.api.PostDraft;
import dev.hearth.api.PostId;
import dev.hearth.api.Usage;
import dev.hearth.api.UserId;
import dev.hearth.memory.InMemoryStore;
import dev.hearth.testkit.contract.support.Budget;
import dev.hearth.testkit.contract.support.Layout;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The budgets of notifications. Pages are read by an instance that has nothing cached. */
class NotificationBudgetTest extends NotificationFixture {
  private static final Budget PAGE_OF_20 = Budget.reads(150).trips(4);
  private static final Budget QUIET_BADGE = Budget.reads(6).trips(2);

  NotificationBudgetTest() {
    super(InMemoryStore::new);
  }

  @Test
  void aLikeTakesTwoWritesAndLeavesNoWork() {
    PostId post = publish(ANN);
    PostId sharded = publish(ANN);
    plant(Layout.sharding(layout().likeCounter(sharded), 8));

    assertThat(usageOf(() -> like(post, BO))).isEqualTo(new Usage(4, 2, 0, 2));
    assertThat(usageOf(() -> like(sharded, BO, CY)).writes()).isEqualTo(4);
    assertThat(usageOf(test::drain).writes()).isZero();
  }

  @Test
  void twentyGroupsOfThreeDifferentStrangersEach() {
    Iterator<UserId> fans = saveUsers("fan", 75).iterator();
    for (int i = 0; i < 25; i++) {
      like(publish(ANN), fans.next(), fans.next(), fans.next());
    }

    assertThat(measuredPage(PAGE)).hasSize(20).allMatch(group -> group.actorCount() == 3);
  }

  @ParameterizedTest(name = "{0} people: {1} reads")
  @CsvSource({"40, 150", "60, 170"})
  void twentyGroupsOfPrivateFriendsWithEveryOtherSourceBelowThem(int people, int coldReads) {
    // Their ids sort on both sides of Ann's, which takes the most queries.
    List<UserId> friends = new ArrayList<>(saveUsers("ace", 15));
    friends.addAll(saveUsers("fan", people - 15));
    everySource(friends.subList(0, 1));
    for (UserId friend : friends) {
      later().follows().follow(friend, ANN);
      hearth().follows().follow(ANN, friend);
      hearth().users().setPrivate(friend, true);
    }
    hearth().users().setPrivate(ANN, true);
    test.drain();
    for (int i = 0; i < 60; i += 3) {
      like(
          publish(ANN),
          friends.get(i % people),
          friends.get((i + 1) % people),
          friends.get((i + 2) % people));
    }
    Hearth cold = test.newInstance();

    Usage first = usageOf(cold, () -> cold.notifications().list(ANN, PAGE));
    Usage again = usageOf(cold, () -> cold.notifications().list(ANN, PAGE));

    Budget.reads(coldReads).trips(4).check(first);
    PAGE_OF_20.check(again);
    assertThat(lines(ANN).subList(0, 20)).allMatch(line -> line.matches("LIKE( \\w+){3} \\*"));
  }

  @ParameterizedTest(name = "to her own comments: {0}")
  @ValueSource(booleans = {true, false})
  void repliesThatMentionTheUser(boolean toHer) {
    for (int i = 0; i < 25; i++) {
      say(BO, say(toHer ? ANN : CY, publish(DEE), "Well?"), "@ann yes");
    }

    assertThat(measuredPage(PAGE))
        .map(NotificationFixture::line)
        .hasSize(20)
        .containsOnly(toHer ? "REPLY bo *" : "MENTION bo *");
  }

  @Test
  void theBadgeReadsOneLikeOfEachUnreadGroup() {
    for (int i = 0; i < 20; i++) {
      like(publish(ANN), BO, CY, DEE);
    }

    Budget.reads(2 * 20 + 14)
        .trips(5)
        .check(usageOf(() -> assertThat(notifications().unreadCount(ANN)).isEqualTo(20)));
  }

  @Test
  void requestsAreNotBuriedUnderFollowers() {
    List<UserId> askers = saveUsers("asker", 25);
    List<UserId> fans = saveUsers("fan", 100);
    hearth().users().setPrivate(ANN, true);
    askers.forEach(asker -> later().follows().follow(asker, ANN));
    for (UserId fan : fans) {
      later().follows().follow(fan, ANN);
      hearth().follows().approve(ANN, fan);
    }

    assertThat(measuredPage(PAGE))
        .map(NotificationFixture::line)
        .hasSize(20)
        .startsWith("FOLLOW fan99 fan98 fan97 +97", "FOLLOW_REQUEST asker24 *");
  }

  @Test
  void twentyViralPostsAmongFollowersWithEveryOtherSourceBelowThem() {
    List<UserId> fans = saveUsers("fan", 10);
    everySource(fans);
    for (int i = 0; i < 25; i++) {
      PostId post = publish(ANN);
      plant(Layout.sharding(layout().likeCounter(post), 30));
      like(post, fans.subList(i % 5, i % 5 + 6).toArray(UserId[]::new));
      test.clock().advance(Duration.ofMinutes(2));
    }

    assertThat(measuredPage(PAGE)).hasSize(20).allMatch(group -> group.actorCount() == 6);
  }

  @Test
  void anOlderGroupIsNotBuriedUnderAViralOneWhoseSizeCostsNothing() {
    for (int i = 0; i < 19; i++) {
      like(publish(ANN), BO, CY, DEE);
    }
    PostId viral = publish(ANN);
    hearth().maintenance().shardLikes(viral);
    List<Usage> costs = new ArrayList<>();
    int likes = 0;
    for (int total : List.of(10, Integer.getInteger("hearth.likes", 2_500))) {
      for (; likes < total; likes++) {
        test.clock().advance(Duration.ofMillis(50));
        hearth().likes().like(UserId.of("fan" + likes), viral);
      }
      Hearth cold = test.newInstance();
      costs.add(usageOf(cold, () -> cold.notifications().list(ANN, PAGE)));
    }

    List<Notification> page = measuredPage(PAGE);

    assertThat(page).hasSize(20);
    assertThat(line(page.get(0)))
        .startsWith("LIKE fan" + (likes - 1))
        .endsWith("+" + (likes - 3) + " *");
    assertThat(costs.get(1)).isEqualTo(costs.get(0));
    see(ANN);
    QUIET_BADGE.check(usageOf(() -> notifications().unreadCount(ANN)));
  }

  @ParameterizedTest(name = "interleaved: {0}")
  @ValueSource(booleans = {true, false})
  void everyPageOfAMixedList(boolean interleaved) {
    List<UserId> fans = saveUsers("fan", 20);
    if (interleaved) {
      fans.forEach(fan -> everySource(List.of(fan)));
    } else {
      everySource(fans);
    }

    CursorRequest request = PAGE;
    for (int page = 0; page < 6; page++) {
      assertThat(measuredPage(request)).hasSize(20);
      request = CursorRequest.of(notifications().list(ANN, request).nextCursor().orElseThrow(), 20);
    }
  }

  @Test
  void theBadgeOfAUserWhoHasNeverLooked() {
    Hearth cold = test.newInstance();

    QUIET_BADGE.check(
        usageOf(cold, () -> assertThat(cold.notifications().unreadCount(ANN)).isZero()));
  }

  @Test
  void theBadgeWithNewsAndTheMarkCostLittleMoreThanTheirPage() {
    everySource(saveUsers("fan", 2));
    Hearth cold = test.newInstance();
    Usage page = usageOf(cold, () -> cold.notifications().list(ANN, PAGE));
    Budget more = Budget.reads(page.reads() + 6).trips(page.roundTrips() + 2);

    more.check(usageOf(() -> assertThat(notifications().unreadCount(ANN)).isEqualTo(13)));
    String head = head(ANN);
    more.writes(1).check(usageOf(() -> notifications().markSeen(ANN, head)));
    QUIET_BADGE.check(usageOf(() -> assertThat(notifications().unreadCount(ANN)).isZero()));
  }

  /** Each of the users follows Ann, and causes six more notifications. */
  private void everySource(List<UserId> users) {
    PostId post = publish(ANN);
    users.forEach(user -> later().follows().follow(user, ANN));
    users.forEach(user -> like(publish(ANN), user));
    users.forEach(user -> later().posts().repost(user, publish(ANN)));
    users.forEach(user -> like(say(ANN, post, "Mine"), user));
    users.forEach(user -> say(user, publish(ANN), "Hi"));
    users.forEach(user -> later().posts().publish(user, PostDraft.text("@ann")));
    users.forEach(user -> later().posts().publish(user, PostDraft.text("Oh").withQuote(post)));
  }

  private List<Notification> measuredPage(CursorRequest request) {
    Hearth cold = test.newInstance();
    List<Notification> items = cold.notifications().list(ANN, request).items();
    PAGE_OF_20.check(cold.usage());
    return items;
  }
}
