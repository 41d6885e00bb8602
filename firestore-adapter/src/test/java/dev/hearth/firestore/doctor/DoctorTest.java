package dev.hearth.firestore.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.cloud.firestore.Firestore;
import com.google.firestore.v1.CommitRequest;
import com.google.firestore.v1.StructuredQuery;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.protobuf.Message;
import dev.hearth.Hearth;
import dev.hearth.api.PostDraft;
import dev.hearth.api.UserId;
import dev.hearth.api.UserProfile;
import dev.hearth.firestore.FirestoreStore;
import dev.hearth.firestore.deploy.GeneratedIndexes;
import dev.hearth.firestore.internal.Edition;
import dev.hearth.firestore.testing.Await;
import dev.hearth.firestore.testing.ChildJvm;
import dev.hearth.firestore.testing.Fault;
import dev.hearth.firestore.testing.LoopbackClients;
import dev.hearth.firestore.testing.Rpc;
import dev.hearth.firestore.testing.StandIn;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The doctor on the stand-in, which is in turn healthy, badly set up and misbehaving. */
class DoctorTest {
  private static final String PROJECT = "demo-staging";

  /** The checks that the tests below fail or warn, without a {@link Misbehaviour}. */
  private static final Set<String> FAILED_BY_HAND =
      Set.of(
          "database",
          "edition",
          "indexes",
          "exemptions",
          "other indexes",
          "missing fields",
          "follow");

  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
  @AutoClose private final AdminStandIn admin;
  @AutoClose private StandIn server;

  DoctorTest() throws IOException {
    admin = new AdminStandIn("projects/" + PROJECT + "/databases/(default)");
  }

  @Test
  void aHealthyDatabasePassesEveryCheckAndEachHasBeenSeenToFail() {
    start(Edition.STANDARD);

    assertThat(run()).as(output()).isTrue();

    List<String> lines = output().lines().toList();
    List<String> checks = lines.subList(1, lines.size() - 1);
    assertThat(checks).allMatch(line -> line.startsWith("OK ") && !line.contains("Remedy"));
    assertThat(checks.stream().map(line -> line.substring(6, 23).strip()))
        .hasSameElementsAs(
            Stream.concat(
                    FAILED_BY_HAND.stream(), Misbehaviour.all().stream().map(Misbehaviour::check))
                .toList());

    assertThat(line("meter")).containsPattern("home (\\d+)/\\1,");
  }

  @Test
  void onTheEnterpriseEditionItWarnsAndSkipsWhatDoesNotApply() {
    start(Edition.ENTERPRISE);

    assertThat(run()).as(output()).isTrue();

    assertThat(line("edition")).startsWith("WARN").contains("billed scan", "Remedy:");
    assertThat(output().lines().filter(line -> line.startsWith("SKIP")))
        .containsExactly(line("exemptions"), line("OR billing"), line("meter"));
    assertThat(output()).contains("bills bytes");
  }

  @ParameterizedTest
  @EnumSource
  void itTouchesNoExistingDocumentAndLeavesNothingBehind(Edition edition) throws Exception {
    start(edition);
    try (Firestore client = client();
        Hearth hearth = Hearth.builder(FirestoreStore.of(client)).backgroundWork(false).build()) {
      hearth.users().save(UserId.of("ann"), UserProfile.named("The real Ann"));
      hearth.posts().publish(UserId.of("ann"), PostDraft.text("Mine"));
    }
    List<String> before = server.documentNames();
    List<Message> requests = record();

    assertThat(run()).as(output()).isTrue();

    assertThat(server.documentNames()).hasSameElementsAs(before).isNotEmpty();
    assertThat(requests.stream().map(Message::toString))
        .allMatch(request -> request.contains("/documents/hearth_doctor/"))
        .noneMatch(
            request -> Pattern.compile("/documents(?!/hearth_doctor/)").matcher(request).find());
  }

