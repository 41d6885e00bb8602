package dev.hearth.internal.moderation;

import dev.hearth.api.ChangeEvent;
import dev.hearth.api.LikeTarget;
import dev.hearth.api.PostId;
import dev.hearth.api.Report;
import dev.hearth.api.ReportTarget;
import dev.hearth.api.UserId;
import dev.hearth.internal.commit.Event;
import dev.hearth.internal.feature.Schema;
import dev.hearth.internal.post.PostIds;
import dev.hearth.internal.table.Buckets;
import dev.hearth.internal.table.FieldReader;
import dev.hearth.internal.table.FieldWriter;
import dev.hearth.internal.table.Ids;
import dev.hearth.internal.table.Lenient;
import dev.hearth.internal.table.Table;
import dev.hearth.internal.targets.TargetTypes;
import dev.hearth.spi.Document;
import dev.hearth.spi.Index;
import dev.hearth.spi.Key;
import dev.hearth.spi.Query;
import dev.hearth.spi.Write;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/** Reports, each with its copy of what was reported. The id names the reporter and the target. */
public final class ReportTable extends Table {
  private static final String REPORTER = "reporter";
  private static final String TARGET = "target";
  private static final String AUTHOR = "author";
  private static final String REASON = "reason";
  private static final String AT = "at";
  private static final String OPEN = "open";
  private static final String RESOLVED_AT = "resolvedAt";
  private static final String TITLE = "title";
  private static final String HANDLE = "handle";
  private static final String TEXT = "text";
  private static final String ADDED_TAGS = "addedTags";
  private static final String IMAGE_URLS = "imageUrls";
  private static final String ATTRIBUTES = "attributes";
  private static final String QUOTED = "quoted";
  private static final String QUOTED_AUTHOR = "quotedAuthor";

  /** Stands before a reported user's id, as a type's tag does before any other target's. */
  private static final String USER_TAG = "u:";

  private final Index queue = declare(on(OPEN, Buckets.FIELD).oldestFirst(AT));
  private final Index history = declare(on(AUTHOR, Buckets.FIELD).newestFirst(AT));
  private final Index byTarget = declare(on(TARGET, OPEN));
  private final Index byReporter = declare(on(REPORTER));
  private final Index byAuthor = declare(on(AUTHOR));
  private final Index byQuotedAuthor = declare(on(QUOTED_AUTHOR));
  private final TargetTypes types;

  public ReportTable(Schema schema) {
    super(schema.prefix() + "reports");
    this.types = schema.targets();
  }

  public Key key(UserId reporter, ReportTarget target) {
    return keyOf(Ids.of(reporter) + ":" + encode(target));
  }

  /** Every open report, oldest first. */
  Query open() {
    return Query.of(queue, true, Buckets.ALL);
  }

  Query openOf(ReportTarget target) {
    return Query.of(byTarget, encode(target), true);
  }

  /** The reports about a user and their work, newest first. */
  Query historyOf(UserId author) {
    return Query.of(history, author.value(), Buckets.ALL);
  }

  /** The same in no order, and including any that has lost its time or its bucket. */
  Query about(UserId author) {
    return Query.of(byAuthor, author.value());
  }

  Query by(UserId reporter) {
    return Query.of(byReporter, reporter.value());
  }

  /** The reports of quotes of a user's posts. */
  Query quoting(UserId author) {
    return Query.of(byQuotedAuthor, author.value());
  }

  StoredReport decode(Document document) {
    FieldReader fields = new FieldReader(document);
    Report.Content copy =
        new Report.Content(
            fields.optional(TITLE, String.class),
            fields.optional(HANDLE, String.class),
            fields.text(TEXT),
            fields.strings(ADDED_TAGS),
            fields.strings(IMAGE_URLS),
            fields.stringMap(ATTRIBUTES),
            fields.optional(QUOTED, String.class).map(PostId::of));
    StoredReport report =
        new StoredReport(
            fields.user(REPORTER),
            new Reported(targetOf(document), fields.user(AUTHOR), copy),
            fields.required(REASON, String.class),
            fields.required(AT, Instant.class),
            fields.required(OPEN, Boolean.class)
                ? Optional.empty()
                : Optional.of(fields.required(RESOLVED_AT, Instant.class)));
    if (!key(report.reporter(), report.reported().target()).equals(document.key())) {
      throw FieldReader.malformed(document.key(), "its fields differ from its id");
    }
    return report;
  }

  /** Reads even a malformed report, which must not stay open for good. */
  Optional<UserId> authorOf(Document document) {
    return Lenient.decode(document, report -> new FieldReader(report).user(AUTHOR));
  }

  /** The author of a post or a comment is left out, so that nothing tells them by mistake. */
  static Event event(ChangeEvent.Type type, UserId reporter, ReportTarget target) {
    return new Event(
        type,
        reporter,
        target instanceof UserId other ? other : null,
        target instanceof LikeTarget work ? work : null);
  }

  /** The event for a report that goes with one of its users. */
  Event removal(Document report) {
    return event(
        ChangeEvent.Type.REPORT_REMOVED, new FieldReader(report).user(REPORTER), targetOf(report));
  }

  /** The reporter's own part. The copy is someone else's text, and the outcome is not theirs. */
  Map<String, Object> export(Document document) {
    Map<String, Object> data = new FieldReader(document).select(REASON, AT);
    ReportTarget target = targetOf(document);
    data.put(target instanceof LikeTarget work ? types.of(work).name() : "user", target.value());
    return data;
  }

  Write create(UserId reporter, Reported reported, String reason, Instant at, String token) {
    Key key = key(reporter, reported.target());
    Report.Content content = reported.content();
    return new FieldWriter()
        .set(REPORTER, reporter.value())
        .set(TARGET, encode(reported.target()))
        .set(AUTHOR, reported.author().value())
        .set(REASON, reason)
        .set(AT, at)
        .set(OPEN, true)
        .set(Buckets.FIELD, Buckets.of(key))
        .set(TITLE, content.title().orElse(null))
        .set(HANDLE, content.handle().orElse(null))
        .set(TEXT, content.text())
        .set(ADDED_TAGS, content.addedTags())
        .set(IMAGE_URLS, content.imageUrls())
        .set(ATTRIBUTES, content.attributes())
        .set(QUOTED, content.quoted().map(PostId::value).orElse(null))
        .set(
            QUOTED_AUTHOR,
            content.quoted().flatMap(PostIds::authorOf).map(UserId::value).orElse(null))
        .token(token)
        .currentFormat()
        .create(key);
  }

  /** Forgets the quoted post, whose id names its author and could be used by their successor. */
  Write detach(Document report) {
    return new FieldWriter()
        .set(QUOTED, null)
        .set(QUOTED_AUTHOR, null)
        .update(report.key(), report.version());
  }

  Write resolve(Document report, Instant now, String token) {
    return new FieldWriter()
        .set(OPEN, false)
        .set(RESOLVED_AT, now)
        .token(token)
        .update(report.key(), report.version());
  }

  private String encode(ReportTarget target) {
    return target instanceof UserId user
        ? USER_TAG + Ids.of(user)
        : types.encode((LikeTarget) target);
  }

  private ReportTarget targetOf(Document document) {
    return new FieldReader(document).text(TARGET).startsWith(USER_TAG)
        ? Ids.userIn(document.key(), 2)
        : types.decode(document, TARGET);
  }
}
