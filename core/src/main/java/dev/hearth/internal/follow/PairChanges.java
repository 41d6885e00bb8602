package dev.hearth.internal.follow;

import dev.hearth.api.Change;
import dev.hearth.api.ChangeEvent;
import dev.hearth.api.UserId;
import dev.hearth.internal.access.EdgeType;
import dev.hearth.internal.access.Pair;
import dev.hearth.internal.access.Policy;
import dev.hearth.internal.access.Profile;
import dev.hearth.internal.commit.ChangeGroup;
import dev.hearth.internal.commit.Event;
import dev.hearth.internal.commit.Plan;
import dev.hearth.internal.feature.Context;
import dev.hearth.internal.input.Arguments;
import java.time.Instant;
import java.util.List;

/** Runs a change to one pair as a call. */
public final class PairChanges {
  private final Context context;
  private final FollowTables tables;
  private final Routing routing;

  public PairChanges(Context context, Routing routing) {
    this.context = context;
    this.tables = FollowTables.of(context.schema());
    this.routing = routing;
  }

  /**
   * One kind of change.
   *
   * @param verb completes "users cannot ... themselves"
   */
  public record Action(String name, String verb, GraphEdit.Reach reach, ChangeEvent.Type event) {
    boolean keepsAway() {
      return event == ChangeEvent.Type.BLOCKED || event == ChangeEvent.Type.FOLLOWER_REMOVED;
    }
  }

  /** Says what a pair should become. */
  @FunctionalInterface
  public interface Rule {
    Pair apply(Pair pair, Instant now);
  }

  /** Towards a user who is being deleted, only a block can be placed or lifted. */
  public Change run(Action action, UserId user, UserId other, Rule rule) {
    return context.change(
        action.name(),
        action.keepsAway() ? ChangeGroup.protecting(user) : ChangeGroup.of(user),
        call -> {
          Arguments.someoneElse(user, other, action.verb());
          GraphEdit edit = GraphEdit.read(call, tables, user, List.of(other), action.reach());
          Policy.requireLive(edit.stateOf(user));
          Policy.requireNotSuspended(call, edit.salvagedProfile(user).orElse(null));
          Pair before = edit.pair(other);
          Pair wanted = rule.apply(before, call.now());
          boolean aboutBlock =
              wanted.has(user, EdgeType.BLOCKS) != before.has(user, EdgeType.BLOCKS);
          boolean changed =
              edit.set(
                  aboutBlock || edit.stateOf(other) != Profile.State.DELETING ? wanted : before);
          Plan<Change> plan =
              edit.plan(routing, new Change(changed))
                  .reportingIf(changed, new Event(action.event(), user, other, null));
          if (action.event() == ChangeEvent.Type.BLOCKED) {
            plan = plan.cascading(new PairEvents(user, before, wanted).all());
          }
          // A pair's version can be the time of a follow, which a reservation would move.
          return edit.hasAccount(other)
              ? plan.reservingInstead(tables.pairs().key(user, other), tables.profiles().key(other))
              : plan;
        });
  }
}
