package dev.bylaw.spring.autoconfigure;

import dev.bylaw.PolicyEngine;
import dev.bylaw.spring.approval.Approvals;
import dev.bylaw.spring.audit.AuditFormat;
import dev.bylaw.spring.console.ConsoleGuard;
import dev.bylaw.spring.console.ConsoleRoutes;
import dev.bylaw.spring.console.Personas;
import dev.bylaw.spring.console.RecentDecisions;
import dev.bylaw.spring.enforce.Callers;
import dev.bylaw.spring.enforce.PolicyEnforcer;
import dev.bylaw.spring.internal.inventory.Inventories;
import dev.bylaw.spring.internal.inventory.PathPrefixes;
import dev.bylaw.spring.inventory.Inventory;
import dev.bylaw.spring.method.CheckedMethods;
import dev.bylaw.spring.servlet.Routing;
import dev.bylaw.spring.version.BareRoles;
import java.util.function.Supplier;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;
import org.springframework.security.access.hierarchicalroles.NullRoleHierarchy;
import org.springframework.security.access.hierarchicalroles.RoleHierarchy;
import org.springframework.security.config.core.GrantedAuthorityDefaults;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.ServerResponse;

/** Serves the console when {@code policy.console.enabled} is set. */
@AutoConfiguration(after = PolicyAutoConfiguration.class)
@ConditionalOnBean(PolicyEnforcer.class)
@EnableConfigurationProperties(ConsoleProperties.class)
public final class ConsoleAutoConfiguration {

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnBooleanProperty("policy.console.enabled")
  @ConditionalOnClass(RouterFunction.class)
  @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
  static final class Enabled {

    @Bean
    RecentDecisions policyRecentDecisions(
        PolicyEngine engine, AuditFormat format, Environment environment) {
      return new RecentDecisions(engine, format, PathPrefixes.servletPath(environment));
    }

    @Bean
    RouterFunction<ServerResponse> policyConsoleRoutes(
        PolicyEngine engine,
        PolicyEnforcer enforcer,
        Callers callers,
        RecentDecisions recent,
        CheckedMethods methods,
        Routing routing,
        ObjectProvider<Approvals> approvals,
        ObjectProvider<RoleHierarchy> hierarchy,
        ObjectProvider<GrantedAuthorityDefaults> defaults,
        ApplicationContext context) {
      Personas personas =
          new Personas(
              BareRoles.of(defaults).prefix(), hierarchy.getIfAvailable(NullRoleHierarchy::new));
      var guard = new ConsoleGuard(engine, enforcer, callers);
      Supplier<Inventory> inventory = () -> Inventories.of(context);
      return new ConsoleRoutes(
              guard, engine, recent, approvals::getObject, inventory, methods, personas, routing)
          .build();
    }
  }
}
