package dev.hearth.testkit.contract.user;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.hearth.api.UserId;
import dev.hearth.internal.call.Calls;
import dev.hearth.internal.call.TimeSource;
import dev.hearth.internal.input.Handle;
import dev.hearth.internal.user.HandleOwners;
import dev.hearth.memory.InMemoryStore;
import dev.hearth.spi.Environment;
import dev.hearth.spi.Key;
import dev.hearth.spi.Write;
import dev.hearth.testkit.contract.support.Budget;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Resolving many handles at once. */
class HandleOwnersTest extends HandleFixture {
  private static final List<String> LETTERS =
      List.of("a", "i", "I", "İ", "ı", "é", "í", "ị", "ß", "ﬁ", "σ", "Σ", "ς", "한", "葛", "_", "1");
  private static final List<String> DROPPED = List.of("", "", "", SELECTOR, "\u17B5", "\u180D");

  private Calls calls;
  private HandleOwners owners;

  HandleOwnersTest() {
    super(InMemoryStore::new);
  }

  @BeforeEach
  void connect() {
    Environment system = Environment.system();
    Duration timeout = Duration.ofMinutes(1);
    calls =
        new Calls(
            test.store(),
            new Calls.Settings(
                new TimeSource(null, system), system, timeout, true, List.of(), List.of()),
            (call, viewer) -> {});
    owners = new HandleOwners(test.collectionPrefix());
  }

  @Test
  void ordinaryHandlesCostOneReadEachInOneRoundTrip() {
    List<UserId> users = saveUsers("u", 40);
    users.forEach(user -> claim(user, user.value()));

    assertThat(resolve(users.stream().map(user -> Handle.of(user.value())).toList()).values())
        .containsExactlyElementsOf(users);
    Budget.reads(40).trips(1).check(calls.usage());
  }

  @Test
  void leavesOutWhatIsNoOnesOrMalformed() {
    claim(ANN, "İpek");
    claim(BO, "bo");
    plant(set(layout().handles().key("bo"), "user", ""));
    test.skipAudit();

    assertThat(resolve(Stream.of("bo", "IPEK", "nobody").map(Handle::of).toList()))
        .containsExactly(entry(Handle.of("IPEK"), ANN));
  }

  @Test
  void findsAnyUnmigratedSpellingByItsFoldedForm() {
    test.skipAudit();
    Random random = new Random(1);
    Map<Handle, UserId> stored = new HashMap<>();
    for (int i = 0; i < 500; i++) {
      StringBuilder text = new StringBuilder();
      for (int left = 1 + random.nextInt(6); left > 0; left--) {
        text.append(LETTERS.get(random.nextInt(LETTERS.size())));
        text.append(DROPPED.get(random.nextInt(DROPPED.size())));
      }
      UserId user = UserId.of("u" + i);
      Handle folded = Handle.of(Handle.of(text.toString()).folded());
      assertThat(folded.isOrdinary()).isTrue();
      if (stored.putIfAbsent(folded, user) == null) {
        Key claim = layout().handles().key(text.toString());
        plant(new Write.Create(claim, Map.of("format", 1L, "user", user.value())));
      }
    }

    assertThat(resolve(stored.keySet())).containsAllEntriesOf(stored);
  }

  private Map<Handle, UserId> resolve(Collection<Handle> handles) {
    return calls.run("test", call -> owners.ofAll(call, handles));
  }
}
