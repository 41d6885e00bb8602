package dev.hearth.benchmarks.design;

import dev.hearth.Hearth;
import dev.hearth.api.CallListener;
import dev.hearth.internal.call.Calls;
import dev.hearth.internal.call.TimeSource;
import dev.hearth.memory.InMemoryStore;
import dev.hearth.spi.Document;
import dev.hearth.spi.DocumentStore;
import dev.hearth.spi.Key;
import dev.hearth.testkit.ModelledStore;
import dev.hearth.testkit.VirtualTime;
import java.time.Duration;
import java.util.List;

/** An empty modelled store on virtual time, and the one meter of every call that is made on it. */
public final class Rig {
  private static final Duration TIMEOUT = Duration.ofSeconds(10);

  private final VirtualTime time = new VirtualTime(1);
  private final InMemoryStore memory = new InMemoryStore(time.clock());
  private final DocumentStore store = new ModelledStore(memory, time, List.of());
  private Bill bill = Bill.NONE;

  /** Lets time pass. */
  public void pause(Duration duration) {
    try {
      time.sleep(duration);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted", e);
    }
  }

  /** What the calls that an action makes are billed. */
  public Bill measure(Runnable action) {
    bill = Bill.NONE;
    action.run();
    return bill;
  }

  /**
   * A new instance, with default settings but for a second kind of reaction. Its jobs wait for
   * {@code runPending}.
   */
  public Hearth newHearth() {
    return builder().build();
  }

  Hearth.Builder builder() {
    return Hearth.builder(store)
        .clock(time.clock())
        .environment(time)
        .reactions("like", HearthDesign.LOVE)
        .backgroundWork(false)
        .callListener(this::charge);
  }

  /** Hearth's own way to the store, for a baseline, so that both are counted by the same code. */
  Calls newCalls() {
    return new Calls(
        store,
        new Calls.Settings(
            new TimeSource(time.clock(), time),
            time,
            TIMEOUT,
            true,
            List.of(this::charge),
            List.of()),
        (call, viewer) -> {});
  }

  /**
   * Reads a field without being billed, to do what Firestore's array operators do and the port
   * cannot.
   */
  List<String> array(Key key, String field) {
    List<Document> found = memory.get(List.of(key), TIMEOUT).join().documents();
    return found.isEmpty() ? List.of() : Stored.strings(found.get(0), field);
  }

  private void charge(CallListener.Report report) {
    bill = bill.plus(Bill.of(report.usage(), report.duration()));
  }
}
