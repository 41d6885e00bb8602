package dev.hearth.testkit.contract.privacy;

import static dev.hearth.testkit.contract.support.ServiceCases.ANN;
import static dev.hearth.testkit.contract.support.ServiceCases.BO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.hearth.Hearth;
import dev.hearth.api.ForbiddenException;
import dev.hearth.api.InvalidInputException;
import dev.hearth.api.Maintenance;
import dev.hearth.api.NotFoundException;
import dev.hearth.api.UserId;
import dev.hearth.api.UserProfile;
import dev.hearth.api.Viewer;
import dev.hearth.testkit.contract.privacy.AccessFixture.Column;
import dev.hearth.testkit.contract.privacy.AccessProbe.Answer;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Holds the table in docs/access.md against the services, cell by cell. */
class AccessTableTest {
  private static final String IMPOSSIBLE = "–";
  private static final List<AccessProbe> PROBES = AccessProbes.all();
  private static final Map<String, Method> METHODS = serviceMethods();

  /** For each call of each row, its cells by the heading of their column. */
  private static final Map<String, Map<String, String>> TABLE = new LinkedHashMap<>();

  @BeforeAll
  static void readTheTable() throws IOException {
    List<List<String>> lines =
        Files.readAllLines(Path.of("..", "docs", "access.md")).stream()
            .dropWhile(line -> !line.startsWith("| Call |"))
            .takeWhile(line -> line.startsWith("|"))
            .map(line -> Stream.of(line.split("\\|")).skip(1).map(String::strip).toList())
            .toList();
    List<String> headings = lines.get(0);
    for (List<String> row : lines.subList(2, lines.size())) {
      Map<String, String> cells = new HashMap<>();
      IntStream.range(2, row.size()).forEach(i -> cells.put(headings.get(i), row.get(i)));
      for (String call : row.get(0).replace("`", "").split(" ", -1)) {
        assertThat(TABLE.put(call + ": " + row.get(1), cells)).as("a second row").isNull();
      }
    }
  }

  @Test
  void everyMethodOfEveryServiceHasARowAndEveryRowAProbe() {
    assertThat(PROBES).extracting(AccessProbe::call).hasSameElementsAs(METHODS.keySet());
    assertThat(PROBES)
        .map(AccessProbe::toString)
        .containsExactlyInAnyOrderElementsOf(TABLE.keySet());
    assertThat(TABLE.values())
        .allSatisfy(cells -> assertThat(cells.keySet()).isEqualTo(AccessFixture.COLUMNS.keySet()));
  }

  @TestFactory
  Stream<DynamicTest> everyCellIsTrue() {
    return PROBES.stream().map(probe -> dynamicTest(probe.toString(), () -> checkRow(probe)));
  }

  @Test
  void everyCallRefusesAGuestOnceGuestsAreSwitchedOff() {
    Column guest = new Column(Viewer.anonymous(), false, hearth -> {});
    assertThat(PROBES)
        .filteredOn(AccessTableTest::takesAnyViewer)
        .isNotEmpty()
        .allSatisfy(
            probe -> {
              AccessFixture fixture =
                  new AccessFixture(guest.viewer(), false).withAnn(guest, probe);
              assertThat(ask(probe, fixture).cell()).isEqualTo("refused");
            });
  }

  @Test
  void notEvenAnAdminSeesADeletedUser() {
    Set<String> notAboutSeeing =
        Set.of(
            "likes.deleteContent",
            "users.savePrivateProfile",
            "moderation.suspend",
            "moderation.reinstate",
            "moderation.resolve",
            "users.delete");
    assertThat(PROBES)
        .filteredOn(probe -> takesAnyViewer(probe) && !notAboutSeeing.contains(probe.call()))
        .isNotEmpty()
        .allSatisfy(
            probe -> assertThat(cell(probe, AccessFixture.ADMIN_AFTER_DELETION)).isEqualTo("no"));
  }

  @TestFactory
  Stream<DynamicTest> aModeratorIsAnAdminWhoCannotReachPrivateData() {
    Viewer moderator = Viewer.moderator(UserId.of("mo"));
    return forEachProbe(
        new Column(moderator, false, hearth -> hearth.users().setPrivate(ANN, true)),
        probe ->
            probe.about().equals("her private data")
                ? "refused"
                : cell(probe, AccessFixture.COLUMNS.get("Admin").get(1)));
  }

  @TestFactory
  Stream<DynamicTest> aSuspendedModeratorIsRefusedEverything() {
    UserId mo = UserId.of("mo");
    Column suspended =
        new Column(
            Viewer.moderator(mo),
            false,
            hearth -> {
              hearth.users().save(mo, UserProfile.named("Mo"));
              hearth.moderation().suspend(Viewer.admin(), mo);
            });
    return forEachProbe(suspended, probe -> takesAnyViewer(probe) ? "refused" : IMPOSSIBLE);
  }

