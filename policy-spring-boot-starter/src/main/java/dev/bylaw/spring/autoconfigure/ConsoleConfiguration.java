package dev.bylaw.spring.autoconfigure;

import dev.bylaw.PolicyEngine;
import dev.bylaw.load.PolicyVersions;
import dev.bylaw.spring.approval.Approvals;
import dev.bylaw.spring.audit.AuditFormat;
import dev.bylaw.spring.console.AccessTable;
import dev.bylaw.spring.console.Application;
import dev.bylaw.spring.console.ApprovalViews;
import dev.bylaw.spring.console.Console;
import dev.bylaw.spring.console.ConsoleGuard;
import dev.bylaw.spring.console.Editor;
import dev.bylaw.spring.console.Frame;
import dev.bylaw.spring.console.InForce;
import dev.bylaw.spring.console.LaterChecks;
import dev.bylaw.spring.console.Personas;
import dev.bylaw.spring.console.PolicyViews;
import dev.bylaw.spring.console.RecentDecisions;
import dev.bylaw.spring.console.Trials;
import dev.bylaw.spring.console.View;
import dev.bylaw.spring.enforce.Callers;
import dev.bylaw.spring.enforce.PolicyEnforcer;
import dev.bylaw.spring.enforce.PolicySetupException;
import dev.bylaw.spring.internal.inventory.Inventories;
import dev.bylaw.spring.internal.inventory.PathPrefixes;
import dev.bylaw.spring.method.CheckedMethods;
import dev.bylaw.spring.repository.PolicyRepository;
import dev.bylaw.spring.version.BareRoles;
import dev.bylaw.spring.version.Candidate;
import dev.bylaw.spring.version.PolicyReloader;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.autoproxy.AutoProxyUtils;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;
import org.springframework.security.access.hierarchicalroles.NullRoleHierarchy;
import org.springframework.security.access.hierarchicalroles.RoleHierarchy;
import org.springframework.security.config.core.GrantedAuthorityDefaults;
import org.springframework.util.ClassUtils;

/** The console and its views, whichever web stack serves them. */
@Configuration(proxyBeanMethods = false)
final class ConsoleConfiguration {

  @Bean
  InForce policyConsoleInForce(
      PolicyEngine engine, ObjectProvider<EngineVersions> holders, Environment environment) {
    boolean stores =
        environment.getProperty(RepositoryAutoConfiguration.ENABLED, Boolean.class, false);
    return new InForce(
        engine, stores ? holders.getObject().behind(engine, "policy.repository") : null);
  }

  @Bean
  RecentDecisions policyRecentDecisions(
      InForce inForce, AuditFormat format, Environment environment) {
    return new RecentDecisions(inForce, format, PathPrefixes.servletPath(environment));
  }

  @Bean
  Application policyConsoleApplication(
      CheckedMethods methods,
      PolicyProperties properties,
      ObjectProvider<RoleHierarchy> hierarchy,
      ObjectProvider<GrantedAuthorityDefaults> defaults,
      ApplicationContext context) {
    return new Application(
        () -> Inventories.of(context),
        methods,
        new LaterChecks(methods, () -> beanTypes(context)),
        new Personas(
            BareRoles.of(defaults).prefix(), hierarchy.getIfAvailable(NullRoleHierarchy::new)),
        properties.http().decided());
  }

  @Bean
  Console policyConsole(
      InForce inForce,
      Application application,
      PolicyEnforcer enforcer,
      Callers callers,
      RecentDecisions recent,
      AuditFormat format,
      ConsoleProperties properties,
      ObjectProvider<Approvals> approvals,
      ObjectProvider<PolicyReloader> reloader,
      ObjectProvider<Candidate> candidate,
      ObjectProvider<PolicyRepository> repository) {
    var guard = new ConsoleGuard(enforcer, callers, properties.logoutPath());
    List<View> views = new ArrayList<>();
    views.add(new Frame(guard, inForce, reloader.getIfAvailable(), candidate.getIfAvailable()));
    views.add(new ApprovalViews(approvals::getObject));
    views.add(recent);
    views.add(new Trials(inForce, format, application));
    views.add(new AccessTable(inForce, application));
    views.add(new PolicyViews(inForce, guard, properties.editor()));
    if (properties.editor()) {
      PolicyVersions versions = inForce.versions();
      if (versions == null) {
        throw new PolicySetupException(
            "policy.console.editor is on, but there are no stored policies to edit.",
            "Enable policy.repository, or switch the editor off.");
      }
      views.add(new Editor(repository.getObject(), versions));
    }
    return new Console(guard, views);
  }

  private static List<Class<?>> beanTypes(ApplicationContext context) {
    Set<Class<?>> types = new LinkedHashSet<>();
    for (String name : context.getBeanNamesForType(Object.class, true, false)) {
      Class<?> type = targetType(name, context);
      if (type != null) {
        types.add(ClassUtils.getUserClass(type));
      }
    }
    return List.copyOf(types);
  }

  /** A proxy of interfaces has none of its target's code. */
  private static @Nullable Class<?> targetType(String name, ApplicationContext context) {
    return context.getAutowireCapableBeanFactory() instanceof ConfigurableListableBeanFactory beans
        ? AutoProxyUtils.determineTargetClass(beans, name)
        : context.getType(name);
  }
}
