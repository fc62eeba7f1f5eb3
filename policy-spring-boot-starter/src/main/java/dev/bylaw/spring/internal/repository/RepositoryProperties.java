package dev.bylaw.spring.internal.repository;

import dev.bylaw.spring.internal.jdbc.InitializeSchema;
import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/**
 * Settings of tenants' stored policies.
 *
 * @param enabled Whether to keep tenants' policies in the database.
 * @param initializeSchema When to create the tables, if they are missing.
 * @param pollInterval How often to ask the database for other instances' changes.
 */
@ConfigurationProperties(prefix = "policy.repository", ignoreUnknownFields = false)
record RepositoryProperties(
    @DefaultValue("false") boolean enabled,
    @DefaultValue("embedded") InitializeSchema initializeSchema,
    @DefaultValue("500ms") Duration pollInterval) {

  RepositoryProperties {
    Assert.isTrue(pollInterval.toMillis() > 0, "policy.repository.poll-interval must be positive");
  }
}
