package dev.hearth.internal.notification;

import dev.hearth.api.LikeTarget;
import dev.hearth.api.Notification;
import dev.hearth.api.UserId;
import java.util.List;
import java.util.Set;

/** The posts, comments and people that a call has found to be hidden from a user. */
record Hidden(Set<LikeTarget> targets, Set<Hidden.Actor> actors) {
  /** Whether someone is shown depends on what they did. */
  record Actor(Notification.Type type, UserId id) {}

  int size() {
    return targets.size() + actors.size();
  }

  /** Reads whether all of them still are. */
  boolean stillHolds(Visibility visibility) {
    visibility.load(List.copyOf(targets), actors.stream().map(Actor::id).toList());
    return targets.stream().noneMatch(visibility::sees)
        && actors.stream().noneMatch(actor -> visibility.seesActor(actor.type(), actor.id()));
  }
}
