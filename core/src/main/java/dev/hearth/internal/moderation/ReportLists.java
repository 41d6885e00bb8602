package dev.hearth.internal.moderation;

import dev.hearth.api.CursorPage;
import dev.hearth.api.CursorRequest;
import dev.hearth.api.Report;
import dev.hearth.api.ReportTarget;
import dev.hearth.api.UserId;
import dev.hearth.api.Viewer;
import dev.hearth.internal.access.Policy;
import dev.hearth.internal.access.Profile;
import dev.hearth.internal.call.Call;
import dev.hearth.internal.call.Found;
import dev.hearth.internal.call.Pending;
import dev.hearth.internal.feature.Context;
import dev.hearth.internal.feature.Schema;
import dev.hearth.internal.paging.CursorScope;
import dev.hearth.internal.paging.Join;
import dev.hearth.spi.Aggregate;
import dev.hearth.spi.Key;
import dev.hearth.spi.Query;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Pages reports. Those of each target are counted as they are read, so no counter can drift. */
record ReportLists(Context context, ReportTable reports) {
  CursorPage<Report> open(Call call, Viewer actor, CursorRequest request) {
    return page(call, new CursorScope("reports", actor, ""), request, reports.open());
  }

  CursorPage<Report> about(Call call, Viewer actor, UserId user, CursorRequest request) {
    CursorScope scope = CursorScope.of("reportsAbout", actor, user);
    return page(call, scope, request, reports.historyOf(user));
  }

  private CursorPage<Report> page(
      Call call, CursorScope scope, CursorRequest request, Query query) {
    return context
        .pager()
        .open(call, scope, request, List.of(query))
        .page(
            new Join<StoredReport, Report>(
                    row -> reports.decode(row.document()), batch -> join(call, batch))
                .keeping(report -> Policy.seesReportsAbout(scope.viewer(), report.author())));
  }

  /** Leaves out the reports by and about deleted users, which the clean-up has yet to remove. */
  private Function<StoredReport, Optional<Report>> join(Call call, List<StoredReport> batch) {
    Schema schema = context.schema();
    Map<ReportTarget, Pending<Aggregate>> open = new HashMap<>();
    List<Key> keys = new ArrayList<>();
    Set<UserId> users = new LinkedHashSet<>();
    for (StoredReport report : batch) {
      Reported reported = report.reported();
      open.computeIfAbsent(reported.target(), target -> call.aggregate(reports.openOf(target)));
      keys.addAll(ReportStatuses.documents(schema, reported));
      users.add(report.reporter());
      users.addAll(ReportStatuses.users(schema, reported));
    }
    Pending<Found> targets = call.get(keys);
    Map<UserId, Profile> barred = context.users().barred(call, List.copyOf(users));
    ReportStatuses statuses = new ReportStatuses(schema, targets.await(), barred);
    return report -> {
      Reported reported = report.reported();
      if (Policy.isDeleting(barred.get(report.reporter()))
          || Policy.isDeleting(barred.get(reported.author()))) {
        return Optional.empty();
      }
      long count = Objects.requireNonNull(open.get(reported.target())).await().count();
      return Optional.of(report.with(count, statuses.of(reported)));
    };
  }
}
