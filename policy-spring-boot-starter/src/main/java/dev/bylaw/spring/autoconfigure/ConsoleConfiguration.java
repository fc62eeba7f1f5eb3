package dev.bylaw.spring.autoconfigure;

import dev.bylaw.PolicyEngine;
import dev.bylaw.spring.approval.Approvals;
import dev.bylaw.spring.audit.AuditFormat;
import dev.bylaw.spring.console.AccessTable;
import dev.bylaw.spring.console.ApprovalViews;
import dev.bylaw.spring.console.Console;
import dev.bylaw.spring.console.ConsoleGuard;
import dev.bylaw.spring.console.Frame;
import dev.bylaw.spring.console.Personas;
import dev.bylaw.spring.console.RecentDecisions;
import dev.bylaw.spring.console.Trials;
import dev.bylaw.spring.enforce.Callers;
import dev.bylaw.spring.enforce.PolicyEnforcer;
import dev.bylaw.spring.internal.inventory.Inventories;
import dev.bylaw.spring.internal.inventory.PathPrefixes;
import dev.bylaw.spring.inventory.Inventory;
import dev.bylaw.spring.method.CheckedMethods;
import dev.bylaw.spring.version.BareRoles;
import java.util.List;
import java.util.function.Supplier;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;
import org.springframework.security.access.hierarchicalroles.NullRoleHierarchy;
import org.springframework.security.access.hierarchicalroles.RoleHierarchy;
import org.springframework.security.config.core.GrantedAuthorityDefaults;

/** The console and its views, whichever web stack serves them. */
@Configuration(proxyBeanMethods = false)
final class ConsoleConfiguration {

  @Bean
  RecentDecisions policyRecentDecisions(
      PolicyEngine engine, AuditFormat format, Environment environment) {
    return new RecentDecisions(engine, format, PathPrefixes.servletPath(environment));
  }

  @Bean
  Console policyConsole(
      PolicyEngine engine,
      PolicyEnforcer enforcer,
      Callers callers,
      RecentDecisions recent,
      CheckedMethods methods,
      ConsoleProperties properties,
      ObjectProvider<Approvals> approvals,
      ObjectProvider<RoleHierarchy> hierarchy,
      ObjectProvider<GrantedAuthorityDefaults> defaults,
      ApplicationContext context) {
    Personas personas =
        new Personas(
            BareRoles.of(defaults).prefix(), hierarchy.getIfAvailable(NullRoleHierarchy::new));
    var guard = new ConsoleGuard(enforcer, callers, properties.logoutPath());
    Supplier<Inventory> inventory = () -> Inventories.of(context);
    return new Console(
        guard,
        List.of(
            new Frame(guard, engine),
            new ApprovalViews(approvals::getObject),
            recent,
            new Trials(engine, recent, methods, personas, inventory),
            new AccessTable(engine, inventory, methods.tools(), personas)));
  }
}
