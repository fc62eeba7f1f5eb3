package dev.bylaw.spring.internal.config;

import dev.bylaw.Call;
import dev.bylaw.Decision;
import dev.bylaw.Evaluation;
import dev.bylaw.Explanation;
import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Reach;
import dev.bylaw.load.LoadedPolicies;
import dev.bylaw.load.TenantPolicies;
import dev.bylaw.model.PolicySet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The default engine: the policies now in force. Each decision sees one whole version of them. */
public final class ActivePolicies implements PolicyEngine {
  private final Map<String, TenantPolicies> stored = new HashMap<>();
  private volatile LoadedPolicies current;

  /** Starts with the policies loaded at start-up. */
  public ActivePolicies(LoadedPolicies initial) {
    this.current = initial;
  }

  /** The version now in force. */
  public LoadedPolicies current() {
    return current;
  }

  /** Puts newly loaded policies in force, and keeps tenants' stored ones. Decisions never wait. */
  public synchronized void replace(LoadedPolicies configured) {
    current = configured.with(stored.values());
  }

  /** Puts these in force in place of their tenants' stored policies. */
  public synchronized void store(Collection<TenantPolicies> changes) {
    current = current.with(changes);
    for (TenantPolicies tenant : changes) {
      if (tenant.policies().isEmpty()) {
        stored.remove(tenant.tenantId());
      } else {
        stored.put(tenant.tenantId(), tenant);
      }
    }
  }

  @Override
  public Decision decide(PolicyPrincipal principal, Call call) {
    return current.decide(principal, call);
  }

  @Override
  public Evaluation evaluate(PolicyPrincipal principal, List<? extends Call> calls) {
    return current.evaluate(principal, calls);
  }

  @Override
  public Decision preview(PolicyPrincipal principal, Call call) {
    return current.preview(principal, call);
  }

  @Override
  public Explanation explain(PolicyPrincipal principal, Call call) {
    return current.explain(principal, call);
  }

  @Override
  public Reach reach(PolicyPrincipal principal, Call call) {
    return current.reach(principal, call);
  }

  @Override
  public String commandArgument(String toolName) {
    return current.commandArgument(toolName);
  }

  @Override
  public PolicySet policies() {
    return current.policies();
  }
}
