package dev.bylaw;

import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A principal made of plain values. */
record PlainPrincipal(
    @Nullable String id,
    String tenantId,
    Set<String> roles,
    Set<String> authorities,
    Set<String> policies,
    Map<String, ? extends @Nullable Object> attributes)
    implements PolicyPrincipal {

  static final PolicyPrincipal ANONYMOUS = PolicyPrincipal.builder(null).build();

  /** Leaves out the attributes, which may hold personal data. */
  @Override
  public String toString() {
    return (id == null ? "anonymous" : id) + " of " + tenantId + " with roles " + roles;
  }
}
