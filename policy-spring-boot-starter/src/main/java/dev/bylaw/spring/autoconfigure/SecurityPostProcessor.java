package dev.bylaw.spring.autoconfigure;

import dev.bylaw.spring.internal.inventory.PathPrefixes;
import dev.bylaw.spring.servlet.ServletGuard;
import java.lang.reflect.Method;
import java.util.List;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.context.ApplicationContext;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.access.WebInvocationPrivilegeEvaluator;
import org.springframework.web.context.WebApplicationContext;

/** Changes the two beans of Spring Security's for which a customizer will not do. */
record SecurityPostProcessor(ApplicationContext context, ConfigurableListableBeanFactory beans)
    implements BeanPostProcessor {

  @Override
  public Object postProcessAfterInitialization(Object bean, String name) {
    // Lets the policies answer for anonymous callers, where Boot's chains would ask them to sign
    // in. This comes after every customizer, whatever their order, and before Boot's own rules.
    if (bean instanceof HttpSecurity http
        && isForBoot()
        && ServletConfiguration.refusesRequests(beans.getBean(PolicyProperties.class))) {
      ServletGuard guard = beans.getBean(ServletGuard.class);
      http.authorizeHttpRequests(rules -> rules.requestMatchers(guard::replacesSignIn).permitAll());
    }
    // Spring Security declares its evaluator unconditionally, so it can only be wrapped.
    if (name.equals("privilegeEvaluator")
        && bean instanceof WebInvocationPrivilegeEvaluator rules
        && context instanceof WebApplicationContext web) {
      String servletPath = PathPrefixes.servletPath(web.getEnvironment());
      return beans.getBean(ServletGuard.class).privilegeEvaluator(rules, web, servletPath);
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
