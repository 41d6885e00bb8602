package dev.hearth.testkit.contract.support;

import dev.hearth.StorageSchema;
import dev.hearth.memory.InMemoryStore;
import dev.hearth.spi.Aggregate;
import dev.hearth.spi.Index;
import dev.hearth.spi.Query;
import dev.hearth.spi.Snapshot;
import dev.hearth.spi.StoreException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/** A store in memory that, like Firestore, refuses a query whose index was not deployed. */
public final class IndexedStore extends ForwardingStore {
  public static final List<Index> DECLARED =
      Layout.withPrefix(StorageSchema.DEFAULT_PREFIX).indexes();

  private final Set<Index> deployed;

  /** Deploys the indexes under every prefix that ends in an underscore. */
  public IndexedStore(List<Index> indexes) {
    super(new InMemoryStore());
    deployed = indexes.stream().map(IndexedStore::unprefixed).collect(Collectors.toSet());
  }

  @Override
  public CompletableFuture<Snapshot> query(Query query, Duration timeout) {
    return serves(query.index()) ? super.query(query, timeout) : refuse(query);
  }

  @Override
  public CompletableFuture<Aggregate> aggregate(Query query, Duration timeout) {
    return serves(query.index()) ? super.aggregate(query, timeout) : refuse(query);
  }

  private boolean serves(Index index) {
    return index.equals(Index.on(index.collection())) || deployed.contains(unprefixed(index));
  }

  private static Index unprefixed(Index index) {
    String name = index.collection().substring(index.collection().lastIndexOf('_') + 1);
    return new Index(name, index.matched(), index.order(), index.summed());
  }

  private static <T> CompletableFuture<T> refuse(Query query) {
    return CompletableFuture.failedFuture(
        new StoreException(StoreException.Reason.MISSING_INDEX, "no " + query.index(), null));
  }
}
