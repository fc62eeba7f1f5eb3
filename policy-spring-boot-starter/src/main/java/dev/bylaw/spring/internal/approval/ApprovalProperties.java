package dev.bylaw.spring.internal.approval;

import dev.bylaw.spring.internal.jdbc.InitializeSchema;
import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.context.properties.bind.Name;
import org.springframework.util.Assert;

/**
 * Settings of approvals.
 *
 * @param store Where requests are kept. By default in the database, if the application has one.
 * @param initializeSchema When to create the tables, if they are missing.
 * @param expireAfter How long a request waits for an answer, and then an approval for its call.
 * @param maxWait How long a call blocks for an answer before it is refused as pending.
 * @param maxPending Most pending requests of one sender.
 * @param retention How long a request stays readable after its time is up.
 */
@ConfigurationProperties(prefix = "policy.approvals", ignoreUnknownFields = false)
record ApprovalProperties(
    @DefaultValue("auto") Store store,
    @DefaultValue("embedded") InitializeSchema initializeSchema,
    @DefaultValue("30m") Duration expireAfter,
    @Name("wait") @DefaultValue("0s") Duration maxWait,
    @DefaultValue("20") int maxPending,
    @DefaultValue("7d") Duration retention) {

  ApprovalProperties {
    Assert.isTrue(expireAfter.toMillis() > 0, "policy.approvals.expire-after must be positive");
    Assert.isTrue(!maxWait.isNegative(), "policy.approvals.wait must not be negative");
    Assert.isTrue(maxPending > 0, "policy.approvals.max-pending must be positive");
    Assert.isTrue(!retention.isNegative(), "policy.approvals.retention must not be negative");
  }

  enum Store {
    AUTO,
    JDBC,
    MEMORY
  }
}
