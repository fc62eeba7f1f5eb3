package dev.bylaw.spring.autoconfigure;

import static dev.bylaw.spring.autoconfigure.PolicyObservationAutoConfiguration.DEGRADED;

import dev.bylaw.PolicyEngine;
import dev.bylaw.load.PolicyVersions;
import dev.bylaw.spring.enforce.PolicySetupException;
import dev.bylaw.spring.internal.config.Databases;
import dev.bylaw.spring.jdbc.Database;
import dev.bylaw.spring.jdbc.StoredPolicies;
import dev.bylaw.spring.repository.PolicyRepository;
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
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.type.AnnotatedTypeMetadata;
import org.springframework.security.config.core.GrantedAuthorityDefaults;

/**
 * Lays tenants' stored policies on the configured ones, if {@code policy.repository} is enabled.
 */
@AutoConfiguration(after = PolicyAutoConfiguration.class)
@EnableConfigurationProperties(RepositoryProperties.class)
public final class RepositoryAutoConfiguration {
  static final String ENABLED = "policy.repository.enabled";
  private static final int TENANTS_SHOWN = 20;

  /** Never lazy: until the stored policies are loaded, their denies are missing. */
  @Configuration(proxyBeanMethods = false)
  @Conditional(OnEnabled.class)
  @Import(EngineVersions.class)
  @Lazy(false)
  static final class Storage {

    @Bean
    @DependsOnDatabaseInitialization
    StoredPolicies storedPolicies(
        PolicyEngine engine,
        EngineVersions holders,
        RepositoryProperties settings,
        ListableBeanFactory beans) {
      Database database = Databases.find(beans, "bylaw-policies");
      if (database == null) {
        throw new PolicySetupException(
            "policy.repository is enabled, but there is no database.", Databases.REMEDY);
      }
      PolicyVersions versions = holders.behind(engine, "policy.repository");
      versions.setCeiling(settings.ceiling());
      return StoredPolicies.open(database, settings.initializeSchema(), versions);
    }

    @Bean
    Repeater storedPoliciesPoller(StoredPolicies stored, RepositoryProperties settings) {
      return new Repeater("bylaw-policies", settings.pollInterval(), stored::poll);
    }

    @Bean
    PolicyRepository storedPolicyRepository(
        StoredPolicies stored,
        ObjectProvider<GrantedAuthorityDefaults> defaults,
        ObjectProvider<Clock> clock) {
      return stored.repository(BareRoles.of(defaults), clock.getIfUnique(Clock::systemUTC));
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
          health.status(DEGRADED).withDetail("error", failure);
        }
        List<String> lockedOut = stored.lockedOut().stream().limit(TENANTS_SHOWN).toList();
        if (!lockedOut.isEmpty()) {
          health.status(DEGRADED).withDetail("deniedTenants", lockedOut);
        }
        return health.build();
      };
    }
  }

  /** Reads the setting as the binder does, so that {@code yes} and {@code on} are not ignored. */
  static final class OnEnabled implements Condition {
    @Override
    public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
      return context.getEnvironment().getProperty(ENABLED, Boolean.class, false);
    }
  }
}
