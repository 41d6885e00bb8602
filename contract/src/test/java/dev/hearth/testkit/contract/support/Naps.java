package dev.hearth.testkit.contract.support;

import dev.hearth.spi.Environment;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * An environment whose waits last until the test ends them. The store answers at once, so a
 * background thread only ever waits for its next poll.
 */
public final class Naps implements Environment {
  /** One wait of one thread. */
  public record Nap(Duration length, CompletableFuture<Boolean> over) {
    /** Ends the wait as if its time had passed. */
    public void end() {
      over.complete(true);
    }
  }

  private final BlockingQueue<Nap> begun = new LinkedBlockingQueue<>();

  /** The next wait that a thread begins. */
  public Nap take() throws InterruptedException {
    return begun.take();
  }

  /** Leaves a wait for the next {@link #take}. */
  public void putBack(Nap nap) {
    begun.add(nap);
  }

  @Override
  public <T> T await(CompletableFuture<T> future, Duration timeout)
      throws InterruptedException, ExecutionException, TimeoutException {
    if (!future.isDone()) {
      Nap nap = new Nap(timeout, new CompletableFuture<>());
      begun.add(nap);
      CompletableFuture.anyOf(future, nap.over()).get();
    }
    return future.get(0, TimeUnit.SECONDS);
  }

  @Override
  public void sleep(Duration duration) {}

  @Override
  public long nanoTime() {
    return Environment.system().nanoTime();
  }

  @Override
  public long randomLong() {
    return Environment.system().randomLong();
  }
}
