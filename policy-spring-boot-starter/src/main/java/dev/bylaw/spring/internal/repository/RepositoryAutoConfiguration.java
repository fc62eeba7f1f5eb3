package dev.bylaw.spring.internal.repository;

import dev.bylaw.PolicyEngine;
import dev.bylaw.load.TenantBounds;
import dev.bylaw.spring.autoconfigure.PolicyAutoConfiguration;
import dev.bylaw.spring.enforce.PolicySetupException;
import dev.bylaw.spring.internal.config.ActivePolicies;
import dev.bylaw.spring.internal.config.Databases;
import dev.bylaw.spring.jdbc.Database;
import dev.bylaw.spring.repository.PolicyRepository;
import dev.bylaw.spring.support.Degraded;
import dev.bylaw.spring.support.Repeater;
import dev.bylaw.spring.version.BareRoles;
import java.time.Clock;
import java.util.List;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.type.AnnotatedTypeMetadata;
import org.springframework.security.config.core.GrantedAuthorityDefaults;

/**
 * Lays tenants' stored policies on the configured ones, if {@code policy.repository} is enabled.
 */
@AutoConfiguration(after = PolicyAutoConfiguration.class)
@EnableConfigurationProperties(RepositoryProperties.class)
public final class RepositoryAutoConfiguration {
  private static final int TENANTS_SHOWN = 20;

  /** Never lazy: until the stored policies are loaded, their denies are missing. */
  @Configuration(proxyBeanMethods = false)
  @Conditional(OnEnabled.class)
  @Lazy(false)
  static final class Storage {

    @Bean
    @DependsOnDatabaseInitialization
    RevisionTable policyRevisionTable(ListableBeanFactory beans) {
      Database database = Databases.find(beans, "bylaw-policies");
      if (database == null) {
        throw new PolicySetupException(
            "policy.repository is enabled, but there is no database.", Databases.REMEDY);
      }
      return new RevisionTable(database);
    }

    @Bean
    StoredPolicies storedPolicies(
        RevisionTable table, PolicyEngine engine, RepositoryProperties settings) {
      if (!(engine instanceof ActivePolicies active)) {
        throw new PolicySetupException(
            "policy.repository is enabled, but the application has its own PolicyEngine.",
            "Remove that bean, or disable the repository.");
      }
      TenantBounds bounds = settings.bounds();
      table.prepare(settings.initializeSchema());
      StoredPolicies stored = new StoredPolicies(table, active, bounds);
      stored.loadAll();
      return stored;
    }

    @Bean
    Repeater storedPoliciesPoller(StoredPolicies stored, RepositoryProperties settings) {
      return new Repeater("bylaw-policies", settings.pollInterval(), stored::poll);
    }

    @Bean
    PolicyRepository storedPolicyRepository(
        RevisionTable table,
        StoredPolicies stored,
        ObjectProvider<GrantedAuthorityDefaults> defaults,
        ObjectProvider<Clock> clock) {
      return new JdbcPolicyRepository(
          table, stored, BareRoles.of(defaults), clock.getIfUnique(Clock::systemUTC));
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(HealthIndicator.class)
  @Conditional(OnEnabled.class)
  static final class HealthConfiguration {

    @Bean
    HealthIndicator storedPoliciesHealthIndicator(StoredPolicies stored) {
      return () -> {
        Health.Builder health = Health.up();
        String failure = stored.failure();
        if (failure != null) {
          health.status(Degraded.STATUS).withDetail("error", failure);
        }
        List<String> lockedOut = stored.lockedOut().stream().limit(TENANTS_SHOWN).toList();
        if (!lockedOut.isEmpty()) {
          health.status(Degraded.STATUS).withDetail("deniedTenants", lockedOut);
        }
        return health.build();
      };
    }
  }

  /** Reads the setting as the binder does, so that {@code yes} and {@code on} are not ignored. */
  static final class OnEnabled implements Condition {
    @Override
    public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
      return context
          .getEnvironment()
          .getProperty("policy.repository.enabled", Boolean.class, false);
    }
  }
}
