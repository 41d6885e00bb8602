package dev.hearth.internal.moderation;

import static dev.hearth.api.InvalidInputException.requirePresent;

import dev.hearth.api.Change;
import dev.hearth.api.ChangeEvent;
import dev.hearth.api.NotFoundException;
import dev.hearth.api.UserId;
import dev.hearth.api.Viewer;
import dev.hearth.internal.access.Profile;
import dev.hearth.internal.call.Call;
import dev.hearth.internal.commit.ChangeGroup;
import dev.hearth.internal.commit.Event;
import dev.hearth.internal.commit.Plan;
import dev.hearth.internal.feature.Context;
import dev.hearth.internal.feature.Schema;
import dev.hearth.spi.Document;
import dev.hearth.spi.Key;
import dev.hearth.spi.Write;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Suspends and reinstates users, under the version of their profile. */
record Suspensions(Context context) {
  Change set(Call call, Viewer actor, UserId user, boolean suspended) {
    ChangeEvent.Type type =
        suspended ? ChangeEvent.Type.USER_SUSPENDED : ChangeEvent.Type.USER_REINSTATED;
    Event event = new Event(type, actor, requirePresent(user, "user"), null);
    Change change =
        context
            .committer()
            .run(call, ChangeGroup.overruling(user), () -> plan(call, user, suspended, event));
    context.users().forget(user);
    return change;
  }

  /** What suspends or reinstates a user whose profile has just been read. */
  static List<Write> writes(Call call, Schema schema, Profile profile, boolean suspended) {
    Write toProfile = schema.profiles().setSuspended(profile, suspended, call.now(), call.token());
    // An erasure ends by replacing the profile, and format 1's by deleting it. Queuing the job
    // again fails an ending that is under way, and takes the job away from format 1.
    return profile.state() == Profile.State.DELETING
        ? List.of(toProfile, schema.jobs().restart(call, schema.erasure().of(profile.id())))
        : List.of(toProfile);
  }

  /** The profile, or the marker of an erased one, even if it is malformed. */
  static Profile requireProfile(Schema schema, @Nullable Document stored) {
    if (stored == null) {
      throw new NotFoundException("no such user");
    }
    return schema.profiles().salvage(stored);
  }

  private Plan<Change> plan(Call call, UserId user, boolean suspended, Event event) {
    Key key = context.schema().profiles().key(user);
    Document stored = call.get(key).await().get(key);
    Profile profile = requireProfile(context.schema(), stored);
    return call.wrote(stored) || profile.isSuspended() == suspended
        ? Plan.alreadySo(call, stored, event)
        : Plan.change(writes(call, context.schema(), profile, suspended), event);
  }
}
