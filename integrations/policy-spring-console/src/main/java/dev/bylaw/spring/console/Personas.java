package dev.bylaw.spring.console;

import dev.bylaw.AnyUser;
import dev.bylaw.PolicyPrincipal;
import java.time.Instant;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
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
    return new Persona(imagined, viewer.tenantId(), authorities(imagined));
  }

  /** Returns one who stands for all users with these roles whom the same policies list. */
  PolicyPrincipal anyone(String id, List<String> roles, PolicyPrincipal viewer) {
    PolicyPrincipal imagined = PolicyPrincipal.builder(id).roles(roles).build();
    return new Anyone(imagined, viewer.tenantId(), authorities(imagined));
  }

  private Set<String> authorities(PolicyPrincipal imagined) {
    Set<String> granted = new HashSet<>(imagined.authorities());
    imagined.roles().forEach(role -> granted.add(prefix + plain(role)));
    return AuthorityUtils.authorityListToSet(
        hierarchy.getReachableGrantedAuthorities(AuthorityUtils.createAuthorityList(granted)));
  }

  /** Returns a role's name without the prefix that a policy may spell it with. */
  String plain(String role) {
    return role.startsWith(prefix) ? role.substring(prefix.length()) : role;
  }

  private final class Anyone extends Persona implements AnyUser {

    Anyone(PolicyPrincipal imagined, String tenantId, Set<String> authorities) {
      super(imagined, tenantId, authorities);
    }
  }

  private class Persona implements PolicyPrincipal {

    private final PolicyPrincipal imagined;
    private final String tenantId;
    private final Set<String> authorities;
    private final Set<String> roles;

    Persona(PolicyPrincipal imagined, String tenantId, Set<String> authorities) {
      this.imagined = imagined;
      this.tenantId = tenantId;
      this.authorities = authorities;
      Stream<String> prefixed = authorities.stream().filter(name -> name.startsWith(prefix));
      this.roles = prefixed.map(Personas.this::plain).collect(Collectors.toSet());
    }

    @Override
    public @Nullable String id() {
      return imagined.id();
    }

    @Override
    public String tenantId() {
      return tenantId;
    }

    @Override
    public Set<String> roles() {
      return roles;
    }

    @Override
    public Set<String> authorities() {
      return authorities;
    }

    @Override
    public Set<String> policies() {
      return imagined.policies();
    }

    @Override
    public Map<String, ? extends @Nullable Object> attributes() {
      return imagined.attributes();
    }

    @Override
    public Map<String, Instant> factors() {
      return imagined.factors();
    }

    @Override
    public boolean fullyAuthenticated() {
      return imagined.fullyAuthenticated();
    }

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
