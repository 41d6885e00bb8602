package dev.hearth.internal.user;

import dev.hearth.api.Change;
import dev.hearth.api.ExportItem;
import dev.hearth.api.PrivateProfile;
import dev.hearth.api.User;
import dev.hearth.api.UserId;
import dev.hearth.api.UserProfile;
import dev.hearth.api.UserService;
import dev.hearth.api.UserSummary;
import dev.hearth.api.Viewer;
import dev.hearth.internal.call.Calls;
import dev.hearth.internal.export.Export;
import dev.hearth.internal.feature.Context;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The user service: a front for reading, changing and exporting accounts. */
public final class DefaultUserService implements UserService {
  private final Calls calls;
  private final UserReads reads;
  private final HandleSearch search;
  private final ProfileChanges profileChanges;
  private final UserChanges changes;
  private final Context context;

  public DefaultUserService(Context context) {
    this.context = context;
    this.calls = context.calls();
    this.reads = new UserReads(context);
    this.search = new HandleSearch(context);
    this.profileChanges = new ProfileChanges(context);
    this.changes = new UserChanges(context);
  }

  @Override
  public Change save(UserId id, UserProfile profile) {
    return calls.run("users.save", id, call -> profileChanges.save(call, id, profile, false));
  }

  @Override
  public Change saveAsPrivate(UserId id, UserProfile profile) {
    return calls.run(
        "users.saveAsPrivate", id, call -> profileChanges.save(call, id, profile, true));
  }

  @Override
  public Change createIfAbsent(UserId id, UserProfile profile) {
    return calls.run(
        "users.createIfAbsent",
        id,
        call -> profileChanges.createIfAbsent(call, id, profile, false));
  }

  @Override
  public Change createPrivateIfAbsent(UserId id, UserProfile profile) {
    return calls.run(
        "users.createPrivateIfAbsent",
        id,
        call -> profileChanges.createIfAbsent(call, id, profile, true));
  }

  @Override
  public Change update(UserId id, UnaryOperator<UserProfile> change) {
    return calls.run("users.update", id, call -> profileChanges.update(call, id, change));
  }

  @Override
  public Optional<User> find(Viewer viewer, UserId id) {
    return calls.run("users.find", viewer, call -> reads.find(call, viewer, id));
  }

  @Override
  public List<User> findAll(Viewer viewer, Collection<UserId> ids) {
    return calls.run("users.findAll", viewer, call -> reads.findAll(call, viewer, ids));
  }

  @Override
  public Optional<User> findByHandle(Viewer viewer, String handle) {
    return calls.run("users.findByHandle", viewer, call -> reads.byHandle(call, viewer, handle));
  }

  @Override
  public List<UserSummary> search(Viewer viewer, String handlePrefix, int most) {
    return calls.run("users.search", viewer, call -> search.run(call, viewer, handlePrefix, most));
  }

  @Override
  public Map<String, User> findAllByHandle(Viewer viewer, Collection<String> handles) {
    return calls.run(
        "users.findAllByHandle", viewer, call -> reads.allByHandle(call, viewer, handles));
  }

  @Override
  public List<UserSummary> summaries(Viewer viewer, Collection<UserId> ids) {
    return calls.run("users.summaries", viewer, call -> reads.summaries(call, viewer, ids));
  }

  @Override
  public Change setPrivate(UserId id, boolean isPrivate) {
    return calls.run("users.setPrivate", id, call -> changes.setPrivate(call, id, isPrivate));
  }

  @Override
  public Change setLikesHidden(UserId id, boolean hidden) {
    return calls.run("users.setLikesHidden", id, call -> changes.setLikesHidden(call, id, hidden));
  }

  @Override
  public Change savePrivateProfile(Viewer actor, UserId id, PrivateProfile profile) {
    return calls.run(
        "users.savePrivateProfile", actor, call -> changes.savePrivate(call, actor, id, profile));
  }

  @Override
  public Optional<PrivateProfile> findPrivateProfile(Viewer viewer, UserId id) {
    return calls.run(
        "users.findPrivateProfile", viewer, call -> reads.privateProfile(call, viewer, id));
  }

  @Override
  public Stream<ExportItem> export(Viewer viewer, UserId id) {
    return new Export(calls, context.counters(), context.schema().profiles(), viewer, id)
        .items(context.schema().exports());
  }

  @Override
  public Change delete(UserId id) {
    return delete(id, id);
  }

  @Override
  public Change delete(Viewer actor, UserId id) {
    // It takes no moderator's powers to delete one's own account, so a suspended moderator may.
    Viewer checked =
        actor instanceof Viewer.Moderator moderator && moderator.id().equals(id) ? id : actor;
    return calls.run("users.delete", checked, call -> changes.delete(call, actor, id));
  }
}
