package dev.hearth.internal.moderation;

import static dev.hearth.api.InvalidInputException.requirePresent;

import dev.hearth.api.Change;
import dev.hearth.api.ChangeEvent;
import dev.hearth.api.ContentId;
import dev.hearth.api.ForbiddenException;
import dev.hearth.api.InvalidInputException;
import dev.hearth.api.LikeTarget;
import dev.hearth.api.PostId;
import dev.hearth.api.ReportTarget;
import dev.hearth.api.UserId;
import dev.hearth.api.Viewer;
import dev.hearth.internal.access.Profile;
import dev.hearth.internal.call.Call;
import dev.hearth.internal.comment.TargetRead;
import dev.hearth.internal.commit.ChangeGroup;
import dev.hearth.internal.commit.Event;
import dev.hearth.internal.commit.Plan;
import dev.hearth.internal.feature.Context;
import dev.hearth.internal.feature.Schema;
import dev.hearth.internal.post.DeliveryJobs;
import dev.hearth.internal.post.PostTable;
import dev.hearth.internal.table.FieldWriter;
import dev.hearth.internal.table.Writes;
import dev.hearth.internal.targets.TargetType;
import dev.hearth.spi.Document;
import dev.hearth.spi.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Takes posts and comments down and restores them. The guard is the version of the author's
 * profile, since likes and replies would starve the target's own.
 */
record Takedowns(Context context) {
  Change set(Call call, Viewer actor, LikeTarget target, boolean takenDown) {
    TargetType type = context.schema().targets().of(requireAuthored(target));
    UserId author =
        type.author(target)
            .or(() -> type.author(target, call.get(type.key(target)).await()))
            .orElseThrow(type::unavailable);
    if (!takenDown && actor.equals(Viewer.moderator(author))) {
      throw new ForbiddenException("a moderator may not restore what they wrote themselves");
    }
    Event event =
        new Event(
            takenDown ? ChangeEvent.Type.TAKEN_DOWN : ChangeEvent.Type.RESTORED,
            actor,
            author,
            target);
    return context
        .committer()
        .run(
            call,
            ChangeGroup.overruling(author),
            () -> plan(call, target, author, takenDown, event));
  }

  static <T extends ReportTarget> T requireAuthored(T target) {
    if (requirePresent(target, "target") instanceof ContentId) {
      throw new InvalidInputException("outside content cannot be moderated: it has no author");
    }
    return target;
  }

  /** What takes down or restores a target, given its author's profile as it has just been read. */
  static List<Write> writes(
      Call call, Schema schema, LikeTarget target, Profile author, boolean takenDown) {
    List<Write> writes = new ArrayList<>();
    writes.add(flag(call, takenDown).update(schema.targets().key(target), null));
    FieldWriter guard = new FieldWriter().token(call.token());
    if (target instanceof PostId post) {
      writes.add(new PostTable(schema.prefix()).refile(post, author, takenDown));
      // Format 1 would not find the post among its author's, to count it or to erase it.
      guard.currentFormat();
      if (!takenDown && author.fanOut() != Profile.FanOut.OFF) {
        // An inbox that was filled meanwhile lacks it.
        writes.add(DeliveryJobs.order(schema.jobs(), post, 0).queue(call.now()));
      }
    }
    writes.add(guard.update(schema.profiles().key(author.id()), author.version()));
    return Writes.merged(writes);
  }

  static FieldWriter flag(Call call, boolean takenDown) {
    return new FieldWriter()
        .set(TargetType.TAKEN_DOWN, takenDown ? true : null)
        .token(call.token());
  }

  private Plan<Change> plan(
      Call call, LikeTarget target, UserId author, boolean takenDown, Event event) {
    TargetType type = context.schema().targets().of(target);
    TargetRead read = new TargetRead(context, call, event.actor()).read(target, List.of());
    Document stored = read.get(type.key(target));
    if (call.wrote(stored)) {
      return Plan.alreadySo(call, stored, event);
    }
    read.requireVisible(target);
    Profile profile =
        Optional.ofNullable(read.relation(author).profile()).orElseThrow(type::unavailable);
    return TargetType.isTakenDown(stored) == takenDown
        ? Plan.settled(new Change(false))
        : Plan.change(writes(call, context.schema(), target, profile, takenDown), event);
  }
}
