package dev.hearth.testkit.contract.notification;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hearth.Hearth;
import dev.hearth.api.Notification;
import dev.hearth.api.UserId;
import dev.hearth.memory.InMemoryStore;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Among many followers their pairs are not read, and yet the same people are left out. */
class ManyFollowersTest extends NotificationFixture {
  ManyFollowersTest() {
    super(InMemoryStore::new);
  }

  /** The names sort before and after Ann's, so she is each side of the pairs in turn. */
  @ParameterizedTest
  @ValueSource(strings = {"ace", "fan"})
  void blocksMutesAndPrivacyApply(String name) {
    List<UserId> fans = saveUsers(name, 12);
    for (UserId fan : fans) {
      later().follows().follow(fan, ANN);
      like(publish(ANN), fan);
    }
    hearth().blocks().block(ANN, fans.get(0));
    hearth().blocks().block(fans.get(1), ANN);
    hearth().blocks().mute(ANN, fans.get(2));
    hearth().follows().follow(ANN, fans.get(3));
    hearth().blocks().mute(ANN, fans.get(3));
    hearth().users().setPrivate(fans.get(4), true);
    hearth().users().setPrivate(fans.get(5), true);
    hearth().follows().follow(ANN, fans.get(5));

    hearth().follows().follow(ANN, fans.get(6));
    hearth().users().setPrivate(fans.get(6), true);
    hearth().blocks().mute(fans.get(7), ANN);

    assertThat(likers()).containsExactlyInAnyOrderElementsOf(fans.subList(6, 12));
    test.drain();
    assertThat(likers()).containsExactlyInAnyOrderElementsOf(fans.subList(6, 12));
  }

  @Test
  void aFollowThatLandedAfterTheAccountWentPrivateShowsNothing() {
    for (UserId fan : saveUsers("fan", 12)) {
      later().follows().follow(fan, ANN);
      like(publish(ANN), fan);
    }
    like(publish(ANN), BO);
    Hearth other = test.newInstance();
    test.faults().beforeNextCommit(() -> other.users().setPrivate(BO, true));

    hearth().follows().follow(ANN, BO);

    assertThat(likers()).hasSize(12).doesNotContain(BO);
  }

  private List<UserId> likers() {
    return listed(ANN).stream()
        .filter(each -> each.type() == Notification.Type.LIKE)
        .map(group -> group.actors().get(0).id())
        .toList();
  }
}
