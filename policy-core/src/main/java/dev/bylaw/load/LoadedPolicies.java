package dev.bylaw.load;

import dev.bylaw.PolicyEngine;
import dev.bylaw.model.Policy;
import java.util.Collection;
import java.util.List;

/** An engine for the configured policies, on which tenants' stored policies can be laid. */
public interface LoadedPolicies extends PolicyEngine {

  /**
   * Checks a policy that a tenant is about to store, as strictly as loading does, and against the
   * bounds. The source holds one policy of statements, of up to 256 KB, whose {@code tenantId} must
   * be this tenant. Placeholders are plain text.
   *
   * @param others the tenant's other policies, which share its budget of memory and limiters
   * @throws PolicyLoadException with every error found
   */
  Policy check(
      String tenantId, PolicySource source, List<PolicySource> others, TenantBounds bounds);

  /**
   * Compiles all the stored policies of one tenant. Whatever can be evaluated loads, also if {@link
   * #check} would refuse it, and then holds only within the bounds. A stored policy never replaces
   * a configured one: if their ids are the same, both apply.
   *
   * @throws PolicyLoadException with every error found
   */
  TenantPolicies compile(String tenantId, List<PolicySource> sources, TenantBounds bounds);

  /**
   * Returns an engine in which these replace their tenants' stored policies. This engine is
   * unchanged, and nothing is recompiled.
   */
  LoadedPolicies with(Collection<TenantPolicies> changes);
}
