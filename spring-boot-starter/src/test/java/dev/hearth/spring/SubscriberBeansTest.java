package dev.hearth.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hearth.api.ChangeEvent;
import dev.hearth.api.ChangeListener;
import dev.hearth.api.ContentId;
import dev.hearth.api.LikeService;
import dev.hearth.api.Maintenance;
import dev.hearth.api.UserId;
import dev.hearth.api.Viewer;
import dev.hearth.memory.InMemoryStore;
import dev.hearth.spi.DocumentStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Scope;
import org.springframework.context.annotation.ScopedProxyMode;

class SubscriberBeansTest {
  private static final UserId ANN = UserId.of("ann");
  private static final ContentId SLUG = ContentId.of("slug");

  private final ApplicationContextRunner runner =
      new ApplicationContextRunner()
          .withConfiguration(AutoConfigurations.of(HearthAutoConfiguration.class))
          .withPropertyValues("hearth.background-work=false")
          .withBean(DocumentStore.class, InMemoryStore::new);

  @HearthSubscriber("counts")
  record CountIndex(LikeService likes, List<Long> counts) implements ChangeListener {
    CountIndex(LikeService likes) {
      this(likes, new ArrayList<>());
    }

    @Override
    public void onChange(ChangeEvent event) {
      counts.add(likes.count(Viewer.admin(), SLUG));
    }
  }

  static class Listeners {
    final List<ChangeEvent> pushed = new ArrayList<>();
    final List<ChangeEvent> heard = new ArrayList<>();

    @Bean
    CountIndex index(LikeService likes) {
      return new CountIndex(likes);
    }

    @Bean
    @HearthSubscriber("push")
    ChangeListener push() {
      return pushed::add;
    }

    @Bean
    ChangeListener plain() {
      return heard::add;
    }
  }

  /** As with {@code @RefreshScope}, Spring defines each bean twice: a proxy and its target. */
  static class ProxiedListeners {
    final List<ChangeEvent> pushed = new ArrayList<>();
    final List<ChangeEvent> heard = new ArrayList<>();

    @Bean
    @HearthSubscriber("push")
    @Scope(value = "prototype", proxyMode = ScopedProxyMode.INTERFACES)
    ChangeListener push() {
      return pushed::add;
    }

    @Bean
    @Scope(value = "prototype", proxyMode = ScopedProxyMode.INTERFACES)
    ChangeListener plain() {
      return heard::add;
    }
  }

  @HearthSubscriber("deaf")
  static class NoListener {}

  @Test
  void anAnnotatedListenerIsASubscriberInsteadAndMayInjectServices() {
    runner
        .withUserConfiguration(Listeners.class)
        .run(
            context -> {
              Listeners listeners = context.getBean(Listeners.class);
              context.getBean(LikeService.class).like(ANN, SLUG);
              assertThat(listeners.heard).hasSize(1);
              assertThat(listeners.pushed).isEmpty();

              context.getBean(Maintenance.class).runPending(Duration.ofMinutes(1));

              assertThat(listeners.pushed).hasSize(1).isEqualTo(listeners.heard);
              assertThat(context.getBean(CountIndex.class).counts()).containsExactly(1L);
            });
  }

  @Test
  void anAnnotatedBeanThatIsNoListenerStopsTheApplication() {
    runner
        .withBean("deaf", NoListener.class)
        .run(
            context ->
                assertThat(context).getFailure().hasMessageContaining("deaf is no ChangeListener"));
  }

  @Test
  void aListenerBehindAScopedProxyIsRegisteredOnce() {
    runner
        .withUserConfiguration(ProxiedListeners.class)
        .run(
            context -> {
              ProxiedListeners listeners = context.getBean(ProxiedListeners.class);
              context.getBean(LikeService.class).like(ANN, SLUG);
              assertThat(listeners.heard).hasSize(1);
              assertThat(listeners.pushed).isEmpty();

              context.getBean(Maintenance.class).runPending(Duration.ofMinutes(1));

              assertThat(listeners.pushed).isEqualTo(listeners.heard);
            });
  }
}
