package dev.hearth.internal.moderation;

import dev.hearth.api.Report;
import dev.hearth.api.UserId;
import java.time.Instant;
import java.util.Optional;

/** What a report's own document holds. */
record StoredReport(
    UserId reporter, Reported reported, String reason, Instant at, Optional<Instant> resolvedAt) {
  Report with(long openReports, Report.Status status) {
    return new Report(
        reporter,
        reported.target(),
        reported.author(),
        reason,
        reported.content(),
        at,
        resolvedAt,
        openReports,
        status);
  }
}
