package dev.hearth.internal.notification;

import dev.hearth.api.Notification;
import dev.hearth.internal.paging.CursorCodec;
import dev.hearth.internal.table.Ids;
import dev.hearth.spi.Position;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Set;

/**
 * The lists that are merged into a user's notifications. A place in the merged list is a time and
 * an id that starts with its source's tag, so that documents of two sources never share one.
 */
enum Source {
  FOLLOWS('f', Notification.Type.FOLLOW),
  POST_LIKES('p', Notification.Type.LIKE),
  COMMENT_LIKES('l', Notification.Type.LIKE),
  REPOSTS('o', Notification.Type.REPOST),
  COMMENTS('c', Notification.Type.COMMENT, Notification.Type.REPLY),
  MENTIONS('m', Notification.Type.MENTION),
  QUOTES('k', Notification.Type.QUOTE),
  REQUESTS('e', Notification.Type.FOLLOW_REQUEST),
  APPROVALS('a', Notification.Type.REQUEST_APPROVED);

  /** It is part of cursors, so it must never change. */
  private final char tag;

  @SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable.
  private final Set<Notification.Type> types;

  Source(char tag, Notification.Type... types) {
    this.tag = tag;
    this.types = Set.of(types);
  }

  /** The source of a place, which may come from a cursor. */
  static Source of(Position place) {
    return Arrays.stream(values())
        .filter(source -> place.id().indexOf(source.tag) == 0)
        .findAny()
        .orElseThrow(CursorCodec::damaged);
  }

  /** The document id in a place, which may come from a cursor. Follows have none. */
  static String idIn(Position place) {
    String id = place.id().substring(1);
    if (of(place) != FOLLOWS && !Ids.isStorable(id)) {
      throw CursorCodec.damaged();
    }
    return id;
  }

  boolean has(Notification.Type type) {
    return types.contains(type);
  }

  boolean isWanted(ReadState state) {
    return types.stream().anyMatch(state::isEnabled);
  }

  /** Whether its rows are targets, whose people take a further read. */
  boolean isGrouped() {
    return this == POST_LIKES || this == COMMENT_LIKES || this == REPOSTS;
  }

  Position place(Instant time, String id) {
    return new Position(time, tag + id);
  }

  /** Where a place of the merged list falls among this source's documents. */
  Position local(Position place) {
    Source other = of(place);
    if (other == this) {
      return new Position(place.time(), idIn(place));
    }
    return Position.past(other.tag > tag ? place.time().plus(1, ChronoUnit.MICROS) : place.time());
  }
}
