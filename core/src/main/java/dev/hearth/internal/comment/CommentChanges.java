package dev.hearth.internal.comment;

import static dev.hearth.api.InvalidInputException.requirePresent;

import dev.hearth.api.Change;
import dev.hearth.api.ChangeEvent;
import dev.hearth.api.Comment;
import dev.hearth.api.CommentDraft;
import dev.hearth.api.CommentEditResult;
import dev.hearth.api.CommentId;
import dev.hearth.api.ForbiddenException;
import dev.hearth.api.LikeTarget;
import dev.hearth.api.UserId;
import dev.hearth.api.Viewer;
import dev.hearth.internal.access.Policy;
import dev.hearth.internal.call.Call;
import dev.hearth.internal.commit.ChangeGroup;
import dev.hearth.internal.commit.Event;
import dev.hearth.internal.commit.Plan;
import dev.hearth.internal.feature.Context;
import dev.hearth.internal.mention.Mentions;
import dev.hearth.internal.table.Format;
import dev.hearth.internal.table.Writes;
import dev.hearth.internal.targets.TargetType;
import dev.hearth.spi.Document;
import dev.hearth.spi.Key;
import dev.hearth.spi.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;

/** Edits and deletes comments, each under the comment's version. */
final class CommentChanges {
  private final Context context;
  private final CommentSchema tables;
  private final CommentTable comments;
  private final Mentions mentions;

  CommentChanges(Context context, CommentSchema tables) {
    this.context = context;
    this.tables = tables;
    this.comments = tables.comments();
    this.mentions = new Mentions(context);
  }

  CommentEditResult update(
      Call call, UserId actor, CommentId id, UnaryOperator<CommentDraft> change) {
    requirePresent(id, "comment id");
    return context
        .committer()
        .run(call, ChangeGroup.of(actor, id), () -> planUpdate(call, actor, id, change));
  }

  Change delete(Call call, Viewer actor, CommentId id) {
    requirePresent(id, "comment id");
    AtomicReference<SentDeletion> sent = new AtomicReference<>();
    return context
        .committer()
        .run(call, ChangeGroup.removing(actor, id), () -> planDelete(call, actor, id, sent));
  }

  /** A deleted comment no longer says whose it was, so a retry needs this to recognise its work. */
  private record SentDeletion(Key keyDocument, Event event) {}

  private Plan<CommentEditResult> planUpdate(
      Call call, UserId actor, CommentId id, UnaryOperator<CommentDraft> change) {
    TargetRead read = read(call, actor, id);
    read.requireVisible(id);
    Document document = Objects.requireNonNull(read.get(comments.key(id)));
    Comment stored = comments.decode(document);
    if (!stored.authorId().equals(actor)) {
      throw new ForbiddenException("only its author may edit a comment");
    }
    if (TargetType.isTakenDown(document)) {
      call.refuse(new ForbiddenException("a comment that is taken down cannot be edited"));
    }
    List<Event> events = List.of(new Event(ChangeEvent.Type.COMMENT_EDITED, actor, actor, id));
    if (call.wrote(document)) {
      return Plan.settled(new CommentEditResult(true, stored)).reporting(events);
    }
    CommentDraft draft = Drafts.check(context.validator(), change.apply(stored.toDraft()));
    if (draft.text().equals(stored.text()) && draft.attributes().equals(stored.attributes())) {
      return Plan.settled(new CommentEditResult(false, stored));
    }
    Mentions.Planned mentioned =
        mentions.inEdit(call, actor, id, document, stored.text(), draft.text());
    Comment edited = Drafts.edited(stored, draft, mentioned.mentions(), call.now());
    List<Write> writes = new ArrayList<>(mentioned.writes());
    writes.add(comments.edit(edited, document.version(), call.token()));
    writes.add(Format.noteUpdate(document, call.token()));
    return Plan.commit(Writes.merged(writes), new CommentEditResult(true, edited))
        .reporting(events);
  }

  private Plan<Change> planDelete(
      Call call, Viewer actor, CommentId id, AtomicReference<SentDeletion> sent) {
    TargetRead read = read(call, actor, id);
    Document document = read.get(comments.key(id));
    Optional<UserId> stillBy = tables.type().author(id, read.found());
    if (document == null || stillBy.isEmpty()) {
      SentDeletion earlier = sent.get();
      return earlier == null
          ? Plan.settled(new Change(false))
          : Plan.alreadySo(
              call,
              call.get(earlier.keyDocument()).await().get(earlier.keyDocument()),
              earlier.event());
    }
    UserId author = stillBy.get();
    LikeTarget root = comments.rootOf(document);
    if (!Policy.manages(actor, author)
        && tables.typeOf(root).author(root).filter(actor::equals).isEmpty()) {
      if (read.sees(id)) {
        throw new ForbiddenException(
            "only its author, the post's author, a moderator or an admin may delete a comment");
      }
      return Plan.settled(new Change(false));
    }
    Key keyDocument = tables.keys().key(author, root, comments.callerKeyOf(document));
    List<Key> further = new ArrayList<>(List.of(keyDocument));
    comments.parentOf(document).map(comments::key).ifPresent(further::add);
    if (!read.read(List.of(author), further).exists(id)) {
      return Plan.settled(new Change(false));
    }
    List<Write> writes =
        new ArrayList<>(new Removal(call, tables, read.found()).of(List.of(document)));
    writes.add(tables.keys().spend(call, keyDocument, read.get(keyDocument), author, root));
    Event event = new Event(ChangeEvent.Type.COMMENT_DELETED, actor, author, id);
    sent.set(new SentDeletion(keyDocument, event));
    return Plan.change(writes, event);
  }

  private TargetRead read(Call call, Viewer actor, CommentId id) {
    List<Key> own =
        actor instanceof UserId user ? List.of(context.schema().profiles().key(user)) : List.of();
    TargetRead read = new TargetRead(context, call, actor).read(id, own);
    if (actor instanceof UserId user) {
      Policy.requireNotSuspended(call, context.schema().profiles().salvage(read.found(), user));
    }
    return read;
  }
}
