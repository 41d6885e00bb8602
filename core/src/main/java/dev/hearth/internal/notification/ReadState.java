package dev.hearth.internal.notification;

import dev.hearth.api.Notification;
import dev.hearth.internal.comment.AddressedComments;
import java.util.EnumSet;
import java.util.OptionalLong;
import java.util.Set;

/**
 * What is stored about one user's notifications.
 *
 * @param quietSum a value of the user's {@link ActivitySums} at which nothing is unread
 * @param off the names of the types that are switched off, any of a later release included
 */
record ReadState(SeenMark seen, OptionalLong quietSum, Set<String> off) {
  static final ReadState INITIAL = new ReadState(SeenMark.NEVER, OptionalLong.of(0), Set.of());

  boolean isEnabled(Notification.Type type) {
    return !off.contains(type.name());
  }

  Set<AddressedComments.Kind> commentKinds() {
    Set<AddressedComments.Kind> kinds = EnumSet.allOf(AddressedComments.Kind.class);
    kinds.removeIf(kind -> off.contains(kind.name()));
    return kinds;
  }
}
