package dev.hearth.internal.notification;

import dev.hearth.api.LikeTarget;
import dev.hearth.api.Notification;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.function.Predicate;

/**
 * What a notification is about.
 *
 * @param subject tells it from the user's other notifications of its type
 * @param targets the user must see all of them, and is shown the first
 * @param stands any further condition
 */
record Topic(
    Notification.Type type,
    String subject,
    List<LikeTarget> targets,
    Predicate<Visibility> stands) {
  static Topic of(Notification.Type type, String subject) {
    return new Topic(type, subject, List.of(), visibility -> true);
  }

  String id() {
    return HexFormat.of().toHexDigits(digest(""));
  }

  /** Stands for one person's act, however often it is undone and done again. */
  long digest(Cause cause) {
    return digest(cause.actor().value());
  }

  /** Stands for the act at this time alone. */
  long timedDigest(Cause cause) {
    return digest(cause.actor().value() + "\n" + cause.at());
  }

  private long digest(String actor) {
    byte[] name = String.join("\n", type.name(), subject, actor).getBytes(StandardCharsets.UTF_8);
    return UUID.nameUUIDFromBytes(name).getMostSignificantBits();
  }
}
