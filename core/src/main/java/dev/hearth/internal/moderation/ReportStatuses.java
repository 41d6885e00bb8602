package dev.hearth.internal.moderation;

import dev.hearth.api.LikeTarget;
import dev.hearth.api.Report;
import dev.hearth.api.UserId;
import dev.hearth.api.Viewer;
import dev.hearth.internal.access.Policy;
import dev.hearth.internal.access.Profile;
import dev.hearth.internal.access.ViewerRelation;
import dev.hearth.internal.call.Found;
import dev.hearth.internal.feature.Schema;
import dev.hearth.internal.table.Lenient;
import dev.hearth.internal.targets.TargetType;
import dev.hearth.spi.Document;
import dev.hearth.spi.Key;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Tells what has become of the targets of reports.
 *
 * @param found the {@link #documents} of the targets
 * @param barred the profiles of those of their {@link #users} who are suspended or being deleted
 */
record ReportStatuses(Schema schema, Found found, Map<UserId, Profile> barred) {
  static List<Key> documents(Schema schema, Reported reported) {
    return reported.target() instanceof LikeTarget work
        ? schema.targets().of(work).documents(work)
        : List.of(schema.profiles().key(reported.author()));
  }

  /** The author, and anyone else whose deletion would take the target with it. */
  static List<UserId> users(Schema schema, Reported reported) {
    List<UserId> users = new ArrayList<>(List.of(reported.author()));
    if (reported.target() instanceof LikeTarget work) {
      users.addAll(schema.targets().of(work).users(work));
    }
    return users;
  }

  Report.Status of(Reported then) {
    boolean isSuspended = Policy.isSuspended(barred.get(then.author()));
    Document stored = current(then);
    if (stored == null) {
      return new Report.Status(true, false, false, isSuspended);
    }
    boolean isSame =
        Lenient.decode(stored, document -> decode(then, document)).filter(then::equals).isPresent();
    return new Report.Status(false, !isSame, TargetType.isTakenDown(stored), isSuspended);
  }

  /** The target's document, unless not even an admin sees the target. */
  private @Nullable Document current(Reported reported) {
    if (!(reported.target() instanceof LikeTarget work)) {
      return found.get(schema.profiles().key(reported.author()));
    }
    TargetType type = schema.targets().of(work);
    Function<UserId, ViewerRelation> relations =
        user -> ViewerRelation.of(Viewer.admin(), user, barred.get(user), null);
    return type.isVisible(work, found, relations) ? found.get(type.key(work)) : null;
  }

  /** No edit changes what a post quotes, so that is taken from the copy. */
  private Reported decode(Reported then, Document document) {
    return then.target() instanceof LikeTarget work
        ? Reported.of(schema.targets().of(work).decode(document), then.content().quoted())
        : Reported.of(schema.profiles().decode(document));
  }
}
