package dev.hearth.internal.notification;

import dev.hearth.internal.call.Call;
import dev.hearth.internal.comment.AddressedComments;
import dev.hearth.internal.paging.HiddenRuns;
import dev.hearth.internal.paging.QueryStream;
import dev.hearth.internal.paging.ReadLimits;
import dev.hearth.internal.paging.Row;
import dev.hearth.internal.paging.Shortcut;
import dev.hearth.internal.targets.TargetTypes;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Gets past long runs of comments by hidden people or on hidden posts, which would otherwise be
 * read one by one. See {@link HiddenRuns}.
 */
final class CommentRuns {
  private final TargetTypes types;
  private final HiddenRuns byAuthors;
  private final HiddenRuns byRoots;

  CommentRuns(NotificationTables tables, Call call, Recipient recipient, Instant floor) {
    AddressedComments comments = tables.comments().addressed();
    Set<AddressedComments.Kind> kinds = recipient.state().commentKinds();
    this.types = tables.schema().targets();
    this.byAuthors = new HiddenRuns(call, comments.byAuthors(recipient.id(), kinds), floor);
    this.byRoots = new HiddenRuns(call, comments.byRoots(recipient.id(), kinds), floor);
  }

  /**
   * If a batch of comments is part of such a run, streams that hold what may be visible after it.
   */
  Optional<List<QueryStream>> after(List<Row> batch, Hidden hidden, int wanted) {
    hidden.actors().stream()
        .filter(actor -> Source.COMMENTS.has(actor.type()))
        .forEach(actor -> byAuthors.hide(actor.id().value()));
    hidden.targets().forEach(target -> byRoots.hide(types.encode(target)));
    return byAuthors
        .after(batch, wanted, ReadLimits.ROWS_AT_ONCE)
        .or(() -> byRoots.after(batch, wanted, ReadLimits.ROWS_AT_ONCE))
        .map(Shortcut.Route::streams);
  }
}
