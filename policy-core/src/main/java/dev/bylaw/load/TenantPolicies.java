package dev.bylaw.load;

import dev.bylaw.internal.statement.CheckedPolicy;
import dev.bylaw.internal.statement.PolicyGroup;
import dev.bylaw.model.Policy;
import java.util.List;

/** The compiled stored policies of one tenant; see {@link LoadedPolicies#compile}. */
public final class TenantPolicies {
  final PolicyGroup group;
  final TenantBounds ceiling;
  private final String tenantId;

  TenantPolicies(String tenantId, PolicyGroup group, TenantBounds ceiling) {
    this.tenantId = tenantId;
    this.group = group;
    this.ceiling = ceiling;
  }

  /** The tenant that they belong to. */
  public String tenantId() {
    return tenantId;
  }

  /** Describes the policies, in the order of their sources. */
  public List<Policy> policies() {
    return group.policies().stream().map(CheckedPolicy::description).toList();
  }
}
