package dev.bylaw.spring.autoconfigure;

import dev.bylaw.PolicyEngine;
import dev.bylaw.spring.AuditSink;
import dev.bylaw.spring.CallOriginResolver;
import dev.bylaw.spring.PolicyGuard;
import dev.bylaw.spring.PrincipalCustomizer;
import dev.bylaw.spring.PrincipalMapper;
import dev.bylaw.spring.audit.AuditFormat;
import dev.bylaw.spring.audit.AuditLog;
import dev.bylaw.spring.enforce.ApprovalGate;
import dev.bylaw.spring.enforce.Auditor;
import dev.bylaw.spring.enforce.Callers;
import dev.bylaw.spring.enforce.DecisionObserver;
import dev.bylaw.spring.enforce.DefaultPolicyGuard;
import dev.bylaw.spring.enforce.Enforcement;
import dev.bylaw.spring.enforce.EnforcementMode;
import dev.bylaw.spring.enforce.PolicyEnforcer;
import dev.bylaw.spring.principal.AuthenticationPrincipalMapper;
import dev.bylaw.spring.principal.Principals;
import dev.bylaw.spring.principal.Roles;
import dev.bylaw.spring.servlet.Readings;
import dev.bylaw.spring.version.BareRoles;
import dev.bylaw.spring.version.Candidate;
import java.time.Clock;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.security.access.hierarchicalroles.RoleHierarchy;
import org.springframework.security.authorization.AuthorizationEventPublisher;
import org.springframework.security.authorization.SpringAuthorizationEventPublisher;
import org.springframework.security.config.core.GrantedAuthorityDefaults;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.core.context.SecurityContextHolderStrategy;
import org.springframework.security.web.access.WebInvocationPrivilegeEvaluator;

/** Loads the policies, and sets up the guards that enforce them. */
@AutoConfiguration
@EnableConfigurationProperties(PolicyProperties.class)
// In this order: the engine's requirements are checked once the others have seen every bean.
@Import({
  MethodConfiguration.class,
  ServletConfiguration.class,
  WebFluxConfiguration.class,
  ReactorConfiguration.class,
  EngineConfiguration.class
})
public final class PolicyAutoConfiguration {

  @Bean
  Roles policyRoles(
      ObjectProvider<GrantedAuthorityDefaults> defaults, ObjectProvider<RoleHierarchy> hierarchy) {
    return new Roles(BareRoles.of(defaults).prefix(), hierarchy.getIfAvailable());
  }

  @Bean
  @ConditionalOnMissingBean
  PrincipalMapper policyPrincipalMapper(PolicyProperties properties, Roles roles) {
    PolicyProperties.Principal claims = properties.principal();
    return new AuthenticationPrincipalMapper(
        roles, claims.tenantClaim(), claims.policiesClaim(), claims.rolesClaims());
  }

  @Bean
  Principals policyPrincipals(
      PrincipalMapper mapper,
      ObjectProvider<PrincipalCustomizer> customizers,
      Roles roles,
      PolicyProperties properties) {
    return new Principals(
        mapper,
        () -> customizers.orderedStream().toList(),
        roles,
        properties.principal().requireTenant());
  }

  @Bean
  Callers policyCallers(
      ObjectProvider<SecurityContextHolderStrategy> contexts,
      Principals principals,
      ObjectProvider<CallOriginResolver> resolver,
      ObjectProvider<Readings> readings) {
    // There is none outside a servlet application, whose classes may then be missing too.
    Readings requests = readings.getIfAvailable();
    return new Callers(
        contexts(contexts),
        principals,
        resolver.getIfAvailable(),
        () -> requests != null ? requests.current() : null);
  }

  @Bean
  AuditFormat policyAuditFormat(PolicyProperties properties) {
    return new AuditFormat(properties.audit().maskedKeys());
  }

  @Bean
  @ConditionalOnMissingBean(name = "policyAuditLog")
  AuditLog policyAuditLog(AuditFormat format) {
    return new AuditLog(format);
  }

  @Bean
  Auditor policyAuditor(
      ObjectProvider<AuditSink> sinks,
      ObjectProvider<Clock> clock,
      ObjectProvider<AuthorizationEventPublisher> events,
      ApplicationContext context) {
    return new Auditor(
        () -> sinks.orderedStream().toList(),
        clock.getIfUnique(Clock::systemUTC),
        events.getIfAvailable(() -> new SpringAuthorizationEventPublisher(context)));
  }

  @Bean
  PolicyEnforcer policyEnforcer(
      PolicyEngine engine,
      PolicyProperties properties,
      ObjectProvider<DecisionObserver> observer,
      Auditor auditor,
      ObjectProvider<ApprovalGate> gate,
      ObjectProvider<Candidate> candidates) {
    Candidate candidate = candidates.getIfAvailable();
    PolicyEngine asked = candidate != null ? candidate.beside(engine) : engine;
    boolean auditOnly = properties.mode() == PolicyProperties.Mode.AUDIT;
    EnforcementMode mode = new EnforcementMode(auditOnly, properties.exposeReasons());
    DecisionObserver observing = observer.getIfAvailable(() -> DecisionObserver.NONE);
    return new PolicyEnforcer(asked, mode, observing, auditor, gate::getIfAvailable);
  }

  @Bean
  @ConditionalOnMissingBean
  PolicyGuard policyGuard(
      Enforcement enforcement, ObjectProvider<WebInvocationPrivilegeEvaluator> links) {
    return new DefaultPolicyGuard(enforcement, links::getIfUnique);
  }

  static SecurityContextHolderStrategy contexts(
      ObjectProvider<SecurityContextHolderStrategy> bean) {
    return bean.getIfUnique(SecurityContextHolder::getContextHolderStrategy);
  }
}
