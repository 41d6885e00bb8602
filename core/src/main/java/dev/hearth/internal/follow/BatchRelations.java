package dev.hearth.internal.follow;

import dev.hearth.api.UserId;
import dev.hearth.api.Viewer;
import dev.hearth.internal.access.RelationLookup;
import dev.hearth.internal.access.UserLoader;
import dev.hearth.internal.call.Call;
import dev.hearth.internal.call.Pending;
import dev.hearth.internal.feature.Context;
import dev.hearth.internal.table.Lenient;
import dev.hearth.spi.Key;
import java.util.Optional;
import java.util.Set;

/**
 * How a viewer stands to many users of the caller's choosing. Each pair is a billed read, so the
 * viewer's follow list is read first: it rules out a block with everyone who is in it.
 */
public final class BatchRelations {
  /** For fewer users the list could not save more than it costs. */
  private static final int FEWEST_USERS = 3;

  private final UserLoader users;
  private final FollowListTable followLists;

  public BatchRelations(Context context) {
    this.users = context.users();
    this.followLists = new FollowListTable(context.prefix());
  }

  public RelationLookup of(Call call, Viewer viewer) {
    return wanted ->
        viewer instanceof UserId self && wanted.size() >= FEWEST_USERS
            ? users.anyone(call, self, followed(call, self)).start(wanted)
            : users.anyone(call, viewer).start(wanted);
  }

  /** The ids of those whom the viewer follows and has not muted. */
  public Pending<Set<String>> followed(Call call, UserId viewer) {
    Key key = followLists.key(viewer);
    return call.get(key)
        .map(
            found ->
                Optional.ofNullable(found.get(key))
                    .flatMap(list -> Lenient.decode(list, it -> followLists.decode(viewer, it)))
                    .map(list -> Set.copyOf(list.authors()))
                    .orElse(Set.of()));
  }
}
