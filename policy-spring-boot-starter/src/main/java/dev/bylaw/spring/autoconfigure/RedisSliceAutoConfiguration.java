package dev.bylaw.spring.autoconfigure;

import dev.bylaw.RateLimitStore;
import dev.bylaw.load.LocalRateLimitStore;
import java.time.Clock;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.annotation.Bean;

/**
 * Lets {@code redisRateLimiter} load in {@code @WebMvcTest}, which has no Redis, and counts it in
 * memory. Only that slice imports this.
 */
@AutoConfiguration(after = RedisAutoConfiguration.class)
@ConditionalOnProperty(name = RedisAutoConfiguration.STORE, havingValue = "redis")
public final class RedisSliceAutoConfiguration {

  @Bean
  @ConditionalOnMissingBean
  RateLimitStore policySliceRateLimitStore(ObjectProvider<Clock> clock) {
    RateLimitStore local = new LocalRateLimitStore(clock.getIfUnique(Clock::systemUTC));
    return new RateLimitStore() {
      @Override
      public Buckets buckets(Limit limit) {
        return local.buckets(limit);
      }

      @Override
      public boolean shared() {
        return true;
      }
    };
  }
}