  /** What a follower may still do to their own ties is all that tells the two apart. */
  @TestFactory
  Stream<DynamicTest> aSuspendedUserIsHiddenAsADeletedOneIs() {
    Set<String> ties =
        Set.of(
            "follows.unfollow: a follow of her, or a request",
            "follows.approve: her request to the caller",
            "follows.reject: her request to the caller",
            "follows.removeFollower: her follow of the caller",
            "blocks.mute: restricting her",
            "blocks.unmute: lifting a restriction",
            "comments.delete: her comment on the caller's post",
            "comments.delete: the caller's earlier comment on her post");
    return forEachProbe(
        new Column(BO, true, hearth -> hearth.moderation().suspend(Viewer.admin(), ANN)),
        probe ->
            ties.contains(probe.toString())
                ? "yes"
                : cell(probe, AccessFixture.COLUMNS.get("After deletion").get(0)));
  }

  @TestFactory
  Stream<DynamicTest> aPostThatIsTakenDownIsHiddenAsADeletedOneIs() {
    Column deleted = new Column(BO, true, hearth -> hearth.posts().delete(ANN, AccessFixture.POST));
    Column takenDown =
        new Column(
            BO, true, hearth -> hearth.moderation().takeDown(Viewer.admin(), AccessFixture.POST));
    String ownComment = "comments.delete: the caller's earlier comment on her post";
    return forEachProbe(
        takenDown, probe -> probe.toString().equals(ownComment) ? "yes" : cell(probe, deleted));
  }

  private static Stream<DynamicTest> forEachProbe(
      Column column, Function<AccessProbe, String> expected) {
    return PROBES.stream()
        .map(
            probe ->
                dynamicTest(
                    probe.toString(),
                    () -> assertThat(cell(probe, column)).isEqualTo(expected.apply(probe))));
  }

  private static void checkRow(AccessProbe probe) {
    Map<String, String> cells = Objects.requireNonNull(TABLE.get(probe.toString()), "no row");
    AccessFixture.COLUMNS.forEach(
        (heading, ways) ->
            assertThat(ways)
                .map(column -> cell(probe, column))
                .as("%s, as %s", probe, heading)
                .isEqualTo(expected(cells.get(heading), ways.size())));
  }

  /** A column that covers two callers has the one for a public account first. */
  private static List<String> expected(String cell, int callers) {
    return switch (cell) {
      case "if public" -> List.of("yes", "no");
      case "only if public" -> List.of("yes", "refused");
      default -> Collections.nCopies(callers, cell);
    };
  }

  /** What the table should say, going by what the call does. */
  private static String cell(AccessProbe probe, Column column) {
    Viewer viewer = column.viewer();
    if (!(viewer instanceof UserId || takesAnyViewer(probe))
        || (probe.about().equals(AccessProbes.OWN_ACCOUNT) && !viewer.equals(ANN))) {
      return IMPOSSIBLE;
    }
    try {
      Answer answer = ask(probe, new AccessFixture(viewer, true).withAnn(column, probe));
      if (answer.cell().equals("no")) {
        assertThat(answer)
            .as("%s, beside a world without Ann", probe)
            .isEqualTo(ask(probe, new AccessFixture(viewer, true)));
      }
      return answer.cell();
    } catch (InvalidInputException e) {
      assertThat(e).hasMessageContaining("themselves");
      return IMPOSSIBLE;
    }
  }

  private static Answer ask(AccessProbe probe, AccessFixture fixture) {
    try {
      return probe.ask().apply(fixture);
    } catch (ForbiddenException e) {
      return new Answer(e.toString(), "refused");
    } catch (NotFoundException e) {
      return new Answer(e.toString(), "no");
    }
  }

  private static boolean takesAnyViewer(AccessProbe probe) {
    return Objects.requireNonNull(METHODS.get(probe.call())).getParameterTypes()[0] == Viewer.class;
  }

  /** Of two overloads, the one that takes any viewer stands for both. */
  private static Map<String, Method> serviceMethods() {
    return Stream.of(Hearth.class.getMethods())
        .filter(accessor -> accessor.getReturnType().isInterface())
        .filter(accessor -> accessor.getReturnType() != Maintenance.class)
        .flatMap(
            accessor ->
                Stream.of(accessor.getReturnType().getMethods())
                    .map(method -> Map.entry(accessor.getName() + "." + method.getName(), method)))
        .collect(
            Collectors.toMap(
                Map.Entry::getKey,
                Map.Entry::getValue,
                (a, b) -> a.getParameterTypes()[0] == Viewer.class ? a : b));
  }
}
