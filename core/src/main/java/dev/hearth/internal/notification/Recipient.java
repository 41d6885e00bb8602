package dev.hearth.internal.notification;

import dev.hearth.api.UserId;
import dev.hearth.internal.access.Profile;
import dev.hearth.internal.access.ProfileTable;
import dev.hearth.internal.call.Found;
import dev.hearth.internal.table.CounterRef;
import dev.hearth.spi.Document;
import dev.hearth.spi.Key;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The user whose notifications a call reads.
 *
 * @param profile null if they have none or are being deleted, and so have no notifications; or if
 *     it was not read
 * @param followers how many they have, or {@link Integer#MAX_VALUE} if the count is sharded
 * @param following the same for those whom they follow
 * @param read the documents of {@link #keys}
 */
record Recipient(
    UserId id,
    @Nullable Profile profile,
    ReadState state,
    long followers,
    long following,
    Found read) {
  static List<Key> keys(NotificationTables tables, UserId user) {
    List<Key> keys = new ArrayList<>(tables.schema().ciphers().unread());
    keys.add(tables.states().key(user));
    keys.addAll(accountKeys(tables, user));
    return keys;
  }

  static List<Key> accountKeys(NotificationTables tables, UserId user) {
    return List.of(tables.schema().profiles().key(user), tables.counts().key(user));
  }

  static Recipient in(NotificationTables tables, UserId user, Found read) {
    ProfileTable profiles = tables.schema().profiles();
    tables.schema().ciphers().learn(read);
    return new Recipient(
        user,
        read.decode(profiles.key(user), profiles::salvage)
            .filter(profile -> !profile.deleting())
            .orElse(null),
        tables.states().decode(read.get(tables.states().key(user))),
        mostOf(tables.counts().followers(user), read),
        mostOf(tables.counts().following(user), read),
        read);
  }

  Recipient with(ReadState other) {
    return new Recipient(id, profile, other, followers, following, read);
  }

  boolean isPrivate() {
    return profile != null && profile.isPrivate();
  }

  private static long mostOf(CounterRef counter, Found read) {
    Document base = read.get(counter.base());
    return counter.shardsOf(base) > 0 ? Integer.MAX_VALUE : counter.valueIn(base);
  }
}
