package dev.hearth.testkit.contract.support;

import dev.hearth.spi.Aggregate;
import dev.hearth.spi.CommitOutcome;
import dev.hearth.spi.DocumentStore;
import dev.hearth.spi.Key;
import dev.hearth.spi.Query;
import dev.hearth.spi.Snapshot;
import dev.hearth.spi.Write;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Passes every request on, so that a test overrides only those that it watches or changes. */
public abstract class ForwardingStore implements DocumentStore {
  private final DocumentStore store;

  protected ForwardingStore(DocumentStore store) {
    this.store = store;
  }

  @Override
  public CompletableFuture<Snapshot> get(List<Key> keys, Duration timeout) {
    return store.get(keys, timeout);
  }

  @Override
  public CompletableFuture<Snapshot> query(Query query, Duration timeout) {
    return store.query(query, timeout);
  }

  @Override
  public CompletableFuture<Aggregate> aggregate(Query query, Duration timeout) {
    return store.aggregate(query, timeout);
  }

  @Override
  public CompletableFuture<CommitOutcome> commit(List<Write> writes, Duration timeout) {
    return store.commit(writes, timeout);
  }
}
