package dev.hearth.testkit.contract.simulation;

import static dev.hearth.testkit.contract.simulation.Caller.Refusal.FORBIDDEN;
import static dev.hearth.testkit.contract.simulation.Caller.Refusal.NOT_FOUND;
import static dev.hearth.testkit.contract.simulation.ModelState.Flag.DELETING;
import static dev.hearth.testkit.contract.simulation.ModelState.Flag.ERASED;
import static dev.hearth.testkit.contract.simulation.ModelState.Flag.OPEN;
import static dev.hearth.testkit.contract.simulation.ModelState.Flag.REPORTED;
import static dev.hearth.testkit.contract.simulation.ModelState.Flag.SUSPENDED;
import static dev.hearth.testkit.contract.simulation.ModelState.Flag.TAKEN_DOWN;
import static dev.hearth.testkit.contract.simulation.SentCommit.LAYOUT;
import static dev.hearth.testkit.contract.simulation.Violation.require;

import dev.hearth.api.Change;
import dev.hearth.api.Comment;
import dev.hearth.api.CommentDraft;
import dev.hearth.api.CommentId;
import dev.hearth.api.ContentId;
import dev.hearth.api.LikeTarget;
import dev.hearth.api.Post;
import dev.hearth.api.PostDraft;
import dev.hearth.api.PostId;
import dev.hearth.api.Report;
import dev.hearth.api.ReportTarget;
import dev.hearth.api.UserId;
import dev.hearth.api.UserProfile;
import dev.hearth.api.Viewer;
import dev.hearth.spi.Key;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Calls to the moderation service, with what each means. */
record ModerationCalls(Population population) {
  private static final Viewer MODERATOR = Viewer.moderator(UserId.of("mo"));

  void setSuspended(UserId user, boolean suspended) {
    population
        .call(suspended ? "moderation.suspend" : "moderation.reinstate", MODERATOR, user)
        .refusedAs(NOT_FOUND, window -> window.isUnknown(user))
        .changes(LAYOUT.profiles(), (state, sent) -> state.with(SUSPENDED, user, suspended))
        .run(
            hearth ->
                suspended
                    ? hearth.moderation().suspend(MODERATOR, user)
                    : hearth.moderation().reinstate(MODERATOR, user));
  }

  void setTakenDown(LikeTarget target, boolean down) {
    Caller caller =
        population.call(
            down ? "moderation.takeDown" : "moderation.restore",
            MODERATOR,
            target,
            authorOf(target));
    caller
        .refusedAs(NOT_FOUND, window -> caller.oracle(Viewer.admin()).target(target).not())
        .changes(
            target instanceof PostId ? LAYOUT.posts() : LAYOUT.comments(),
            (state, sent) -> state.with(TAKEN_DOWN, target, down))
        .run(
            hearth ->
                down
                    ? hearth.moderation().takeDown(MODERATOR, target)
                    : hearth.moderation().restore(MODERATOR, target));
  }

  /** Mostly someone who is suspended, so that most users stay able to act. */
  void reinstateSomeone() {
    setSuspended((UserId) oneWith(SUSPENDED).orElseGet(population::user), false);
  }

  void restoreSomething() {
    setTakenDown((LikeTarget) oneWith(TAKEN_DOWN).orElseGet(this::work), false);
  }

  void report(ReportTarget target) {
    UserId author = authorOf(target);
    UserId user = population.other(author);
    Key key = FiledReport.TABLE.key(user, target);
    Function<Window, Truth> isRepeat =
        window -> window.held(state -> FiledReport.at(state, key).isPresent());
    Caller caller = population.call("moderation.report", user, target, author);
    caller
        .unlessDeleted(user)
        .refusedAs(
            NOT_FOUND,
            window ->
                window
                    .isUnknown(user)
                    .or(mayReport(caller.oracle(user), target).or(isRepeat.apply(window)).not()))
        .changes(
            FiledReport.TABLE,
            (state, sent) -> {
              require(FiledReport.at(state, key).isEmpty(), "reported twice", key);
              String text =
                  (String) population.context.modelUpdater.stored(key).fields().get("text");
              caller.window().requireSeen("copy", text, then -> textOf(then, target));
              FiledReport report = new FiledReport(user, target, author, text, sent.stamp());
              return state.with(REPORTED, report, true).with(OPEN, report, true);
            })
        .needlessIf(window -> isRepeat.apply(window).possible())
        .run(hearth -> hearth.moderation().report(user, target, "Spam"));
  }

  void resolveSomething() {
    ReportTarget target =
        oneWith(OPEN).map(report -> ((FiledReport) report).target()).orElseGet(this::work);
    Caller caller = population.call("moderation.resolve", MODERATOR, target);
    caller
        .changes(
            FiledReport.TABLE,
            (before, sent) -> {
              ModelState state = before;
              for (Key key : sent.keysIn(FiledReport.TABLE)) {
                FiledReport report = FiledReport.at(before, key).orElseThrow();
                require(report.target().equals(target), "another target was resolved", report);
                state = state.with(OPEN, report, false);
              }
              return state;
            })
        .needlessIf(
            window ->
                window
                    .held(state -> FiledReport.openOf(state, target).findAny().isEmpty())
                    .possible())
        .run(hearth -> hearth.moderation().resolve(MODERATOR, target), Change::changed)
        .ifPresent(
            done ->
                FiledReport.openOf(population.context.model.state(), target)
                    .forEach(
                        report ->
                            require(
                                !caller.window().is(OPEN, report).certain(),
                                "a report was left open",
                                report)));
  }

