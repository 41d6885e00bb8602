package dev.hearth.internal.call;

import static dev.hearth.api.InvalidInputException.requirePresent;

import dev.hearth.api.CallListener;
import dev.hearth.api.ChangeListener;
import dev.hearth.api.ConfigurationException;
import dev.hearth.api.ForbiddenException;
import dev.hearth.api.Usage;
import dev.hearth.api.Viewer;
import dev.hearth.spi.DocumentStore;
import dev.hearth.spi.Environment;
import dev.hearth.spi.StoreException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Begins and ends calls: gives each its deadline, meters it and tells the listeners. */
public final class Calls {
  private static final Logger LOG = LoggerFactory.getLogger(Calls.class);

  private final DocumentStore store;
  private final Settings settings;
  private final BiConsumer<Call, Viewer> viewerCheck;
  private final Meter meter = new Meter();
  private final Channel channel = new Channel();
  private volatile boolean closed;

  /** What the host chose for every call. */
  public record Settings(
      TimeSource time,
      Environment environment,
      Duration timeout,
      boolean anonymousViewers,
      List<CallListener> callListeners,
      List<ChangeListener> changeListeners) {}

  /** The check runs before anything else in a call that has a viewer, and throws to refuse it. */
  public Calls(DocumentStore store, Settings settings, BiConsumer<Call, Viewer> viewerCheck) {
    this.store = store;
    this.settings = settings;
    this.viewerCheck = viewerCheck;
  }

  /** Runs a call on behalf of a viewer or actor. */
  public <T> T run(String name, Viewer viewer, Function<Call, T> body) {
    return run(
        name,
        call -> {
          requirePresent(viewer, "the viewer or actor");
          if (viewer.equals(Viewer.anonymous()) && !settings.anonymousViewers()) {
            throw new ForbiddenException("anonymous viewers are switched off");
          }
          viewerCheck.accept(call, viewer);
          return body.apply(call);
        });
  }

  public <T> T run(String name, Function<Call, T> body) {
    Call call = begin(name);
    return end(call, () -> body.apply(call));
  }

  /** Begins a call that overlaps others on one thread. It must be passed to {@link #end}. */
  public Call begin(String name) {
    if (closed) {
      throw new ConfigurationException("this Hearth has been closed", null);
    }
    return new Call(name, store, channel, settings);
  }

  /** Runs the rest of a call, and ends it. */
  public <T> T end(Call call, Supplier<T> rest) {
    RuntimeException failure = null;
    try {
      T result = rest.get();
      call.meterUnusedReads();
      return result;
    } catch (RuntimeException e) {
      failure = e instanceof StoreException refusal ? call.explain(refusal) : e;
      throw failure;
    } catch (Error e) {
      failure = new IllegalStateException("the call ended in " + e.getClass().getName(), e);
      throw e;
    } finally {
      report(call, failure);
    }
  }

  public Settings settings() {
    return settings;
  }

  public Usage usage() {
    return meter.total();
  }

  public void close() {
    closed = true;
  }

  /** Runs the host's code, which must not be able to fail a call. */
  public static void tellHost(Runnable listener) {
    try {
      listener.run();
    } catch (Throwable e) {
      LOG.warn("A listener threw", e);
    }
  }

  private void report(Call call, @Nullable RuntimeException failure) {
    Usage usage = call.usage();
    meter.add(usage);
    for (CallListener listener : settings.callListeners()) {
      var report =
          new CallListener.Report(call.name(), Optional.ofNullable(failure), call.elapsed(), usage);
      tellHost(() -> listener.onCall(report));
    }
    for (ChangeListener listener : settings.changeListeners()) {
      call.events().forEach(event -> tellHost(() -> listener.onChange(event)));
    }
  }
}
