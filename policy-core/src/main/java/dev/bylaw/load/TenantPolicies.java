package dev.bylaw.load;

import dev.bylaw.model.Policy;
import java.util.List;

/** The compiled stored policies of one tenant; see {@link LoadedPolicies#compile}. */
@SuppressWarnings("DoNotCallSuggester")
public final class TenantPolicies {
  private TenantPolicies() {}

  public String tenantId() {
    throw new UnsupportedOperationException();
  }

  public List<Policy> policies() {
    throw new UnsupportedOperationException();
  }
}
