package dev.hearth.internal.timeline;

import dev.hearth.api.CursorPage;
import dev.hearth.api.PostView;
import dev.hearth.api.Refresh;
import dev.hearth.api.Viewer;
import dev.hearth.internal.access.Policy;
import dev.hearth.internal.access.RelationLookup;
import dev.hearth.internal.access.UserLoader;
import dev.hearth.internal.cache.CachedWindow;
import dev.hearth.internal.cache.InHand;
import dev.hearth.internal.cache.PostCache;
import dev.hearth.internal.call.Call;
import dev.hearth.internal.feature.Context;
import dev.hearth.internal.paging.HiddenRuns;
import dev.hearth.internal.paging.Merge;
import dev.hearth.internal.paging.PageStart;
import dev.hearth.internal.paging.QueryStream;
import dev.hearth.internal.paging.Scan;
import dev.hearth.internal.paging.Shortcut;
import dev.hearth.internal.post.PostTable;
import dev.hearth.internal.table.Ids;
import dev.hearth.spi.Document;
import dev.hearth.spi.Key;
import dev.hearth.spi.Query;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The timeline of the posts of all public accounts. */
final class LatestTimeline {
  private final PostTable posts;
  private final RefreshSource source;
  private final UserLoader users;
  private final PostJoin join;
  private final PostCache cache;

  private final Refreshes refreshes;

  LatestTimeline(Context context, Refreshes refreshes) {
    this.posts = new PostTable(context.prefix());
    this.source = RefreshSource.ofLatest(posts);
    this.users = context.users();
    this.join = new PostJoin(context);
    this.cache = context.postCache();

    this.refreshes = refreshes;
  }

  /** A page's items, and the rows that were passed on the way. */
  private record Read(Scan<PostView> scan, HeadBuilder builder) {}

  CursorPage<PostView> page(Call call, Viewer viewer, PageStart start) {
    List<QueryStream> streams = streams(start);
    CachedWindow window = cache.window(call, start, streams);
    if (window.start()) {
      window.serve();
    }
    Read read = read(call, viewer, start, streams, window::inHand);
    if (!window.confirm(read.scan().resume())) {
      read = read(call, viewer, start, streams(start), InHand::of);
    }
    return refreshes.sharedPage(call, start, source, read.scan(), read.builder());
  }

  Refresh refresh(Call call, Viewer viewer, RefreshCursor.Request request) {
    HiddenRuns runs = new HiddenRuns(call, byAuthors(), request.head().floor().time());
    // A head with sums must learn the nonce of every new row.
    Shortcut shortcut = request.head().hasSums() ? Shortcut.NONE : runs;
    return refreshes.joining(
        call, request, source, join.ofParts(call, audience(call, viewer, runs)), shortcut);
  }

  private Audience audience(Call call, Viewer viewer, HiddenRuns runs) {
    RelationLookup lookup = Audience.ofPublic(call, users, viewer).lookup();
    return Audience.of(
        viewer,
        authors ->
            lookup
                .start(authors)
                .map(
                    relations -> {
                      authors.stream()
                          .map(relations)
                          .filter(
                              relation ->
                                  relation.profile() == null || !Policy.seesActivity(relation))
                          .forEach(relation -> runs.hide(relation.user().value()));
                      return relations;
                    }));
  }

  private HiddenRuns.OwnedList byAuthors() {
    return new HiddenRuns.OwnedList(
        posts.latest(),
        posts.latestNonces(),
        authors -> List.of(posts.noncesBy(authors)),
        post -> Ids.userIn(post.key(), 0).value(),
        Query.MAX_DISJUNCTIONS);
  }

  private List<QueryStream> streams(PageStart start) {
    return source.streams(start.after(), QueryStream.BOTTOM);
  }

  private Read read(
      Call call,
      Viewer viewer,
      PageStart start,
      List<QueryStream> streams,
      Function<Map<Key, Document>, InHand> prove) {
    HeadBuilder builder = new HeadBuilder(call, streams, true);
    HiddenRuns runs = new HiddenRuns(call, byAuthors(), QueryStream.BOTTOM.time());
    var rows =
        join.of(call, audience(call, viewer, runs), row -> true, prove)
            .observing(row -> builder.passed(row, false));
    return new Read(Scan.of(new Merge(call, streams, runs), start.size(), rows), builder);
  }
}
