package dev.bylaw;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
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
    Map<String, ? extends @Nullable Object> attributes,
    Map<String, Instant> factors,
    boolean fullyAuthenticated)
    implements PolicyPrincipal {

  static final PolicyPrincipal ANONYMOUS = PolicyPrincipal.builder(null).build();

  @Override
  public Collection<String> rolesAmong(Set<String> named) {
    return common(roles, named);
  }

  @Override
  public Collection<String> authoritiesAmong(Set<String> named) {
    return common(authorities, named);
  }

  private static List<String> common(Set<String> held, Set<String> named) {
    boolean fewerHeld = held.size() < named.size();
    List<String> common = new ArrayList<>(2);
    for (String name : fewerHeld ? held : named) {
      if ((fewerHeld ? named : held).contains(name)) {
        common.add(name);
      }
    }
    return common;
  }

  /** Leaves out the attributes, which may hold personal data. */
  @Override
  public String toString() {
    return (id == null ? "anonymous" : id) + " of " + tenantId + " with roles " + roles;
  }
}
