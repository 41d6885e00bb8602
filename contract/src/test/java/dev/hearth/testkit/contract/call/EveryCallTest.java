package dev.hearth.testkit.contract.call;

import static dev.hearth.testkit.contract.support.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.hearth.Hearth;
import dev.hearth.api.CallListener;
import dev.hearth.api.ChangeEvent;
import dev.hearth.api.CommentDraft;
import dev.hearth.api.ConfigurationException;
import dev.hearth.api.CursorRequest;
import dev.hearth.api.InvalidInputException;
import dev.hearth.api.Maintenance;
import dev.hearth.api.PostDraft;
import dev.hearth.api.PrivateProfile;
import dev.hearth.api.Usage;
import dev.hearth.api.UserProfile;
import dev.hearth.api.Viewer;
import dev.hearth.memory.InMemoryStore;
import dev.hearth.spi.Document;
import dev.hearth.testkit.contract.support.ApiCall;
import dev.hearth.testkit.contract.support.ChangeKind;
import dev.hearth.testkit.contract.support.ServiceCases;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What holds for every public method. */
class EveryCallTest extends ServiceCases {
  private static final String ALL = "dev.hearth.testkit.contract.support.ApiCall#all";

  EveryCallTest() {
    super(InMemoryStore::new);
  }

  @ParameterizedTest
  @MethodSource(ALL)
  void aNullArgumentOrElementIsRefusedAndNothingIsWritten(ApiCall call) {
    ChangeKind.createInitialData(hearth());
    List<Document> before = stored();

    for (Object[] arguments : withEachNull(call.method())) {
      assertThatThrownBy(() -> call.make(hearth(), arguments), "%s", Arrays.toString(arguments))
          .isInstanceOf(InvalidInputException.class)
          .hasMessageFindingMatch("is null|head cursor is empty");
    }
    assertThat(stored()).isEqualTo(before);
  }

  @Test
  void valuesRefuseNullsUnlessTheySayOtherwise() {
    List<Object> values =
        List.of(
            ANN,
            ChangeKind.POST,
            ChangeKind.SLUG,
            UserProfile.named("A"),
            PrivateProfile.empty(),
            PostDraft.text("A"),
            ChangeKind.COMMENT,
            CommentDraft.text("A"),
            CursorRequest.first(1));
    int refusals = 0;

    for (Object value : values) {
      List<Executable> members = new ArrayList<>(List.of(value.getClass().getConstructors()));
      Arrays.stream(value.getClass().getDeclaredMethods())
          .filter(
              method ->
                  Modifier.isPublic(method.getModifiers())
                      && method.getReturnType() == value.getClass()
                      && !method.isVarArgs())
          .forEach(members::add);
      for (Executable member : members) {
        for (Object[] arguments : withEachNull(member)) {
          assertNullIsRefused(member, value, arguments);
          refusals++;
        }
      }
    }
    assertThat(refusals).isGreaterThan(30);
    assertRefused(() -> PostDraft.images((String[]) null), "is null");
    assertRefused(() -> PostDraft.images("/a.png", null), "is null");
  }

  @Test
  void theBuilderRefusesNulls() {
    Hearth.Builder builder = Hearth.builder(new InMemoryStore());
    List<Method> setters =
        Arrays.stream(Hearth.Builder.class.getMethods())
            .filter(
                method ->
                    method.getReturnType() == Hearth.Builder.class
                        && !method.getParameterTypes()[0].isPrimitive())
            .toList();

    assertThat(setters)
        .isNotEmpty()
        .allSatisfy(
            setter -> assertNullIsRefused(setter, builder, new Object[setter.getParameterCount()]));
    assertRefused(() -> Hearth.builder(null), "store is null");
  }

  @Test
  void afterClosingEveryCallThatNeedsTheStoreIsRefused() {
    ChangeKind.createInitialData(hearth());
    Usage used = hearth().usage();

    hearth().close();
    hearth().close();

    assertThat(ApiCall.all())
        .filteredOn(call -> !call.readsNothing())
        .allSatisfy(
            call ->
                assertThatExceptionOfType(ConfigurationException.class)
                    .as("%s", call)
                    .isThrownBy(() -> call.make(hearth()))
                    .withMessageContaining("closed"));
    assertThat(hearth().usage()).isEqualTo(used);
    assertThat(test.newInstance().users().find(ANN, ANN)).as("the store stays open").isPresent();
  }

  @Test
  void eachCallIsReportedUnderItsNameAndOnlyTheListedChangesWrite() {
    ChangeKind.createInitialData(hearth());
    List<CallListener.Report> reports = new ArrayList<>();
    Hearth hearth = test.newInstance(builder -> builder.callListener(reports::add));

    for (ApiCall call : ApiCall.all()) {
      if (call.service().getReturnType() != Maintenance.class && !call.readsNothing()) {
        reports.clear();
        Throwable failure = catchThrowable(() -> call.make(hearth));
        assertThat(reports).extracting(CallListener.Report::name).containsOnly(call.toString());
        CallListener.Report last = reports.get(reports.size() - 1);
        assertThat(last.failure().orElse(null)).isSameAs(failure);
        assertThat(call.isChange() || last.usage().writes() + last.usage().deletes() == 0)
            .as("%s", call)
            .isTrue();
      }
    }
  }

  @Test
  void theListedChangesCoverEveryTypeOfEventThatACallRaises() {
    assertThat(ChangeKind.all())
        .extracting(kind -> kind.event().type())
        .hasSameElementsAs(
            EnumSet.complementOf(
                EnumSet.of(ChangeEvent.Type.MENTION_REMOVED, ChangeEvent.Type.REPORT_REMOVED)));
  }

  /** Good arguments, with one of them null or holding a null. */
  private static List<Object[]> withEachNull(Executable member) {
    List<Object[]> lists = new ArrayList<>();
    for (int i = 0; i < member.getParameterCount(); i++) {
      Class<?> type = member.getParameterTypes()[i];
      List<Object> nulls = new ArrayList<>();
      if (!type.isPrimitive()
          && !member.getAnnotatedParameterTypes()[i].isAnnotationPresent(Nullable.class)) {
        nulls.add(null);
      }
      if (Collection.class.isAssignableFrom(type)) {
        nulls.add(Collections.singletonList(null));
      } else if (type == Map.class) {
        nulls.addAll(
            List.of(Collections.singletonMap(null, "a"), Collections.singletonMap("a", null)));
      }
      for (Object value : nulls) {
        Object[] arguments = ApiCall.argumentsFor(member.getParameters());
        if (member.getParameterTypes()[0] == Viewer.class) {
          arguments[0] = Viewer.admin();
        }
        arguments[i] = value;
        lists.add(arguments);
      }
    }
    return lists;
  }

  private static void assertNullIsRefused(Executable member, Object target, Object[] arguments) {
    ThrowingCallable call =
        member instanceof Method method
            ? () -> method.invoke(target, arguments)
            : () -> ((Constructor<?>) member).newInstance(arguments);
    assertThatThrownBy(call, "%s", member)
        .cause()
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("is null");
  }
}
