package dev.hearth.internal.moderation;

import dev.hearth.api.Change;
import dev.hearth.api.ChangeEvent;
import dev.hearth.api.LikeTarget;
import dev.hearth.api.NotFoundException;
import dev.hearth.api.ReportTarget;
import dev.hearth.api.UserId;
import dev.hearth.internal.access.Policy;
import dev.hearth.internal.access.Profile;
import dev.hearth.internal.access.ViewerRelation;
import dev.hearth.internal.call.Call;
import dev.hearth.internal.comment.TargetRead;
import dev.hearth.internal.commit.Event;
import dev.hearth.internal.commit.Plan;
import dev.hearth.internal.feature.Context;
import dev.hearth.internal.input.Validator;
import dev.hearth.internal.targets.TargetType;
import dev.hearth.spi.Document;
import dev.hearth.spi.Key;
import java.util.List;
import java.util.function.Function;

/** Files reports. Each is one new document, so any number of users can report a target at once. */
record NewReports(Context context, ReportTable reports) {
  Plan<Change> plan(Call call, UserId user, ReportTarget target, String reason) {
    Key key = reports.key(user, Takedowns.requireAuthored(target));
    Validator.checkReason(reason);
    List<Key> own = List.of(key, context.schema().profiles().key(user));
    TargetRead read = new TargetRead(context, call, user);
    if (target instanceof LikeTarget work) {
      read.read(work, own);
    } else {
      read.read(List.of((UserId) target), own);
    }

    Event event = ReportTable.event(ChangeEvent.Type.REPORTED, user, target);
    Document earlier = read.get(key);
    if (!call.wrote(earlier)) {
      Policy.requireNotSuspended(call, Policy.requireAccount(read.profile(user)));
    }
    if (earlier != null) {
      return Plan.alreadySo(call, earlier, event);
    }
    Reported reported = find(call, read, target).requireNotBy(user);
    return Plan.change(
        List.of(reports.create(user, reported, reason, call.now(), call.token())), event);
  }

  /** People block first and report afterwards, so their own block hides nothing here. */
  private Reported find(Call call, TargetRead read, ReportTarget target) {
    Function<UserId, ViewerRelation> relations = user -> read.relation(user).withoutOwnBlock();
    if (target instanceof LikeTarget work) {
      TargetType type = context.schema().targets().of(work);
      if (!type.isVisible(work, read.found(), relations)) {
        throw type.unavailable();
      }
      return Reported.of(call, context.schema().ciphers(), type, read.get(type.key(work)));
    }
    ViewerRelation relation = relations.apply((UserId) target);
    Profile profile = relation.profile();
    if (profile == null || !Policy.seesUser(relation)) {
      throw new NotFoundException("no such user");
    }
    return Reported.of(profile);
  }
}
