package dev.hearth.internal.notification;

import dev.hearth.api.Comment;
import dev.hearth.api.LikeTarget;
import dev.hearth.api.Notification;
import dev.hearth.api.UserId;
import dev.hearth.api.UserSummary;
import dev.hearth.internal.access.Policy;
import dev.hearth.internal.access.ViewerRelation;
import dev.hearth.internal.call.Call;
import dev.hearth.internal.call.Found;
import dev.hearth.internal.call.Pending;
import dev.hearth.internal.feature.Context;
import dev.hearth.internal.repost.Reposts;
import dev.hearth.internal.table.Lenient;
import dev.hearth.internal.targets.TargetType;
import dev.hearth.internal.targets.TargetTypes;
import dev.hearth.spi.Document;
import dev.hearth.spi.Key;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one user may see, over the course of one call. Whatever is asked for ahead travels in one
 * round trip, and anything else is read when it is needed.
 */
final class Visibility {

  private final TargetTypes types;
  private final Call call;
  private final UserId user;
  private final Relations relations;

  private final Map<Key, Document> documents;
  private final Set<Key> asked = new HashSet<>();
  private final List<Pending<Found>> inFlight = new ArrayList<>();
  private final Hidden hidden = new Hidden(new LinkedHashSet<>(), new LinkedHashSet<>());

  Visibility(Context context, Call call, Recipient recipient) {
    this.relations = new Relations(context, call, recipient);
    this.types = context.schema().targets();
    this.call = call;
    this.user = recipient.id();
    this.documents = new HashMap<>(recipient.read().documents());
    asked.addAll(documents.keySet());
  }

  /** Keeps a document that a query has returned. */
  void add(Document document) {
    documents.put(document.key(), document);
    asked.add(document.key());
  }

  /** Frees the memory of a post or a comment. It is read again if it is needed. */
  void release(LikeTarget target) {
    Key key = types.key(target);
    if (documents.remove(key) != null) {
      asked.remove(key);
    }
  }

  void askFor(Collection<Key> keys) {
    List<Key> unread = keys.stream().filter(key -> !asked.contains(key)).toList();
    if (!unread.isEmpty()) {
      asked.addAll(unread);
      inFlight.add(call.get(unread));
    }
  }

  /** Reads what decides about some targets and actors. */
  void load(List<LikeTarget> targets, Collection<UserId> actors) {
    askFor(
        targets.stream().flatMap(target -> types.of(target).documents(target).stream()).toList());
    Set<UserId> users = new LinkedHashSet<>(actors);
    targets.forEach(target -> users.addAll(types.of(target).users(target)));
    relations.load(users);
  }

  /** The document if it has arrived, with no wait. */
  Optional<Document> atHand(Key key) {
    return Optional.ofNullable(documents.get(key));
  }

  @Nullable Document get(Key key) {
    return found(List.of(key)).get(key);
  }

  /** What it has refused so far. A hidden post stands for the comments on it. */
  Hidden hidden() {
    return hidden;
  }

  boolean sees(LikeTarget target) {
    if (isShown(target)) {
      return true;
    }
    hidden
        .targets()
        .add(comment(target).map(Comment::target).filter(root -> !isShown(root)).orElse(target));
    return false;
  }

  /** Those who like or repost are shown to whoever sees them in the target's own lists. */
  boolean seesActor(Notification.Type type, UserId actor) {
    ViewerRelation relation = relations.to(actor);
    boolean shown =
        switch (type) {
          case LIKE -> Policy.seesActivity(relation);
          case REPOST -> Reposts.shownTo(relation).isPresent();
          default -> Policy.seesUser(relation) && relation.summary().isPresent();
        };
    if (shown && !relations.isMuted(actor)) {
      return true;
    }
    hidden.actors().add(new Hidden.Actor(type, actor));
    return false;
  }

  boolean isOwn(LikeTarget target) {
    TargetType type = types.of(target);
    return type.author(target, found(List.of(type.key(target)))).equals(Optional.of(user));
  }

  Optional<UserSummary> summary(UserId actor) {
    return relations.to(actor).summary();
  }

  /** The post or the comment, whether or not the user sees it. */
  Optional<Object> content(LikeTarget target) {
    TargetType type = types.of(target);
    return Optional.ofNullable(get(type.key(target)))
        .filter(type::isLive)
        .flatMap(document -> Lenient.decode(document, type::decode));
  }

  Optional<Comment> comment(LikeTarget target) {
    return content(target).filter(Comment.class::isInstance).map(Comment.class::cast);
  }

  /** What is taken down notifies no one, not even its author, who can still find it. */
  private boolean isShown(LikeTarget target) {
    TargetType type = types.of(target);
    List<Key> keys = type.documents(target);
    return type.isVisible(target, found(keys), relations::to)
        && keys.stream().map(this::get).noneMatch(TargetType::isTakenDown)
        && (!type.needsDocument() || content(target).isPresent());
  }

  private Found found(List<Key> needed) {
    askFor(needed);
    inFlight.forEach(pending -> documents.putAll(pending.await().documents()));
    inFlight.clear();
    return new Found(documents, call.now());
  }
}
