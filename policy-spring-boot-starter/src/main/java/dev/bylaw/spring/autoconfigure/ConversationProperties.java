package dev.bylaw.spring.autoconfigure;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;
import org.springframework.util.unit.DataSize;

/**
 * Settings of conversations and limits. They are kept where {@code policy.approvals.store} says.
 *
 * @param expireAfter How long a conversation is kept after its last call. Keep it at least as long
 *     as the chat's memory.
 * @param maxTenantSize Most that one tenant's conversations take in the database. A sender gets a
 *     sixty-fourth.
 */
@ConfigurationProperties(prefix = "policy.conversations", ignoreUnknownFields = false)
public record ConversationProperties(
    @DefaultValue("30d") Duration expireAfter, @DefaultValue("1GB") DataSize maxTenantSize) {

  /** Checks the ranges. */
  public ConversationProperties {
    Assert.isTrue(expireAfter.toMillis() > 0, "policy.conversations.expire-after must be positive");
    Assert.isTrue(
        maxTenantSize.toBytes() > 0, "policy.conversations.max-tenant-size must be positive");
  }
}
