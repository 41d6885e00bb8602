package dev.hearth.firestore.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.cloud.firestore.Firestore;
import dev.hearth.Hearth;
import dev.hearth.StorageSchema;
import dev.hearth.api.CommentDraft;
import dev.hearth.api.CommentId;
import dev.hearth.api.ContentId;
import dev.hearth.api.CursorRequest;
import dev.hearth.api.LikeTarget;
import dev.hearth.api.PostDraft;
import dev.hearth.api.PostId;
import dev.hearth.api.ThreadOptions;
import dev.hearth.api.UserId;
import dev.hearth.api.UserProfile;
import dev.hearth.api.Viewer;
import dev.hearth.firestore.FirestoreStore;
import dev.hearth.firestore.internal.Edition;
import dev.hearth.firestore.testing.DeployedIndexes;
import dev.hearth.firestore.testing.Rpc;
import dev.hearth.firestore.testing.StandIn;
import dev.hearth.internal.call.Call;
import dev.hearth.internal.post.PostTable;
import dev.hearth.spi.DocumentStore;
import dev.hearth.testkit.TestClock;
import dev.hearth.testkit.contract.support.Layout;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * The stand-in works out the index that each query needs from what Google's client sends, and looks
 * for it in the generated file. Google's emulator would not refuse a query without one.
 */
@ParameterizedClass
@EnumSource(Edition.class)
class IndexesOnTheWireTest {
  private static final Duration AMPLE = Duration.ofMinutes(1);
  private static final CursorRequest PAGE = CursorRequest.first(5);
  private static final UserId ANN = UserId.of("ann");
  private static final UserId BO = UserId.of("bo");
  private static final UserId CY = UserId.of("cy");
  private static final ContentId SLUG = ContentId.of("slug");

  private final TestClock clock = new TestClock();
  @AutoClose private final StandIn server;
  @AutoClose private final Firestore client;
  @AutoClose private final Hearth hearth;
  private final DocumentStore store;
  private final DeployedIndexes indexes;

  IndexesOnTheWireTest(Edition edition) {
    server = StandIn.start(edition);
    indexes = server.deploy(GeneratedIndexes.of(edition));
    client = server.newInProcessClient();
    store = FirestoreStore.of(client);
    hearth =
        Hearth.builder(store)
            .clock(clock)
            .timeout(AMPLE)
            .inboxAbove(0)
            .reactions("like", "a", "b", "c", "d", "e", "f", "g")
            .subscriber("search", event -> {})
            .backgroundWork(false)
            .build();
  }

  @Test
  void theServicesNeedEveryIndexInTheFileAndNoOther() {
    Stream.of(ANN, BO, CY).forEach(user -> hearth.users().save(user, UserProfile.named("Name")));
    hearth.follows().followAll(BO, List.of(ANN, CY));
    hearth.users().update(CY, profile -> profile.withHandle("cy"));
    finishJobs();
    PostId post = hearth.posts().publish(ANN, PostDraft.text("Hello #all, and @cy")).id();
    hearth.posts().repost(BO, post);
    hearth.posts().publish(BO, PostDraft.text("Look").withQuote(post));
    hearth.posts().publish(CY, PostDraft.text("Hello"));
    hearth.likes().like(BO, post);
    hearth.likes().like(BO, SLUG);
    // So many people are checked by their blocks and mutes, on both sides of Bo's id.
    PostId popular = hearth.posts().publish(BO, PostDraft.text("Well?")).id();
    for (String name : List.of("a1", "a2", "a3", "a4", "z1", "z2", "z3", "z4")) {
      hearth.users().save(UserId.of(name), UserProfile.named("Name"));
      hearth.follows().follow(UserId.of(name), BO);
      hearth.comments().add(UserId.of(name), popular, CommentDraft.text("Yes"));
    }
    shardCounters(post);
    discuss(post);
    discuss(SLUG);
    finishJobs();

    readEverything(post);
    hearth.follows().unfollow(BO, CY);
    hearth.users().setPrivate(CY, true);
    hearth.likes().deleteContent(Viewer.admin(), SLUG);
    hearth.users().delete(ANN);
    finishJobs();

    assertThat(indexes.needed()).containsExactlyInAnyOrderElementsOf(indexes.all());
  }

  @Test
  void checkIndexesTriesEveryIndexInTheFile() {
    hearth.maintenance().checkIndexes();

    assertThat(indexes.needed()).containsExactlyInAnyOrderElementsOf(indexes.all());
  }

  @Test
  void checkIndexesSendsThirtyAlternativesWhereverAnIndexMatchesAField() {
    List<String> sent = new CopyOnWriteArrayList<>();
    for (Rpc rpc : List.of(Rpc.QUERY, Rpc.AGGREGATE)) {
      server.distort(
          rpc,
          (request, properly) -> {
            sent.add(request.toString());
            return properly.apply(request);
          });
    }

    hearth.maintenance().checkIndexes();

    Predicate<String> hasFourFilters =
        request -> request.contains("\"addressee\"") && request.contains("op: EQUAL");
    assertThat(sent)
        .filteredOn(request -> request.contains("where") && !request.contains("op: OR"))
        .filteredOn(hasFourFilters.negate())
        .isNotEmpty()
        .allMatch(alternatives(30));
    assertThat(sent)
        .as("the sums of hidden comments, for which thirty would pass the limit on filters")
        .filteredOn(hasFourFilters)
        .hasSize(2)
        .allMatch(alternatives(24));
    assertThat(sent)
        .as("the post cache's proof, of 24 posts")
        .filteredOn(request -> request.contains("op: OR"))
        .singleElement()
        .matches(request -> request.split("op: AND", -1).length - 1 == 24);
    assertThat(sent)
        .filteredOn(request -> request.contains("DESCENDING"))
        .isNotEmpty()
        .allMatch(request -> request.contains("start_at") && request.contains("end_at"));
  }

