package dev.bylaw.load;

import dev.bylaw.PolicyEngine;
import java.util.Collection;
import java.util.List;

/** An engine for the configured policies, on which tenants' stored policies can be laid. */
public interface LoadedPolicies extends PolicyEngine {

  /**
   * Checks and compiles all the stored policies of one tenant, as strictly as loading does. Each
   * source holds one policy of statements, of up to 256 KB, whose {@code tenantId} must be this
   * tenant. Placeholders are plain text. A stored policy never replaces a configured one: if their
   * ids are the same, both apply.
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
