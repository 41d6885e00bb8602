package dev.hearth.internal.comment;

import static dev.hearth.api.InvalidInputException.requirePresent;

import dev.hearth.api.Change;
import dev.hearth.api.ChangeEvent;
import dev.hearth.api.CommentPolicy;
import dev.hearth.api.CommentState;
import dev.hearth.api.ForbiddenException;
import dev.hearth.api.LikeTarget;
import dev.hearth.api.PostId;
import dev.hearth.api.UserId;
import dev.hearth.api.Viewer;
import dev.hearth.internal.access.Policy;
import dev.hearth.internal.access.Profile;
import dev.hearth.internal.access.ProfileTable;
import dev.hearth.internal.access.ViewerRelation;
import dev.hearth.internal.call.Call;
import dev.hearth.internal.call.Found;
import dev.hearth.internal.call.Pending;
import dev.hearth.internal.commit.ChangeGroup;
import dev.hearth.internal.commit.Event;
import dev.hearth.internal.commit.Plan;
import dev.hearth.internal.counter.CounterRead;
import dev.hearth.internal.counter.ShardedCounters;
import dev.hearth.internal.feature.Context;
import dev.hearth.internal.input.Arguments;
import dev.hearth.internal.post.PostTable;
import dev.hearth.internal.table.FieldWriter;
import dev.hearth.internal.table.Format;
import dev.hearth.internal.targets.TargetType;
import dev.hearth.spi.Document;
import dev.hearth.spi.Key;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Who may comment on a post. The policy is a field of the post, and is never read from a cache. */
final class CommentPolicies {
  private static final String FIELD = PostTable.COMMENT_POLICY;

  private final Context context;
  private final CommentSchema tables;

  CommentPolicies(Context context, CommentSchema tables) {
    this.context = context;
    this.tables = tables;
  }

  Change set(Call call, Viewer actor, PostId post, CommentPolicy policy) {
    requirePresent(policy, "policy");
    TargetType type = tables.typeOf(requirePresent(post, "post id"));
    UserId author = type.author(post).orElseThrow(type::unavailable);
    return context
        .committer()
        .run(call, ChangeGroup.of(actor, author), () -> planSet(call, actor, author, post, policy));
  }

  private Plan<Change> planSet(
      Call call, Viewer actor, UserId author, PostId post, CommentPolicy policy) {
    TargetType type = tables.typeOf(post);
    TargetRead read = new TargetRead(context, call, actor).read(post, List.of());
    read.requireVisible(post);
    Profile profile =
        Optional.ofNullable(read.relation(author).profile()).orElseThrow(type::unavailable);
    if (!Policy.manages(actor, author)) {
      throw new ForbiddenException(
          "only its author, a moderator or an admin may say who comments on a post");
    }
    if (author.equals(actor)) {
      Policy.requireNotSuspended(call, profile);
    }
    Document stored = read.get(type.key(post));
    Event event = new Event(ChangeEvent.Type.COMMENT_POLICY_CHANGED, actor, author, post);
    if (call.wrote(stored) || policyOf(stored) == policy) {
      return Plan.alreadySo(call, stored, event);
    }
    // As with an edit, the author's profile is the guard, since likes would starve the post's
    // version.
    return Plan.change(
        List.of(
            new FieldWriter()
                .set(FIELD, policy == CommentPolicy.EVERYONE ? null : stored(policy))
                .token(call.token())
                .update(type.key(post), null),
            Format.touch(context.schema().profiles().key(author), profile.version(), call.token())),
        event);
  }

  void requireAdmitted(LikeTarget root, TargetRead read) {
    TargetType type = tables.typeOf(root);
    CommentPolicy policy = policyOf(read.get(type.key(root)));
    if (!admits(policy, type.author(root).map(read::relation))) {
      throw new ForbiddenException(
          policy == CommentPolicy.CLOSED
              ? "comments on this post are closed"
              : "only its author's followers may comment on this post");
    }
  }

  List<CommentState> states(Call call, Viewer viewer, List<? extends LikeTarget> wanted) {
    List<LikeTarget> roots = Arguments.batch(wanted, "targets");
    Set<Key> keys = new LinkedHashSet<>();
    Set<UserId> users = new LinkedHashSet<>();
    for (LikeTarget root : roots) {
      keys.addAll(tables.typeOf(CommentIds.requireRoot(root)).documents(root));
      users.addAll(tables.typeOf(root).users(root));
    }
    ProfileTable profiles = context.schema().profiles();
    Optional<Key> own =
        viewer instanceof UserId user && !roots.isEmpty()
            ? Optional.of(profiles.key(user))
            : Optional.empty();
    own.ifPresent(keys::add);
    Pending<Found> documents = call.get(keys);
    ShardedCounters.Reader totals =
        context.counters().reader(call, roots.stream().map(tables.comments()::total).toList());
    Function<UserId, ViewerRelation> relations =
        context.users().anyone(call, viewer).start(users).await();
    Found found = documents.await();
    boolean mayWrite =
        own.flatMap(key -> found.decode(key, profiles::salvage))
            .filter(profile -> !profile.deleting() && !profile.isSuspended())
            .isPresent();
    List<Pending<CommentState>> states = new ArrayList<>();
    for (LikeTarget root : roots) {
      TargetType type = tables.typeOf(root);
      if (type.isVisible(root, found, relations) && type.isWellFormed(root, found)) {
        CommentPolicy policy = policyOf(found.get(type.key(root)));
        boolean admitted = mayWrite && admits(policy, type.author(root).map(relations));
        states.add(
            totals
                .total(CounterRead.in(found, tables.comments().total(root)))
                .map(count -> new CommentState(root, count, policy, admitted)));
      } else {
        states.add(Pending.of(new CommentState(root, 0, CommentPolicy.CLOSED, false)));
      }
    }
    return List.copyOf(Pending.all(states).await());
  }

  private static boolean admits(CommentPolicy policy, Optional<ViewerRelation> rootAuthor) {
    return switch (policy) {
      case EVERYONE -> true;
      case FOLLOWERS ->
          rootAuthor
              .filter(author -> author.follows() || author.user().equals(author.viewer()))
              .isPresent();
      case CLOSED -> false;
    };
  }

  /** A value that this release does not know closes the post. */
  private static CommentPolicy policyOf(@Nullable Document root) {
    Object value = root == null ? null : root.fields().get(FIELD);
    if (value == null) {
      return CommentPolicy.EVERYONE;
    }
    return value.equals(stored(CommentPolicy.FOLLOWERS))
        ? CommentPolicy.FOLLOWERS
        : CommentPolicy.CLOSED;
  }

  private static String stored(CommentPolicy policy) {
    return policy.name().toLowerCase(Locale.ROOT);
  }
}
