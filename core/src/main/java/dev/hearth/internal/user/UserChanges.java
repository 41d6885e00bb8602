package dev.hearth.internal.user;

import static dev.hearth.api.InvalidInputException.requirePresent;

import dev.hearth.api.Change;
import dev.hearth.api.ChangeEvent;
import dev.hearth.api.ForbiddenException;
import dev.hearth.api.PrivateProfile;
import dev.hearth.api.UserId;
import dev.hearth.api.Viewer;
import dev.hearth.internal.access.Policy;
import dev.hearth.internal.access.Profile;
import dev.hearth.internal.access.ProfileTable;
import dev.hearth.internal.access.UserLoader;
import dev.hearth.internal.call.Call;
import dev.hearth.internal.call.Found;
import dev.hearth.internal.commit.ChangeGroup;
import dev.hearth.internal.commit.Committer;
import dev.hearth.internal.commit.Event;
import dev.hearth.internal.commit.Plan;
import dev.hearth.internal.erasure.Erasure;
import dev.hearth.internal.feature.Context;
import dev.hearth.internal.follow.FollowListTable;
import dev.hearth.internal.input.Validator;
import dev.hearth.internal.privacy.Privacy;
import dev.hearth.internal.table.Lenient;
import dev.hearth.spi.Document;
import dev.hearth.spi.Write;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;

/** Changes an account's settings and private profile, and deletes accounts. */
final class UserChanges {
  private final HandleClaims handles;
  private final PrivateProfileTable privateProfiles;
  private final FollowListTable followLists;
  private final Erasure erasure;
  private final Privacy privacy;
  private final ProfileTable profiles;
  private final Committer committer;
  private final UserLoader users;
  private final Validator validator;

  UserChanges(Context context) {
    this.handles = new HandleClaims(context.schema());
    this.privateProfiles = new PrivateProfileTable(context.prefix());
    this.followLists = new FollowListTable(context.prefix());
    this.erasure = context.schema().erasure();
    this.privacy = context.schema().privacy();
    this.profiles = context.schema().profiles();
    this.committer = context.committer();
    this.users = context.users();
    this.validator = context.validator();
  }

  Change setPrivate(Call call, UserId id, boolean isPrivate) {
    return changeSetting(
        call,
        id,
        profile -> profile.isPrivate() == isPrivate,
        (profile, readTime) -> privacy.set(call, profile, isPrivate, readTime));
  }

  Change setLikesHidden(Call call, UserId id, boolean hidden) {
    return changeSetting(
        call,
        id,
        profile -> profile.likesHidden() == hidden,
        (profile, readTime) ->
            List.of(profiles.setLikesHidden(profile, hidden, call.now(), call.token())));
  }

  Change savePrivate(Call call, Viewer actor, UserId id, PrivateProfile profile) {
    Policy.requireActsFor(actor, id);
    validator.check(profile);
    PrivateProfileTable table = privateProfiles;
    Event event = new Event(ChangeEvent.Type.PRIVATE_PROFILE_SAVED, actor, id, null);
    return committer.run(
        call,
        ChangeGroup.of(actor, id),
        () -> {
          Found found = call.get(table.key(id), profiles.key(id)).await();
          Policy.requireLive(profiles.stateOf(found.get(profiles.key(id))));
          if (id.equals(actor)) {
            Policy.requireNotSuspended(call, profiles.salvage(found, id));
          }
          Document stored = found.get(table.key(id));
          return call.wrote(stored)
                  || (stored != null
                      && Lenient.decode(stored, table::decode).equals(Optional.of(profile)))
              ? Plan.alreadySo(call, stored, event)
              : Plan.change(List.of(table.save(id, stored, profile, call.token())), event);
        });
  }

  Change delete(Call call, Viewer actor, UserId id) {
    if (!Policy.manages(actor, requirePresent(id, "user"))) {
      throw new ForbiddenException("only its owner, a moderator or an admin may delete an account");
    }
    return change(
        call,
        actor,
        id,
        ChangeEvent.Type.USER_DELETED,
        event -> {
          Document stored = call.get(profiles.key(id)).await().get(profiles.key(id));
          if (profiles.isDeleting(stored)) {
            return Plan.alreadySo(call, stored, event);
          }
          List<Write> writes = new ArrayList<>();
          writes.add(profiles.markDeleting(id, stored, call.token()));
          writes.add(followLists.clear(id, call.token()));
          writes.add(new Write.Delete(privateProfiles.key(id), null));
          writes.add(erasure.of(id).queue(call.now()));
          writes.addAll(handles.release(call, id, stored));
          return Plan.change(writes, event.freeing(profiles.imagesOf(stored)));
        });
  }

  private Change changeSetting(
      Call call,
      UserId id,
      Predicate<Profile> isSet,
      BiFunction<Profile, Instant, List<Write>> set) {
    return change(
        call,
        id,
        id,
        ChangeEvent.Type.PRIVACY_CHANGED,
        event -> {
          Found found = call.get(profiles.key(id)).await();
          Document stored = found.get(profiles.key(id));
          Profile profile = Policy.requireAccount(stored == null ? null : profiles.decode(stored));
          Policy.requireNotSuspended(call, profile);
          return isSet.test(profile)
              ? Plan.alreadySo(call, stored, event)
              : Plan.change(set.apply(profile, found.readTime()), event);
        });
  }

  private Change change(
      Call call,
      Viewer actor,
      UserId id,
      ChangeEvent.Type type,
      Function<Event, Plan<Change>> plan) {
    ChangeGroup group =
        type == ChangeEvent.Type.USER_DELETED ? ChangeGroup.overruling(id) : ChangeGroup.of(id);
    Change change = committer.run(call, group, () -> plan.apply(new Event(type, actor, id, null)));
    if (change.changed()) {
      users.forget(id);
    }
    return change;
  }
}
