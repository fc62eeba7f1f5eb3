package dev.bylaw.spring.autoconfigure;

import dev.bylaw.spring.internal.inventory.PathPrefixes;
import dev.bylaw.spring.servlet.ServletGuard;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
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
        && Declarations.isBootsChainInCreation(beans, SecurityFilterChain.class, null)
        && beans.getBean(PolicyProperties.class).refusesRequests()) {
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
}
