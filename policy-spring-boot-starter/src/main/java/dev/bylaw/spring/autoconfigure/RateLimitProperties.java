package dev.bylaw.spring.autoconfigure;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/**
 * Settings of rate limiters.
 *
 * @param store Where limiters count: in each instance, or in Redis for all instances.
 * @param timeout How long a call waits for Redis before it uses the instance's own bucket.
 * @param keyPrefix Start of every Redis key. Applications that share a server need one each.
 */
@ConfigurationProperties(prefix = "policy.rate-limit", ignoreUnknownFields = false)
record RateLimitProperties(
    @DefaultValue("local") Store store,
    @DefaultValue("250ms") Duration timeout,
    @DefaultValue("bylaw:") String keyPrefix) {

  RateLimitProperties {
    Assert.isTrue(timeout.toMillis() > 0, "policy.rate-limit.timeout must be positive");
  }

  enum Store {
    LOCAL,
    REDIS
  }
}