  @Test
  void itStatesTheWritesAndDeletesThatItSentAndCostsLessThanACent() {
    start(Edition.STANDARD);
    List<Message> requests = record();

    run();

    Map<Boolean, Long> byKind =
        requests.stream()
            .filter(CommitRequest.class::isInstance)
            .flatMap(request -> ((CommitRequest) request).getWritesList().stream())
            .collect(Collectors.partitioningBy(write -> write.hasDelete(), Collectors.counting()));
    assertThat(output())
        .contains(
            "reads, %d writes and %d deletes: $0.00"
                .formatted(byKind.get(false), byKind.get(true)));
  }

  @ParameterizedTest
  @MethodSource("dev.hearth.firestore.doctor.Misbehaviour#all")
  void itNotices(Misbehaviour misbehaviour) {
    start(Edition.STANDARD);
    server.distort(misbehaviour.rpc(), misbehaviour.distortion());

    assertFails(misbehaviour.check(), misbehaviour.says());

    assertThat(server.documentNames()).hasSize(misbehaviour.check().equals("clean-up") ? 1 : 0);
  }

  @Test
  void itNoticesStrangersInAList() {
    start(Edition.ENTERPRISE);
    server.distort(Rpc.QUERY, Misbehaviour.eachQuery(StructuredQuery.Builder::clearEndAt));

    assertFails("missing fields", "unlisted");
    assertThat(line("follow")).startsWith("FAIL");
  }

  @Test
  void itNoticesDatastoreMode() {
    start(Edition.STANDARD);
    admin.settings.addProperty("type", "DATASTORE_MODE");

    assertFails("database", "DATASTORE_MODE");
  }

  @Test
  void withoutTheDatabasesSettingsItStillChecksWhatItCan() {
    start(Edition.STANDARD);
    admin.denied = true;

    assertFails("database", "HTTP 403: { \"error\"");
    assertThat(line("indexes")).startsWith("SKIP").contains("database");
    assertThat(line("like")).startsWith("OK");
  }

  @ParameterizedTest
  @EnumSource
  void itNamesAMissingIndex(Edition edition) {
    start(
        edition,
        file ->
            file.getAsJsonArray("indexes")
                .asList()
                .removeIf(index -> index.toString().contains("lowMutesAt")));

    assertFails("indexes", "2 of ");
    assertThat(line("indexes"))
        .contains(
            "hearth_pairs (low, lowMutesAt) is missing",
            "hearth_pairs (low, high, lowMutesAt) is missing",
            "firebase deploy");
    assertThat(line("query shapes")).startsWith(edition == Edition.STANDARD ? "FAIL" : "OK");
  }

  @Test
  void itNoticesThatNothingIsDeployed() {
    start(Edition.STANDARD, file -> file.keySet().forEach(list -> file.add(list, new JsonArray())));

    assertFails("indexes", " more");
    assertThat(line("exemptions")).startsWith("FAIL").contains("500 a second, in hearth_");
    assertThat(line("page")).startsWith("SKIP");
  }

  @Test
  void itNoticesAnIndexThatIsStillBeingBuilt() {
    start(Edition.ENTERPRISE);
    admin.indexes.get(admin.indexes.size() - 1).addProperty("state", "CREATING");

    assertFails("indexes", "is CREATING");
  }

