package dev.bylaw.spring.principal;

import dev.bylaw.PolicyPrincipal;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.security.access.hierarchicalroles.RoleHierarchy;
import org.springframework.security.core.GrantedAuthority;
import org.springframework.security.core.authority.FactorGrantedAuthority;

/** A principal that has its roles from authorities. Testing one of them copies nothing. */
abstract class AuthorityView implements PolicyPrincipal {

  private final Roles spelling;
  private final Collection<? extends GrantedAuthority> granted;
  private volatile @Nullable Collection<? extends GrantedAuthority> implied;

  AuthorityView(Roles spelling, Collection<? extends GrantedAuthority> granted) {
    this.spelling = spelling;
    this.granted = granted;
  }

  @Override
  public Set<String> roles() {
    return namesAfter(spelling.prefix());
  }

  /** A role may also be spelt with its prefix, as it may in Spring Security's expressions. */
  @Override
  public boolean hasRole(String role) {
    String prefix = spelling.prefix();
    return has(prefix, role) || (role.startsWith(prefix) && has("", role));
  }

  @Override
  public Collection<String> rolesAmong(Set<String> roles) {
    return among(roles, spelling.prefix());
  }

  @Override
  public Set<String> authorities() {
    return namesAfter("");
  }

  @Override
  public boolean hasAuthority(String authority) {
    return has("", authority);
  }

  @Override
  public Collection<String> authoritiesAmong(Set<String> authorities) {
    return among(authorities, "");
  }

  /** Not through the hierarchy, which knows that a factor is implied but not since when. */
  @Override
  public Map<String, Instant> factors() {
    Map<String, Instant> factors = new HashMap<>();
    for (GrantedAuthority authority : granted) {
      if (authority instanceof FactorGrantedAuthority factor && isFactor(factor)) {
        factors.merge(
            factor.getAuthority().substring(FACTOR_PREFIX.length()),
            factor.getIssuedAt(),
            (one, other) -> one.isAfter(other) ? one : other);
      }
    }
    return factors;
  }

  /** Leaves out the attributes, which may hold personal data. */
  @Override
  public String toString() {
    return id() + " of " + tenantId() + " with roles " + roles();
  }

  static boolean isFactor(GrantedAuthority authority) {
    String name = authority.getAuthority();
    return name != null && name.startsWith(FACTOR_PREFIX);
  }

  private boolean has(String prefix, String rest) {
    // Given this length, finding the rest means ending with it, and indexOf is the faster test.
    int length = prefix.length() + rest.length();
    for (GrantedAuthority authority : reachable()) {
      String name = authority.getAuthority();
      if (name != null
          && name.length() == length
          && name.indexOf(rest, prefix.length()) >= 0
          && name.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }

  /** Those of the names that spell an authority with the prefix, whole or after the prefix. */
  private Collection<String> among(Set<String> named, String prefix) {
    Set<String> held = Set.of();
    for (GrantedAuthority authority : reachable()) {
      String name = authority.getAuthority();
      if (name != null && name.startsWith(prefix)) {
        held = withIfNamed(held, name, named);
        held = prefix.isEmpty() ? held : withIfNamed(held, name.substring(prefix.length()), named);
      }
    }
    return held;
  }

  /** Most callers hold one of the names or none, which needs no table. */
  private static Set<String> withIfNamed(Set<String> held, String name, Set<String> named) {
    if (!named.contains(name)) {
      return held;
    }
    if (held.isEmpty()) {
      return Set.of(name);
    }
    Set<String> more = held.size() == 1 ? new HashSet<>(held) : held;
    more.add(name);
    return more;
  }

  /** What follows the prefix, in each authority that has it. */
  private Set<String> namesAfter(String prefix) {
    Set<String> names = new HashSet<>();
    for (GrantedAuthority authority : reachable()) {
      String name = authority.getAuthority();
      if (name != null && name.startsWith(prefix)) {
        names.add(name.substring(prefix.length()));
      }
    }
    return Collections.unmodifiableSet(names);
  }

  private Collection<? extends GrantedAuthority> reachable() {
    RoleHierarchy hierarchy = spelling.hierarchy();
    if (hierarchy == null) {
      return granted;
    }
    Collection<? extends GrantedAuthority> reachable = implied;
    if (reachable == null) {
      reachable = hierarchy.getReachableGrantedAuthorities(granted);
      implied = reachable;
    }
    return reachable;
  }
}