  /** Such an index takes only about 500 writes a second. */
  @Test
  void onlyTheIndexOfParkedJobsLeadsWithATime() {
    assertThat(indexes.all().stream().map(index -> index.fields().get(0).fieldPath()))
        .filteredOn(field -> field.equals("at") || field.endsWith("At"))
        .containsExactly("parkedAt");
  }

  private static Predicate<String> alternatives(int count) {
    return Pattern.compile("array_value \\{(\\s*values \\{[^}]*}){" + count + "}\\s*}")
        .asPredicate();
  }

  private void shardCounters(PostId post) {
    Layout layout = Layout.withPrefix(StorageSchema.DEFAULT_PREFIX);
    Stream.of(
            layout.likeCounter(post),
            PostTable.REPOST_COUNT.at(layout.posts().key(post)),
            layout.likeCounter(SLUG),
            layout.counts().followers(ANN))
        .forEach(counter -> store.commit(List.of(Layout.sharding(counter, 32)), AMPLE).join());
  }

  private void discuss(LikeTarget target) {
    Layout layout = Layout.withPrefix(StorageSchema.DEFAULT_PREFIX);
    CommentId comment = hearth.comments().add(BO, target, CommentDraft.text("Hello")).id();
    Stream.of(
            layout.comments().total(target),
            layout.comments().replyCount(comment),
            layout.likeCounter(comment))
        .forEach(counter -> store.commit(List.of(Layout.sharding(counter, 32)), AMPLE).join());
    Stream.of(target, comment).forEach(sharded -> hearth.likes().react(CY, sharded, "a"));
    hearth.likes().states(BO, List.of(target));
    hearth.comments().thread(BO, target, PAGE, ThreadOptions.newestFirst());
    hearth.comments().states(BO, List.of(target));
    assertThat(hearth.users().export(BO, BO)).isNotEmpty();
  }

  private void readEverything(PostId post) {
    hearth.users().find(BO, ANN);
    String latest = hearth.timelines().latest(BO, PAGE).headCursor().orElseThrow();
    hearth.timelines().latestSince(BO, latest, 5);
    hearth.timelines().homeSince(BO, hearth.timelines().home(BO, PAGE).headCursor().get(), 5);
    String head = hearth.timelines().byAuthor(BO, ANN, PAGE).headCursor().orElseThrow();
    hearth.timelines().byAuthorSince(BO, ANN, head, 5);
    String tagged = hearth.timelines().byTag(BO, "all", PAGE).headCursor().orElseThrow();
    hearth.timelines().byTagSince(BO, "all", tagged, 5);
    hearth.posts().reposters(BO, post, PAGE);
    hearth.posts().reposted(BO, List.of(post));
    hearth.likes().likers(BO, post, PAGE);
    hearth.likes().likedPosts(BO, BO, PAGE);
    hearth.likes().totalLikedBy(BO, BO);
    hearth.follows().followers(BO, ANN, PAGE);
    hearth.follows().friends(BO, BO, PAGE);
    hearth.follows().requests(BO, PAGE);
    hearth.blocks().blocked(BO, PAGE);
    hearth.blocks().muted(BO, PAGE);
    hearth.moderation().report(BO, post, "Spam");
    hearth.moderation().reports(Viewer.admin(), PAGE);
    hearth.moderation().reportsAbout(Viewer.admin(), ANN, PAGE);
    hearth
        .notifications()
        .markSeen(ANN, hearth.notifications().list(ANN, PAGE).headCursor().orElseThrow());
    hearth.notifications().list(BO, CursorRequest.first(20));
    skipHiddenComments();
    hearth.maintenance().retryParked();
    assertThat(hearth.maintenance().audit().faults()).isEmpty();
  }

  private void skipHiddenComments() {
    PostId post = hearth.posts().publish(CY, PostDraft.text("Well?")).id();
    for (int i = 0; i < 12; i++) {
      clock.advance(Duration.ofSeconds(1));
      hearth.comments().add(ANN, post, CommentDraft.text("No"));
    }
    hearth.moderation().takeDown(Viewer.admin(), post);
    hearth.notifications().list(CY, CursorRequest.first(9));
    hearth.blocks().mute(CY, ANN);
    hearth.notifications().list(CY, CursorRequest.first(9));
  }

  private void finishJobs() {
    for (int round = 0; hearth.maintenance().runPending(AMPLE).remaining() > 0; round++) {
      assertThat(round).as("rounds of jobs").isLessThan(20);
      clock.advance(Call.SETTLE.plusSeconds(1));
    }
  }
}
