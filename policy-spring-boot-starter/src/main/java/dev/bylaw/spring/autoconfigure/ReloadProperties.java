package dev.bylaw.spring.autoconfigure;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/**
 * Settings of reloading.
 *
 * @param enabled Whether to put changed policy files in force without a restart.
 * @param pollInterval How often to look at the files.
 * @param quietPeriod How long every file must stay unchanged before they are loaded.
 */
@ConfigurationProperties(prefix = "policy.reload", ignoreUnknownFields = false)
record ReloadProperties(
    @DefaultValue("false") boolean enabled,
    @DefaultValue("250ms") Duration pollInterval,
    @DefaultValue("750ms") Duration quietPeriod) {

  ReloadProperties {
    Assert.isTrue(pollInterval.toMillis() > 0, "policy.reload.poll-interval must be positive");
    Assert.isTrue(quietPeriod.toMillis() > 0, "policy.reload.quiet-period must be positive");
  }
}
