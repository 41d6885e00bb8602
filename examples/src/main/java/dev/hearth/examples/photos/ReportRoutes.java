package dev.hearth.examples.photos;

import dev.hearth.Hearth;
import dev.hearth.api.CursorPage;
import dev.hearth.api.ModerationService;
import dev.hearth.api.NotFoundException;
import dev.hearth.api.Report;
import dev.hearth.api.User;
import dev.hearth.api.UserId;
import dev.hearth.api.Viewer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Users' reports, and what moderators do about them. */
final class ReportRoutes {
  private final Hearth hearth;

  /** A report, with the people in it as they are now. */
  record Item(Report report, @Nullable User author, @Nullable User reporter) {}

  record Items(List<Item> items, Optional<String> nextCursor) {}

  private ReportRoutes(Hearth hearth) {
    this.hearth = hearth;
  }

  static void addTo(Api api, Hearth hearth) {
    ModerationService moderation = hearth.moderation();
    api.post("reports", r -> moderation.report(r.me(), r.reported(), r.text()));
    api.get("reports", new ReportRoutes(hearth)::list);
    api.delete("reports", r -> moderation.resolve(r.moderator(), r.reported()));
    api.put("takedown", r -> moderation.takeDown(r.moderator(), r.postOrComment()));
    api.delete("takedown", r -> moderation.restore(r.moderator(), r.postOrComment()));
    api.put("suspension", r -> moderation.suspend(r.moderator(), r.user()));
    api.delete("suspension", r -> moderation.reinstate(r.moderator(), r.user()));
  }

  private Items list(Request r) {
    Viewer moderator = r.moderator();
    CursorPage<Report> page =
        r.has("about")
            ? hearth
                .moderation()
                .reportsAbout(moderator, user(moderator, r.param("about")), r.page())
            : hearth.moderation().reports(moderator, r.page());
    List<UserId> ids =
        page.items().stream()
            .flatMap(report -> Stream.of(report.author(), report.reporter()))
            .distinct()
            .toList();
    Map<UserId, User> users =
        hearth.users().findAll(moderator, ids).stream()
            .collect(Collectors.toMap(User::id, user -> user));
    List<Item> items =
        page.items().stream()
            .map(
                report ->
                    new Item(report, users.get(report.author()), users.get(report.reporter())))
            .toList();
    return new Items(items, page.nextCursor());
  }

  private UserId user(Viewer moderator, String handleOrId) {
    // Without the @, anyone could take an offender's id as their handle and divert the search.
    if (!handleOrId.startsWith("@")) {
      return UserId.of(handleOrId);
    }
    return hearth
        .users()
        .findByHandle(moderator, handleOrId)
        .map(User::id)
        .orElseThrow(() -> new NotFoundException("No one has this handle"));
  }
}
