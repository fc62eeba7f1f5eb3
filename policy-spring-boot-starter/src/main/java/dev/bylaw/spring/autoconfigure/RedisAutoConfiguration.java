package dev.bylaw.spring.autoconfigure;

import static dev.bylaw.spring.autoconfigure.PolicyObservationAutoConfiguration.DEGRADED;

import dev.bylaw.spring.enforce.PolicySetupException;
import dev.bylaw.spring.redis.RedisRateLimitStore;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.MeterBinder;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.ApplicationContext;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.util.ClassUtils;

/** Makes every limiter cluster-wide when {@code policy.rate-limit.store} is {@code redis}. */
@AutoConfiguration
@EnableConfigurationProperties(RateLimitProperties.class)
public final class RedisAutoConfiguration {
  static final String STORE = "policy.rate-limit.store";

  /** Not conditional on the library: without it, limits would silently stay local. */
  @Bean
  @ConditionalOnProperty(name = STORE, havingValue = "redis")
  RedisRateLimitStore policyRateLimitStore(
      RateLimitProperties settings, ApplicationContext context) {
    if (!ClassUtils.isPresent(
        "org.springframework.data.redis.connection.RedisConnectionFactory",
        context.getClassLoader())) {
      throw new PolicySetupException(
          STORE + " is redis, but a library is missing.",
          "Add the dependency spring-boot-starter-data-redis.");
    }
    return new RedisRateLimitStore(context, settings.keyPrefix(), settings.timeout());
  }

  @Bean
  @ConditionalOnProperty(name = STORE, havingValue = "redis")
  SmartLifecycle policyRedisConnection(RedisRateLimitStore store) {
    return store.connection();
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(HealthIndicator.class)
  @ConditionalOnProperty(name = STORE, havingValue = "redis")
  static final class HealthConfiguration {

    @Bean
    HealthIndicator policyRateLimitsHealthIndicator(RedisRateLimitStore store) {
      return () -> {
        String failure = store.failure();
        return failure == null
            ? Health.up().build()
            : Health.status(DEGRADED).withDetail("error", failure).build();
      };
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(MeterBinder.class)
  @ConditionalOnProperty(name = STORE, havingValue = "redis")
  static final class MetricsConfiguration {

    @Bean
    MeterBinder policyRateLimitMetrics(RedisRateLimitStore store) {
      return registry -> {
        Gauge.builder("policy.ratelimit.shared", () -> store.failure() == null ? 1 : 0)
            .description("1 while rate limiters count in Redis, and 0 while any key counts locally")
            .register(registry);
        FunctionCounter.builder("policy.ratelimit.fallbacks", store, RedisRateLimitStore::fallbacks)
            .description("Permits asked of this instance's own buckets for want of Redis")
            .register(registry);
      };
    }
  }
}
