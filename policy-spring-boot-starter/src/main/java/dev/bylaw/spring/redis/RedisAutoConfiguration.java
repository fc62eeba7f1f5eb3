package dev.bylaw.spring.redis;

import dev.bylaw.load.LocalRateLimitStore;
import dev.bylaw.spring.enforce.PolicySetupException;
import dev.bylaw.spring.support.Degraded;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.time.InstantSource;
import org.jspecify.annotations.Nullable;
import org.springframework.aot.hint.RuntimeHints;
import org.springframework.aot.hint.RuntimeHintsRegistrar;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.ImportRuntimeHints;
import org.springframework.util.ClassUtils;

/** Makes every limiter cluster-wide when {@code policy.rate-limit.store} is {@code redis}. */
@AutoConfiguration
@EnableConfigurationProperties(RateLimitProperties.class)
@ImportRuntimeHints(RedisAutoConfiguration.Hints.class)
public final class RedisAutoConfiguration {
  static final String STORE = "policy.rate-limit.store";

  /** Not conditional on the library: without it, limits would silently stay local. */
  @Bean
  @ConditionalOnProperty(name = STORE, havingValue = "redis")
  RedisKeeper policyRedisKeeper(RateLimitProperties settings, ApplicationContext context) {
    if (!ClassUtils.isPresent(
        "org.springframework.data.redis.connection.RedisConnectionFactory",
        context.getClassLoader())) {
      throw new PolicySetupException(
          STORE + " is redis, but a library is missing.",
          "Add the dependency spring-boot-starter-data-redis.");
    }
    RedisKeeper keeper = new RedisKeeper(Link.Opener.of(context), settings);
    // Before the context does, so as to be connected by the time of the first call.
    keeper.start();
    return keeper;
  }

  @Bean
  @ConditionalOnProperty(name = STORE, havingValue = "redis")
  RedisRateLimitStore policyRateLimitStore(RedisKeeper redis, RateLimitProperties settings) {
    return new RedisRateLimitStore(
        redis, new LocalRateLimitStore(InstantSource.system()), settings.keyPrefix());
  }

  static final class Hints implements RuntimeHintsRegistrar {

    @Override
    public void registerHints(RuntimeHints hints, @Nullable ClassLoader classLoader) {
      hints
          .reflection()
          .registerTypeIfPresent(
              classLoader,
              "org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory",
              type -> type.withField(LettuceLink.SERVERS_FIELD));
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(HealthIndicator.class)
  @ConditionalOnProperty(name = STORE, havingValue = "redis")
  static final class HealthConfiguration {

    @Bean
    HealthIndicator policyRateLimitsHealthIndicator(RedisKeeper redis) {
      return () -> {
        String failure = redis.failure();
        return failure == null
            ? Health.up().build()
            : Health.status(Degraded.STATUS).withDetail("error", failure).build();
      };
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(MeterBinder.class)
  @ConditionalOnProperty(name = STORE, havingValue = "redis")
  static final class MetricsConfiguration {

    @Bean
    MeterBinder policyRateLimitMetrics(RedisKeeper redis, RedisRateLimitStore store) {
      return registry -> {
        Gauge.builder("policy.ratelimit.shared", () -> redis.failure() == null ? 1 : 0)
            .description("1 while rate limiters count in Redis, and 0 while any key counts locally")
            .register(registry);
        FunctionCounter.builder("policy.ratelimit.fallbacks", store, RedisRateLimitStore::fallbacks)
            .description("Permits asked of this instance's own buckets for want of Redis")
            .register(registry);
      };
    }
  }
}
