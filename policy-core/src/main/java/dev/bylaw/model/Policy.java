package dev.bylaw.model;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A policy of statements.
 *
 * @param tenantId the only tenant that it applies to, or null for all
 */
public record Policy(
    String id,
    String name,
    String category,
    String description,
    Type type,
    @Nullable String tenantId,
    Set<String> attachedRoles,
    Set<String> attachedPrincipals,
    @Nullable ConditionSummary condition,
    List<Statement> statements,
    Position position) {

  /** Whether it is for all tenants, or for this one. */
  public boolean isVisibleTo(String tenant) {
    return tenantId == null || tenantId.equals(tenant);
  }

  /** Whom a policy applies to, within its tenant. */
  public enum Type {
    /** Everyone. */
    GLOBAL,
    /** Those who hold it or whom it is attached to. */
    SYSTEM,
    /** The same, for a policy that belongs to a tenant. */
    CUSTOM
  }
}
