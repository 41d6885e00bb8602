package dev.hearth.internal.paging;

import static dev.hearth.api.InvalidInputException.requirePresent;

import dev.hearth.api.CursorPage;
import dev.hearth.api.CursorRequest;
import dev.hearth.api.InvalidInputException;
import dev.hearth.internal.call.Call;
import dev.hearth.internal.commit.Committer;
import dev.hearth.spi.Query;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Pages every list. */
public final class Pager {
  private final CursorCipher cipher;

  public Pager(SecretTable secrets, Committer committer) {
    this.cipher = new CursorCipher(secrets, committer);
  }

  /** A list whose first reads are under way, so that a check of access can travel with them. */
  public final class Listing {
    private final Call call;
    private final PageStart start;
    private final List<QueryStream> streams;

    private Listing(Call call, PageStart start, List<QueryStream> streams) {
      this.call = call;
      this.start = start;
      this.streams = streams;
    }

    public <R, T> CursorPage<T> page(Join<R, T> join) {
      Scan<T> scan = Scan.of(new Merge(call, streams), start.size(), join);
      return new CursorPage<>(
          List.copyOf(scan.items()), nextCursor(call, start.scope(), scan), Optional.empty());
    }

    /** The page, or that of an empty list if the viewer may not see this one. */
    public <R, T> CursorPage<T> pageIf(boolean visible, Join<R, T> join) {
      return visible ? page(join) : new CursorPage<>(List.of(), Optional.empty(), Optional.empty());
    }
  }

  public CursorCipher cipher() {
    return cipher;
  }

  public Listing open(Call call, CursorScope scope, CursorRequest request, List<Query> queries) {
    PageStart start = start(call, scope, request);
    List<QueryStream> streams = QueryStream.of(queries);
    streams.forEach(stream -> stream.after(start.after()));
    return new Listing(call, start, Merge.start(call, streams, start.size()));
  }

  public PageStart start(Call call, CursorScope scope, CursorRequest request) {
    if (requirePresent(request, "request").cursor().isEmpty()) {
      return new PageStart(scope, request.size(), null, Duration.ZERO, false);
    }
    ByteBuffer contents = unwrap(call, scope, request.cursor().get());
    if (contents.remaining() < Integer.BYTES) {
      throw CursorCodec.damaged();
    }
    int spacing = contents.getInt();
    boolean fillsGap = spacing < 0;
    return new PageStart(
        scope,
        request.size(),
        CursorCodec.position(contents),
        Duration.ofMillis(fillsGap ? ~spacing : spacing),
        fillsGap);
  }

  public Optional<String> nextCursor(Call call, CursorScope scope, Scan<?> scan) {
    return cursor(call, scope, scan, false);
  }

  /** For a list that may have gaps to fill. */
  public Optional<String> nextCursor(Call call, PageStart start, Scan<?> scan) {
    return cursor(call, start.scope(), scan, start.fillsGap());
  }

  /** The cursor to what a refresh has left out, if anything. */
  public Optional<String> gapCursor(Call call, CursorScope scope, Scan<?> scan) {
    return cursor(call, scope, scan, true);
  }

  /** A gap is marked by inverting the spacing, which format 1 then takes for unknown. */
  private Optional<String> cursor(Call call, CursorScope scope, Scan<?> scan, boolean fillsGap) {
    if (scan.resume() == null) {
      return Optional.empty();
    }
    int millis = spacingMillis(scan.rows());
    byte[] spacing = ByteBuffer.allocate(Integer.BYTES).putInt(fillsGap ? ~millis : millis).array();
    return Optional.of(
        wrap(call, scope, CursorCodec.endingIn(scan.resume(), spacing), scan.stoppedAtHiddenRow()));
  }

  /** A cursor for paging. It is encrypted if its contents tell of what the viewer may not see. */
  public String wrap(Call call, CursorScope scope, byte[] contents, boolean isSecret) {
    return isSecret
        ? CursorCodec.wrap(
            scope, CursorCodec.Kind.ENCRYPTED_PAGE, cipher.close(call, scope, contents))
        : CursorCodec.wrap(scope, CursorCodec.Kind.PAGE, contents);
  }

  public static boolean isEncrypted(CursorScope scope, String cursor) {
    return CursorCodec.open(scope, cursor).kind() == CursorCodec.Kind.ENCRYPTED_PAGE;
  }

  /** The contents of a cursor for paging. */
  public ByteBuffer unwrap(Call call, CursorScope scope, String cursor) {
    CursorCodec envelope = CursorCodec.open(scope, cursor);
    return switch (envelope.kind()) {
      case PAGE -> envelope.contents();
      case ENCRYPTED_PAGE -> cipher.open(call, scope, envelope.contents());
      case WITH_REPOSTS -> throw CursorCodec.damaged();
      case HEAD, HEAD_WITH_SUMS ->
          throw new InvalidInputException("the cursor is a head cursor, which is for refreshing");
    };
  }

  private static int spacingMillis(List<Row> rows) {
    if (rows.size() < 2) {
      return 0;
    }
    Instant oldest = rows.get(rows.size() - 1).position().time();
    long span = Duration.between(oldest, rows.get(0).position().time()).abs().toMillis();
    return (int) Math.min(Integer.MAX_VALUE, span / (rows.size() - 1));
  }
}
