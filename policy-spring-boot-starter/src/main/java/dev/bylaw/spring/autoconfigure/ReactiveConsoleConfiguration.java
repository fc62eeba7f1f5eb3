package dev.bylaw.spring.autoconfigure;

import dev.bylaw.spring.ReactivePolicyGuard;
import dev.bylaw.spring.console.Console;
import dev.bylaw.spring.console.ReactiveConsoleRoutes;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.ServerResponse;
import org.springframework.web.server.WebFilter;

/** Serves the console with WebFlux. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnBooleanProperty("policy.console.enabled")
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.REACTIVE)
@Import(ConsoleConfiguration.class)
final class ReactiveConsoleConfiguration {

  @Bean
  RouterFunction<ServerResponse> policyConsoleRoutes(Console console, ReactivePolicyGuard guard) {
    return ReactiveConsoleRoutes.of(console, guard);
  }

  @Bean
  @Order(Ordered.HIGHEST_PRECEDENCE + 10)
  WebFilter policyConsoleFilter(Console console) {
    return ReactiveConsoleRoutes.filter(console);
  }
}
