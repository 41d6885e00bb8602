package dev.hearth.internal.moderation;

import dev.hearth.api.ExportItem;
import dev.hearth.api.ImportRow;
import dev.hearth.api.UserId;
import dev.hearth.internal.access.ProfileTable;
import dev.hearth.internal.audit.CommonChecks;
import dev.hearth.internal.audit.DocumentCheck;
import dev.hearth.internal.audit.Finding;
import dev.hearth.internal.audit.TableCheck;
import dev.hearth.internal.export.ExportSource;
import dev.hearth.internal.feature.Feature;
import dev.hearth.internal.feature.Schema;
import dev.hearth.internal.job.Sweep;
import dev.hearth.spi.Document;
import dev.hearth.spi.Key;
import java.util.List;
import java.util.Optional;

/** Declares reports. Suspensions and takedowns are fields of the documents that they hide. */
public final class ModerationFeature implements Feature {
  /** A report can be as large as a post. */
  private static final int REPORTS_PER_PAGE = 50;

  @Override
  public void declare(Schema schema) {
    ReportTable reports = schema.table(new ReportTable(schema));
    schema.eraseWithUser(
        reports, Sweep.removing("reportsBy", reports::by, reports::removal).ofLargeDocuments());
    schema.eraseWithUser(
        reports,
        Sweep.removing("reportsAbout", reports::about, reports::removal).ofLargeDocuments());
    schema.eraseWithUser(
        reports,
        new Sweep<UserId>(
                "reportsQuoting",
                reports::quoting,
                Sweep.BATCH_SIZE,
                (call, user, found) ->
                    new Sweep.Handled(found.stream().map(reports::detach).toList(), found.size()))
            .ofLargeDocuments());
    schema.export(ExportSource.of(ExportItem.Kind.REPORT, reports::by, reports::export));
    schema.audit(
        new TableCheck(
            reports,
            REPORTS_PER_PAGE,
            document -> check(schema.profiles(), reports.decode(document), document)));

    ModerationImporter importer = new ModerationImporter(schema, reports);
    schema.importer(ImportRow.Suspension.class, () -> (row, any) -> importer.suspension(row));
    schema.importer(ImportRow.Takedown.class, () -> (row, any) -> importer.takedown(row));
    schema.importer(ImportRow.Reporting.class, () -> importer::report);
  }

  /** A report outlasts its target, but neither of its users. */
  private static DocumentCheck check(
      ProfileTable profiles, StoredReport report, Document document) {
    List<Key> users =
        List.of(profiles.key(report.reporter()), profiles.key(report.reported().author()));
    return CommonChecks.onceBucketed(
        document,
        DocumentCheck.at(
            users,
            (call, found) ->
                users.stream().map(found::get).allMatch(profiles::exists)
                    ? Optional.empty()
                    : Optional.of(Finding.orphan(document, "one of its users is gone"))));
  }
}
