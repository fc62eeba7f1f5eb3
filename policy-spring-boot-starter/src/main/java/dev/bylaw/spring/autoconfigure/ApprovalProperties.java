package dev.bylaw.spring.autoconfigure;

import dev.bylaw.spring.jdbc.InitializeSchema;
import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.context.properties.bind.Name;
import org.springframework.util.Assert;
import org.springframework.util.unit.DataSize;

/**
 * Settings of approvals.
 *
 * @param store Where requests are kept. By default in the database, if the application has one.
 * @param initializeSchema When to create the tables, if they are missing.
 * @param expireAfter How long a request waits for an answer, and then an approval for its call.
 * @param maxWait How long a call blocks for an answer before it is refused as pending.
 * @param maxWaiting Most calls that block on one instance. A tenant gets half of them, and a sender
 *     a sixteenth.
 * @param maxPending Most pending requests of one sender.
 * @param maxTenantSize Most that one tenant's pending requests take in the database. A sender gets
 *     a quarter.
 * @param retention How long a request stays readable after its time is up.
 */
@ConfigurationProperties(prefix = "policy.approvals", ignoreUnknownFields = false)
public record ApprovalProperties(
    @DefaultValue("auto") Store store,
    @DefaultValue("embedded") InitializeSchema initializeSchema,
    @DefaultValue("30m") Duration expireAfter,
    @Name("wait") @DefaultValue("0s") Duration maxWait,
    @DefaultValue("80") int maxWaiting,
    @DefaultValue("20") int maxPending,
    @DefaultValue("32MB") DataSize maxTenantSize,
    @DefaultValue("7d") Duration retention) {

  /** Checks the ranges. */
  public ApprovalProperties {
    Assert.isTrue(expireAfter.toMillis() > 0, "policy.approvals.expire-after must be positive");
    Assert.isTrue(!maxWait.isNegative(), "policy.approvals.wait must not be negative");
    Assert.isTrue(maxPending > 0, "policy.approvals.max-pending must be positive");
    Assert.isTrue(maxWaiting > 0, "policy.approvals.max-waiting must be positive");
    Assert.isTrue(maxTenantSize.toBytes() > 0, "policy.approvals.max-tenant-size must be positive");
    Assert.isTrue(!retention.isNegative(), "policy.approvals.retention must not be negative");
  }

  /** Where requests are kept. */
  public enum Store {
    AUTO,
    JDBC,
    MEMORY
  }
}
