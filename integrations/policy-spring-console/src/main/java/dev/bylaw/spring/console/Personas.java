package dev.bylaw.spring.console;

import dev.bylaw.PolicyPrincipal;
import java.time.Instant;
import java.util.Collection;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.security.access.hierarchicalroles.RoleHierarchy;
import org.springframework.security.core.authority.AuthorityUtils;

/** Gives an imagined caller what a real one would get from the role prefix and hierarchy. */
public record Personas(String prefix, RoleHierarchy hierarchy) {

  /**
   * The tenant is always the viewer's, which is what keeps other tenants' policies out of sight.
   */
  PolicyPrincipal of(PolicyPrincipal imagined, PolicyPrincipal viewer) {
    Set<String> granted = new HashSet<>(imagined.authorities());
    imagined.roles().forEach(role -> granted.add(prefix + plain(role)));
    Set<String> authorities =
        AuthorityUtils.authorityListToSet(
            hierarchy.getReachableGrantedAuthorities(AuthorityUtils.createAuthorityList(granted)));
    Stream<String> prefixed = authorities.stream().filter(name -> name.startsWith(prefix));
    Set<String> roles = prefixed.map(this::plain).collect(Collectors.toSet());
    return new Persona(
        imagined.id(),
        viewer.tenantId(),
        roles,
        authorities,
        imagined.policies(),
        imagined.attributes(),
        imagined.factors(),
        imagined.fullyAuthenticated(),
        prefix);
  }

  /** Returns a role's name without the prefix that a policy may spell it with. */
  String plain(String role) {
    return role.startsWith(prefix) ? role.substring(prefix.length()) : role;
  }

  private record Persona(
      @Nullable String id,
      String tenantId,
      Set<String> roles,
      Set<String> authorities,
      Set<String> policies,
      Map<String, ? extends @Nullable Object> attributes,
      Map<String, Instant> factors,
      boolean fullyAuthenticated,
      String prefix)
      implements PolicyPrincipal {

    @Override
    public Collection<String> rolesAmong(Set<String> named) {
      Stream<String> spellings = Stream.concat(roles.stream(), authorities.stream());
      return spellings.filter(named::contains).filter(this::hasRole).distinct().toList();
    }

    @Override
    public Collection<String> authoritiesAmong(Set<String> named) {
      return authorities.stream().filter(named::contains).toList();
    }

    @Override
    public boolean hasRole(String role) {
      return roles.contains(role) || (role.startsWith(prefix) && authorities.contains(role));
    }
  }
}
