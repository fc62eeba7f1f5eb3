package dev.bylaw.spring.autoconfigure;

import dev.bylaw.PolicyEngine;
import dev.bylaw.load.spi.LocationSetting;
import dev.bylaw.spring.audit.AuditFormat;
import dev.bylaw.spring.internal.config.ConfiguredPolicies;
import dev.bylaw.spring.support.Repeater;
import dev.bylaw.spring.version.Candidate;
import dev.bylaw.spring.version.Differences;
import dev.bylaw.spring.version.PolicyReloader;
import dev.bylaw.spring.version.PolicyRequirement;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.time.Clock;
import java.util.List;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.type.AnnotatedTypeMetadata;

/** Asks a second version about each call, if {@code policy.candidate.locations} names one. */
@AutoConfiguration(after = ReloadAutoConfiguration.class)
@EnableConfigurationProperties(CandidateProperties.class)
public final class CandidateAutoConfiguration {

  private static final String LOCATIONS = "policy.candidate.locations";

  @Configuration(proxyBeanMethods = false)
  @Conditional(OnLocations.class)
  @Import(EngineVersions.class)
  @Lazy(false)
  static final class Comparing {

    @Bean
    Candidate policyCandidate(
        PolicyEngine engine,
        EngineVersions versions,
        CandidateProperties properties,
        ObjectProvider<PolicyRequirement> requirements,
        AuditFormat format,
        ObjectProvider<Clock> clock,
        ConfigurableListableBeanFactory beans) {
      LocationSetting like = ConfiguredPolicies.locations(properties.locations(), beans);
      return new Candidate(
          versions.behind(engine, "policy.candidate"),
          new LocationSetting(
              LOCATIONS,
              like.defaultLocation(),
              like.locations(),
              like.resolver(),
              like.application()),
          () -> requirements.orderedStream().toList(),
          format,
          clock.getIfUnique(Clock::systemUTC));
    }

    /** The requirements need to have seen every bean. */
    @Bean
    SmartInitializingSingleton policyCandidateLoad(Candidate candidate) {
      return candidate::load;
    }

    @Bean
    @ConditionalOnBean(PolicyReloader.class)
    Repeater policyCandidatePoller(Candidate candidate, ReloadProperties reload) {
      return new Repeater(
          "bylaw-candidate", reload.quietPeriod().plus(reload.pollInterval()), candidate::poll);
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(MeterBinder.class)
  @Conditional(OnLocations.class)
  static final class MetricsConfiguration {

    /** It takes a provider: binders are made with the registry, which the engine may need. */
    @Bean
    MeterBinder policyCandidateMetrics(ObjectProvider<Candidate> candidate) {
      return registry -> {
        for (Differences.Result result : Differences.Result.values()) {
          FunctionCounter.builder(
                  "policy.candidate.calls",
                  candidate,
                  it -> it.getObject().differences().total(result))
              .tag("result", result.toString())
              .description("Calls by how the candidate's answer compares with the one in force")
              .register(registry);
        }
        Gauge.builder(
                "policy.candidate.failing",
                candidate,
                it -> it.getObject().failure() != null ? 1 : 0)
            .description("1 while the candidate's files are refused")
            .register(registry);
      };
    }
  }

  static final class OnLocations implements Condition {

    @Override
    public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
      return !Binder.get(context.getEnvironment())
          .bind(LOCATIONS, Bindable.listOf(String.class))
          .orElse(List.of())
          .isEmpty();
    }
  }
}