  @Test
  void itWarnsOfTheCounterIndexOfFormatOneButNotOfTheApplicationsOwnIndexes() {
    String index =
        "{collectionGroup: %s, queryScope: COLLECTION, fields: [{fieldPath: counter, order: ASCENDING},"
            + " {fieldPath: likeCount, order: ASCENDING}]}";
    start(
        Edition.STANDARD,
        file ->
            Stream.of("hearth_posts", "recipes")
                .forEach(
                    name ->
                        file.getAsJsonArray("indexes")
                            .add(JsonParser.parseString(index.formatted(name)))));

    assertThat(run()).isTrue();

    assertThat(line("other indexes"))
        .startsWith("WARN")
        .contains("hearth_posts (counter, likeCount)", "Remedy:")
        .doesNotContain("recipes");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --prefix social                 |                         | --project is required
          --project                       |                         | --project needs a value
          --project a/b                   |                         | --project takes an id
          --project demo --database a?b   |                         | --database takes an id
          --project demo --prefix 1       |                         | collection prefix
          --projet demo                   |                         | unknown option --projet
          --prefix social                 | GOOGLE_CLOUD_PROJECT    | --project is required
          --project demo                  | FIRESTORE_EMULATOR_HOST | unset FIRESTORE_EMULATOR_HOST
          """)
  void itConnectsToNothingUnlessAProjectIsNamed(String arguments, String variable, String error) {
    Map<String, String> environment = variable == null ? Map.of() : Map.of(variable, "set");
    Doctor.Connector never =
        (project, database) -> {
          throw new AssertionError("connected");
        };

    assertThat(Doctor.run(List.of(arguments.split(" ")), environment, never, out())).isFalse();

    assertThat(output()).startsWith("Error: ").contains(error);
  }

  @Test
  void whenItsProcessIsStoppedItStillRemovesWhatItWrote() throws Exception {
    start(Edition.STANDARD);
    server.script(Rpc.AGGREGATE, Fault.NONE, Fault.SILENCE);
    Process doctor =
        ChildJvm.command(
                "-cp",
                System.getProperty("java.class.path"),
                Command.class.getName(),
                server.host(),
                admin.root().toString())
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      Await.until("the doctor waits for an answer", () -> server.unansweredCalls() == 1);
      assertThat(server.documentNames()).isNotEmpty();
    } finally {
      doctor.destroy();
    }

    assertThat(doctor.waitFor(1, TimeUnit.MINUTES)).isTrue();
    assertThat(server.documentNames()).isEmpty();
  }

  /** The doctor in a process of its own, on the loopback servers that its arguments name. */
  static final class Command {
    public static void main(String[] servers) {
      Doctor.Connector connector =
          (project, database) ->
              new Doctor.Endpoint(
                  LoopbackClients.options(servers[0], project).build().getService(),
                  URI.create(servers[1]));
      Doctor.run(List.of("--project", PROJECT), Map.of(), connector, System.out);
    }
  }

  @Test
  void itSaysHowToSignIn() {
    Doctor.Connector signedOut =
        (project, database) -> {
          throw new IOException("None were found");
        };

    assertThat(Doctor.run(List.of("--project", PROJECT), Map.of(), signedOut, out())).isFalse();

    assertThat(output()).contains("application-default login");
  }

  private void start(Edition edition) {
    start(edition, file -> {});
  }

  private void start(Edition edition, Consumer<JsonObject> edit) {
    JsonObject file = JsonParser.parseString(GeneratedIndexes.of(edition)).getAsJsonObject();
    edit.accept(file);
    server = StandIn.start(edition);
    server.deploy(file.toString());
    admin.deploy(file, edition);
  }

  private List<Message> record() {
    List<Message> requests = new CopyOnWriteArrayList<>();
    for (Rpc rpc : Rpc.values()) {
      server.distort(
          rpc,
          (request, properly) -> {
            requests.add(request);
            return properly.apply(request);
          });
    }
    return requests;
  }

  private Firestore client() {
    return server.inProcessClient(PROJECT);
  }

  private boolean run() {
    Doctor.Connector connector = (project, database) -> new Doctor.Endpoint(client(), admin.root());
    return Doctor.run(List.of("--project", PROJECT), Map.of(), connector, out());
  }

  private void assertFails(String check, String says) {
    assertThat(run()).as(output()).isFalse();
    assertThat(line(check)).startsWith("FAIL").contains(says, "Remedy: ");
  }

  private String line(String check) {
    return output()
        .lines()
        .filter(line -> line.startsWith("%-17s".formatted(check), 6))
        .findAny()
        .orElseThrow();
  }

  private PrintStream out() {
    return new PrintStream(printed, true, UTF_8);
  }

  private String output() {
    return printed.toString(UTF_8);
  }
}
