package dev.bylaw.spring.autoconfigure;

import java.lang.reflect.Method;
import java.util.List;
import java.util.function.Consumer;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.web.SecurityFilterChain;

/**
 * Changes Boot's filter chains, in an application that has no others. A post-processor meets each
 * {@link HttpSecurity} after every customizer, whatever their order, and before Boot's own rules.
 */
final class BootsChains implements BeanPostProcessor {
  private final ConfigurableListableBeanFactory beans;
  private final Consumer<HttpSecurity> change;

  BootsChains(ConfigurableListableBeanFactory beans, Consumer<HttpSecurity> change) {
    this.beans = beans;
    this.change = change;
  }

  @Override
  public Object postProcessAfterInitialization(Object bean, String name) {
    if (bean instanceof HttpSecurity http && isForBoot()) {
      change.accept(http);
    }
    return bean;
  }

  /**
   * Asks who declared each chain, instead of relying on a missing-bean condition: that would miss a
   * library's later auto-configuration. A chain that is no bean is built while none is in creation.
   */
  private boolean isForBoot() {
    List<String> chains = List.of(beans.getBeanNamesForType(SecurityFilterChain.class));
    return chains.stream().allMatch(this::isDeclaredByBoot)
        && chains.stream().anyMatch(beans::isCurrentlyInCreation);
  }

  private boolean isDeclaredByBoot(String name) {
    Method factory =
        beans.containsBeanDefinition(name)
                && beans.getMergedBeanDefinition(name) instanceof RootBeanDefinition definition
            ? definition.getResolvedFactoryMethod()
            : null;
    return factory != null
        && factory.getDeclaringClass().getName().startsWith("org.springframework.boot.");
  }
}
