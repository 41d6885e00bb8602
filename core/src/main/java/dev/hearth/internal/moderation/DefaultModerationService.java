package dev.hearth.internal.moderation;

import dev.hearth.api.Change;
import dev.hearth.api.CursorPage;
import dev.hearth.api.CursorRequest;
import dev.hearth.api.LikeTarget;
import dev.hearth.api.ModerationService;
import dev.hearth.api.Report;
import dev.hearth.api.ReportTarget;
import dev.hearth.api.UserId;
import dev.hearth.api.Viewer;
import dev.hearth.internal.access.Policy;
import dev.hearth.internal.call.Call;
import dev.hearth.internal.feature.Context;
import dev.hearth.spi.Position;
import java.util.function.Function;

/** The moderation service: a front for suspensions, takedowns and reports. */
public final class DefaultModerationService implements ModerationService {
  private final Context context;
  private final Suspensions suspensions;
  private final Takedowns takedowns;
  private final NewReports newReports;
  private final ReportLists lists;
  private final Resolutions resolutions;

  public DefaultModerationService(Context context) {
    ReportTable reports = new ReportTable(context.schema());
    this.context = context;
    this.suspensions = new Suspensions(context);
    this.takedowns = new Takedowns(context);
    this.newReports = new NewReports(context, reports);
    this.lists = new ReportLists(context, reports);
    this.resolutions = new Resolutions(context, reports);
  }

  @Override
  public Change suspend(Viewer actor, UserId user) {
    return moderate("moderation.suspend", actor, call -> suspensions.set(call, actor, user, true));
  }

  @Override
  public Change reinstate(Viewer actor, UserId user) {
    return moderate(
        "moderation.reinstate", actor, call -> suspensions.set(call, actor, user, false));
  }

  @Override
  public Change takeDown(Viewer actor, LikeTarget target) {
    return moderate("moderation.takeDown", actor, call -> takedowns.set(call, actor, target, true));
  }

  @Override
  public Change restore(Viewer actor, LikeTarget target) {
    return moderate("moderation.restore", actor, call -> takedowns.set(call, actor, target, false));
  }

  @Override
  public Change report(UserId user, ReportTarget target, String reason) {
    return context.change(
        "moderation.report", user, call -> newReports.plan(call, user, target, reason));
  }

  @Override
  public CursorPage<Report> reports(Viewer actor, CursorRequest request) {
    return moderate("moderation.reports", actor, call -> lists.open(call, actor, request));
  }

  @Override
  public CursorPage<Report> reportsAbout(Viewer actor, UserId user, CursorRequest request) {
    return moderate(
        "moderation.reportsAbout", actor, call -> lists.about(call, actor, user, request));
  }

  @Override
  public Change resolve(Viewer actor, ReportTarget target) {
    boolean changed = false;
    Position resume = null;
    do {
      Position after = resume;
      Resolutions.Progress batch =
          moderate(
              "moderation.resolve", actor, call -> resolutions.next(call, actor, target, after));
      changed |= batch.changed();
      resume = batch.resume();
    } while (resume != null);
    return new Change(changed);
  }

  private <T> T moderate(String name, Viewer actor, Function<Call, T> body) {
    return context
        .calls()
        .run(
            name,
            actor,
            call -> {
              Policy.requireModerator(actor);
              return body.apply(call);
            });
  }
}
