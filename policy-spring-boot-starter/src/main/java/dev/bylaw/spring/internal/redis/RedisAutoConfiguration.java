package dev.bylaw.spring.internal.redis;

import dev.bylaw.load.LocalRateLimitStore;
import dev.bylaw.spring.internal.enforce.PolicySetupException;
import dev.bylaw.spring.internal.support.Degraded;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.time.InstantSource;
import java.util.Objects;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.util.ClassUtils;

/** Makes every limiter cluster-wide when {@code policy.rate-limit.store} is {@code redis}. */
@AutoConfiguration
@EnableConfigurationProperties(RateLimitProperties.class)
public final class RedisAutoConfiguration {
  private static final String STORE = "policy.rate-limit.store";

  /** Not conditional on the libraries: without them, limits would silently stay local. */
  @Bean
  @ConditionalOnProperty(name = STORE, havingValue = "redis")
  RedisRateLimitStore policyRateLimitStore(
      RateLimitProperties settings, ApplicationContext context) {
    require(
        context,
        "org.springframework.data.redis.connection.RedisConnectionFactory",
        "spring-boot-starter-data-redis");
    require(
        context,
        "io.github.bucket4j.redis.lettuce.Bucket4jLettuce",
        "com.bucket4j:bucket4j_jdk17-lettuce");
    RedisRateLimitStore store =
        new RedisRateLimitStore(
            RedisBuckets.connector(context, settings.timeout()),
            new LocalRateLimitStore(InstantSource.system()),
            settings.keyPrefix());
    store.start();
    return store;
  }

  private static void require(ApplicationContext context, String className, String dependency) {
    if (!ClassUtils.isPresent(className, context.getClassLoader())) {
      throw new PolicySetupException(
          STORE + " is redis, but a library is missing.", "Add the dependency " + dependency + ".");
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(HealthIndicator.class)
  @ConditionalOnProperty(name = STORE, havingValue = "redis")
  static final class HealthConfiguration {

    @Bean
    HealthIndicator policyRateLimitsHealthIndicator(RedisRateLimitStore store) {
      return () ->
          store.isSharing()
              ? Health.up().build()
              : Health.status(Degraded.STATUS)
                  .withDetail("error", Objects.requireNonNullElse(store.failure(), "Connecting"))
                  .build();
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(MeterBinder.class)
  @ConditionalOnProperty(name = STORE, havingValue = "redis")
  static final class MetricsConfiguration {

    @Bean
    MeterBinder policyRateLimitMetrics(RedisRateLimitStore store) {
      return registry -> {
        Gauge.builder("policy.ratelimit.shared", () -> store.isSharing() ? 1 : 0)
            .description("1 while rate limiters count in Redis, and 0 while they count locally")
            .register(registry);
        FunctionCounter.builder("policy.ratelimit.fallbacks", store, RedisRateLimitStore::fallbacks)
            .description("Permits asked of this instance's own buckets for want of Redis")
            .register(registry);
      };
    }
  }
}
