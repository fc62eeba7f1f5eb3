package dev.bylaw.load;

import dev.bylaw.PolicyEngine;
import java.util.Collection;
import java.util.List;

/** An engine for the configured policies, on which tenants' stored policies can be laid. */
public interface LoadedPolicies extends PolicyEngine {

  /**
   * Checks and compiles all the stored policies of one tenant, as strictly as loading does. Each
   * source holds one policy of statements, whose {@code tenantId} must be this tenant and whose id
   * is no configured policy's. Placeholders are plain text.
   *
   * @throws PolicyLoadException with every error found
   */
  TenantPolicies compile(String tenantId, List<PolicySource> sources);

  /**
   * Returns an engine in which these replace their tenants' stored policies. This engine is
   * unchanged, and nothing is recompiled.
   */
  LoadedPolicies with(Collection<TenantPolicies> changes);
}
