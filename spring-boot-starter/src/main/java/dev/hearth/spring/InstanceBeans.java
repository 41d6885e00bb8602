package dev.hearth.spring;

import com.google.cloud.firestore.Firestore;
import dev.hearth.Hearth;
import dev.hearth.api.CallListener;
import dev.hearth.api.ChangeListener;
import dev.hearth.api.ConfigurationException;
import dev.hearth.firestore.FirestoreStore;
import dev.hearth.spi.DocumentStore;
import java.time.Clock;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.aop.scope.ScopedProxyUtils;
import org.springframework.beans.factory.BeanFactoryUtils;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.util.function.SingletonSupplier;

/**
 * The store and the instance. Each takes what it stands on as a parameter, which is what makes
 * Spring close Hearth after the beans that use it and before the client.
 */
@Configuration(proxyBeanMethods = false)
@ConditionalOnMissingBean(Hearth.class)
class InstanceBeans {
  @Bean
  @ConditionalOnMissingBean
  DocumentStore hearthStore(Firestore firestore) {
    return FirestoreStore.of(firestore);
  }

  @Bean
  Hearth hearth(
      DocumentStore store,
      HearthProperties properties,
      ObjectProvider<Clock> clock,
      ObjectProvider<HearthCustomizer> customizers,
      ListableBeanFactory beans) {
    Hearth.Builder builder = Hearth.builder(store);
    properties.applyTo(builder);
    clock.ifUnique(builder::clock);
    for (String name : beanNames(beans, CallListener.class)) {
      Supplier<CallListener> listener = onFirstUse(beans, name, CallListener.class);
      builder.callListener(report -> listener.get().onCall(report));
    }
    addChangeListeners(builder, beans);
    customizers.orderedStream().forEach(customizer -> customizer.customize(builder));
    return builder.build();
  }

  private static void addChangeListeners(Hearth.Builder builder, ListableBeanFactory beans) {
    List<String> names = beanNames(beans, ChangeListener.class);
    for (String name : beans.getBeanNamesForAnnotation(HearthSubscriber.class)) {
      if (!beans.isTypeMatch(name, ChangeListener.class)) {
        throw new ConfigurationException(
            "the @HearthSubscriber bean " + name + " is no ChangeListener", null);
      }
    }
    for (String name : names) {
      Supplier<ChangeListener> bean = onFirstUse(beans, name, ChangeListener.class);
      ChangeListener listener = event -> bean.get().onChange(event);
      HearthSubscriber subscriber =
          beans.findAnnotationOnBean(behindProxy(beans, name), HearthSubscriber.class);
      if (subscriber == null) {
        builder.changeListener(listener);
      } else {
        builder.subscriber(subscriber.value(), listener);
      }
    }
  }

  /** A bean with a scoped proxy has two names, and only the proxy's is listed. */
  private static List<String> beanNames(ListableBeanFactory beans, Class<?> type) {
    return Stream.of(BeanFactoryUtils.beanNamesForTypeIncludingAncestors(beans, type))
        .filter(name -> !ScopedProxyUtils.isScopedTarget(name))
        .toList();
  }

  /** The name of the bean that a scoped proxy stands for, which has the annotations. */
  private static String behindProxy(ListableBeanFactory beans, String name) {
    String target = ScopedProxyUtils.getTargetBeanName(name);
    return beans.containsBean(target) ? target : name;
  }

  /** A listener often injects a Hearth service, so fetching it now would be a cycle. */
  private static <T> Supplier<T> onFirstUse(ListableBeanFactory beans, String name, Class<T> type) {
    return SingletonSupplier.of(() -> beans.getBean(name, type));
  }
}