  /** A user with the role sees what an admin does, for as long as their own account stands. */
  void findAsModerator(UserId user, PostId post) {
    Viewer moderator = Viewer.moderator(user);
    population
        .call("posts.find as a moderator", moderator, post)
        .refusedAs(
            FORBIDDEN,
            window ->
                window.held(
                    state ->
                        state.is(SUSPENDED, user)
                            || state.is(DELETING, user)
                            || state.is(ERASED, user)))
        .read(
            Viewer.admin(),
            hearth -> hearth.posts().find(moderator, post),
            (oracle, found) -> {
              require(oracle.target(post).allows(found.isPresent()), "wrong visibility", post);
              found.ifPresent(oracle::check);
            });
  }

  /** A listing runs newest first, so the rows of the queue have their times turned round. */
  static Listing<Report> queue() {
    Function<FiledReport, Listing.Row> rowOf =
        report ->
            new Listing.Row(
                report, Instant.EPOCH.minus(Duration.between(Instant.EPOCH, report.at())));
    return new Listing<>(
        "moderation.reports",
        MODERATOR,
        (hearth, request) -> hearth.moderation().reports(MODERATOR, request),
        shown ->
            rowOf.apply(
                new FiledReport(
                    shown.reporter(),
                    shown.target(),
                    shown.author(),
                    shown.content().text(),
                    shown.at())),
        state -> FiledReport.in(state).filter(report -> state.is(OPEN, report)).map(rowOf),
        (oracle, report) -> oracle.window().held(((FiledReport) report)::isDoomed).not(),
        (oracle, report) -> false,
        ModerationCalls::check);
  }

  private static void check(VisibilityOracle oracle, Report shown) {
    Window window = oracle.window();
    ReportTarget target = shown.target();
    Report.Status status = shown.status();
    window.requireSeen(
        "number of reports",
        shown.openReports(),
        state -> FiledReport.openOf(state, target).count());
    require(
        window.is(SUSPENDED, shown.author()).allows(status.isAuthorSuspended()),
        "wrong suspension",
        shown);
    VisibilityOracle admin = new VisibilityOracle(oracle.model(), window, Viewer.admin());
    Truth exists =
        target instanceof UserId user ? admin.account(user) : admin.target((LikeTarget) target);
    require(exists.allows(!status.isDeleted()), "wrong deletion", shown);
    if (!status.isDeleted()) {
      require(window.is(TAKEN_DOWN, target).allows(status.isTakenDown()), "wrong takedown", shown);
      window.requireSeen("edit", status.isEdited(), state -> !saysTheSame(state, shown));
    }
  }

  private static boolean saysTheSame(ModelState state, Report report) {
    Report.Content copy = report.content();
    if (report.target() instanceof UserId user) {
      UserProfile reported =
          new UserProfile(
              copy.title().orElseThrow(),
              copy.handle(),
              copy.imageUrls().stream().findFirst(),
              copy.text(),
              copy.attributes());
      return state.hasAccount(user) && state.account(user).profile().equals(reported);
    }
    if (report.target() instanceof PostId id) {
      PostDraft reported =
          new PostDraft(
              copy.title(),
              copy.text(),
              copy.imageUrls(),
              copy.attributes(),
              copy.addedTags(),
              Optional.empty(),
              Optional.empty());
      return state.post(id) != null && state.post(id).toDraft().equals(reported);
    }
    Comment comment = state.comment((CommentId) report.target());
    return comment != null
        && comment
            .toDraft()
            .equals(CommentDraft.text(copy.text()).withAttributes(copy.attributes()));
  }

  /** A post or a comment, which may have been deleted. */
  LikeTarget work() {
    LikeTarget target = population.parent();
    return target instanceof ContentId ? population.post() : target;
  }

  /** The reporter's own blocks hide nothing here, so the model leaves those cases open. */
  private Truth mayReport(VisibilityOracle oracle, ReportTarget target) {
    Truth visible =
        target instanceof UserId user ? oracle.account(user) : oracle.target((LikeTarget) target);
    Truth blocks = oracle.does(Edge.Kind.BLOCKS, authorOf(target));
    if (target instanceof CommentId id
        && population.context.model.threads().rootOf(id) instanceof PostId root) {
      blocks = blocks.or(oracle.does(Edge.Kind.BLOCKS, authorOf(root)));
    }
    return visible.or(blocks.and(Truth.SOMETIMES));
  }

  private Optional<Object> oneWith(ModelState.Flag flag) {
    List<Object> all = population.context.model.state().all(flag).toList();
    return all.isEmpty() ? Optional.empty() : Optional.of(population.random.oneOf(all));
  }

  private UserId authorOf(ReportTarget target) {
    Model model = population.context.model;
    if (target instanceof CommentId id) {
      return model.threads().asAdded(id).authorId();
    }
    return target instanceof PostId post ? model.authorOf(post) : (UserId) target;
  }

  private static @Nullable String textOf(ModelState state, ReportTarget target) {
    if (target instanceof UserId user) {
      return state.hasAccount(user) ? state.account(user).profile().bio() : null;
    }
    return target instanceof PostId id
        ? Optional.ofNullable(state.post(id)).map(Post::text).orElse(null)
        : Optional.ofNullable(state.comment((CommentId) target)).map(Comment::text).orElse(null);
  }
}
