package dev.bylaw.spring.autoconfigure;

import dev.bylaw.spring.console.Console;
import dev.bylaw.spring.console.ConsoleRoutes;
import dev.bylaw.spring.enforce.PolicyEnforcer;
import dev.bylaw.spring.internal.inventory.PathPrefixes;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.Filter;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.Ordered;
import org.springframework.core.env.Environment;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.ServerResponse;

/** Serves the console when {@code policy.console.enabled} is set. */
@AutoConfiguration(after = PolicyAutoConfiguration.class)
@ConditionalOnBean(PolicyEnforcer.class)
@EnableConfigurationProperties(ConsoleProperties.class)
@Import(ReactiveConsoleConfiguration.class)
public final class ConsoleAutoConfiguration {

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnBooleanProperty("policy.console.enabled")
  @ConditionalOnClass(RouterFunction.class)
  @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
  @Import(ConsoleConfiguration.class)
  static final class Enabled {

    @Bean
    RouterFunction<ServerResponse> policyConsoleRoutes(Console console) {
      return ConsoleRoutes.of(console);
    }

    /** A server collects its filters before the application's beans exist. */
    @Bean
    static FilterRegistrationBean<Filter> policyConsoleFilter(
        ObjectProvider<Console> console, Environment environment) {
      var registration =
          new FilterRegistrationBean<>(
              ConsoleRoutes.filter(console::getObject, PathPrefixes.servletPath(environment)));
      registration.setName("policyConsoleFilter");
      registration.setOrder(Ordered.HIGHEST_PRECEDENCE + 10);
      registration.setDispatcherTypes(DispatcherType.REQUEST, DispatcherType.ERROR);
      return registration;
    }
  }
}
