package dev.hearth.internal.post;

import static dev.hearth.api.InvalidInputException.requirePresent;

import dev.hearth.api.ChangeEvent;
import dev.hearth.api.ForbiddenException;
import dev.hearth.api.Post;
import dev.hearth.api.PostId;
import dev.hearth.api.UserId;
import dev.hearth.api.Viewer;
import dev.hearth.internal.access.Policy;
import dev.hearth.internal.access.Profile;
import dev.hearth.internal.access.ProfileTable;
import dev.hearth.internal.call.Call;
import dev.hearth.internal.call.Found;
import dev.hearth.internal.commit.ChangeGroup;
import dev.hearth.internal.commit.Event;
import dev.hearth.internal.commit.Plan;
import dev.hearth.internal.feature.Context;
import dev.hearth.spi.Document;
import dev.hearth.spi.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One call that deletes a post. It reads leniently, so that malformed data can be deleted too. */
final class PostDeletion {
  private final Context context;
  private final ProfileTable profiles;
  private final PostTable posts;
  private final TombstoneTable tombstones;
  private final Call call;
  private final Viewer actor;
  private final PostId id;
  private @Nullable Post lastRead;

  PostDeletion(Context context, Call call, Viewer actor, PostId id) {
    this.context = context;
    this.profiles = context.schema().profiles();
    this.posts = new PostTable(context.prefix());
    this.tombstones = new TombstoneTable(context.prefix());
    this.call = call;
    this.actor = actor;
    this.id = requirePresent(id, "post id");
  }

  Optional<Post> run() {
    Optional<UserId> author = PostIds.authorOf(id).filter(user -> Policy.manages(actor, user));
    if (author.isPresent()) {
      UserId user = author.get();
      return context.committer().run(call, ChangeGroup.of(actor, user), () -> plan(user));
    }
    if (context.targets().visibleLikes(call, actor, id).await().isPresent()) {
      throw new ForbiddenException("only its author, a moderator or an admin may delete a post");
    }
    return Optional.empty();
  }

  private Plan<Optional<Post>> plan(UserId author) {
    Found found = call.get(posts.key(id), profiles.key(author)).await();
    Optional<Profile> profile = found.decode(profiles.key(author), profiles::salvage);
    if (author.equals(actor)) {
      Policy.requireNotSuspended(call, profile.orElse(null));
    }
    Document stored = found.get(posts.key(id));
    Event event = new Event(ChangeEvent.Type.POST_DELETED, actor, author, id);
    boolean authorIsDeleted = profile.filter(Profile::deleting).isPresent();
    if (stored == null || authorIsDeleted) {
      Optional<Document> tombstone =
          call.get(tombstones.key(id)).await().decode(tombstones.key(id), document -> document);
      return tombstone.filter(call::wrote).isPresent()
          ? Plan.settled(Optional.ofNullable(lastRead)).reporting(List.of(event))
          : Plan.settled(
              tombstone
                  .filter(any -> !authorIsDeleted)
                  .flatMap(document -> tombstones.remains(id, author, document)));
    }
    Post post = posts.salvage(id, author, stored);
    lastRead = post;
    List<Write> writes = new ArrayList<>();
    writes.add(new Write.Delete(posts.key(id), null));
    profile.ifPresent(
        counted ->
            writes.add(
                profiles.countPosts(
                    counted, posts.isCountedFor(author, stored) ? -1 : 0, call.token())));
    writes.addAll(new TagTable(context.prefix()).remove(stored, post, List.of()));
    writes.add(tombstones.deleted(post, call.now(), call.token()));
    writes.add(context.schema().erasure().of(id).queue(call.now()));
    return Plan.commit(writes, Optional.of(post))
        .reporting(List.of(event.freeing(post.imageUrls())));
  }
}
