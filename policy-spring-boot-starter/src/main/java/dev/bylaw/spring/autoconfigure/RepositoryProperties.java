package dev.bylaw.spring.autoconfigure;

import dev.bylaw.load.TenantBounds;
import dev.bylaw.spring.enforce.PolicySetupException;
import dev.bylaw.spring.jdbc.InitializeSchema;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;
import org.springframework.util.unit.DataSize;

/**
 * Settings of tenants' stored policies.
 *
 * @param enabled Whether to keep tenants' policies in the database.
 * @param initializeSchema When to create the tables, if they are missing.
 * @param pollInterval How often to ask the database for other instances' changes.
 * @param mayGrant Actions within which stored allows grant. Required; an empty list for none.
 * @param mayNotDeny Actions that no stored deny or limiter refuses, such as editing the policies.
 * @param maxMemory Most memory that one tenant's compiled policies and their limiters may take.
 */
@ConfigurationProperties(prefix = "policy.repository", ignoreUnknownFields = false)
record RepositoryProperties(
    @DefaultValue("false") boolean enabled,
    @DefaultValue("embedded") InitializeSchema initializeSchema,
    @DefaultValue("500ms") Duration pollInterval,
    @Nullable List<String> mayGrant,
    @DefaultValue List<String> mayNotDeny,
    @DefaultValue("16MB") DataSize maxMemory) {

  RepositoryProperties {
    Assert.isTrue(pollInterval.toMillis() > 0, "policy.repository.poll-interval must be positive");
  }

  TenantBounds ceiling() {
    if (mayGrant == null) {
      throw new PolicySetupException(
          "policy.repository is enabled, but policy.repository.may-grant does not say what tenants may grant.",
          "List those actions, such as [/docs/**, 'doc:*'], or write [] if tenants may only deny.");
    }
    return TenantBounds.of(mayGrant, mayNotDeny).withMemory(maxMemory.toBytes());
  }
}
