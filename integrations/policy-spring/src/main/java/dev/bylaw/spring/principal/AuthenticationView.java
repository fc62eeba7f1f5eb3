package dev.bylaw.spring.principal;

import dev.bylaw.PolicyPrincipal;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.security.access.hierarchicalroles.RoleHierarchy;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.GrantedAuthority;
import org.springframework.util.StringUtils;

/** An authentication as a principal. Testing a role or an authority copies nothing. */
final class AuthenticationView implements PolicyPrincipal {
  private final String id;
  private final String tenantId;
  private final Set<String> policies;
  private final Collection<? extends GrantedAuthority> granted;
  private final Map<String, ? extends @Nullable Object> claims;
  private final AuthenticationPrincipalMapper mapper;
  private volatile @Nullable Collection<? extends GrantedAuthority> implied;

  AuthenticationView(
      Authentication authentication,
      Map<String, ? extends @Nullable Object> claims,
      AuthenticationPrincipalMapper mapper) {
    String name = authentication.getName();
    if (!StringUtils.hasLength(name)) {
      throw new IllegalArgumentException("the Authentication has no name");
    }
    this.id = name;
    this.tenantId = new Claim(mapper.tenantClaim()).tenantIn(claims);
    String policiesClaim = mapper.policiesClaim();
    this.policies = policiesClaim != null ? new Claim(policiesClaim).idsIn(claims) : Set.of();
    this.granted = authentication.getAuthorities();
    this.claims = claims;
    this.mapper = mapper;
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public String tenantId() {
    return tenantId;
  }

  @Override
  public Set<String> roles() {
    String prefix = mapper.rolePrefix();
    return names()
        .filter(name -> name.startsWith(prefix))
        .map(name -> name.substring(prefix.length()))
        .collect(Collectors.toUnmodifiableSet());
  }

  /** A role may also be spelt with its prefix, as it may in Spring Security's expressions. */
  @Override
  public boolean hasRole(String role) {
    String prefix = mapper.rolePrefix();
    return has(prefix, role) || (role.startsWith(prefix) && has("", role));
  }

  @Override
  public Set<String> authorities() {
    return names().collect(Collectors.toUnmodifiableSet());
  }

  @Override
  public boolean hasAuthority(String authority) {
    return has("", authority);
  }

  @Override
  public Set<String> policies() {
    return policies;
  }

  @Override
  public Map<String, ? extends @Nullable Object> attributes() {
    return claims;
  }

  /** Leaves out the claims, which may hold personal data. */
  @Override
  public String toString() {
    return id + " of " + tenantId + " with roles " + roles();
  }

  private boolean has(String prefix, String rest) {
    // Given this length, finding the rest means ending with it, and indexOf is the faster of the
    // two.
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

  private Stream<String> names() {
    return reachable().stream().flatMap(authority -> Stream.ofNullable(authority.getAuthority()));
  }

  private Collection<? extends GrantedAuthority> reachable() {
    RoleHierarchy hierarchy = mapper.hierarchy();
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
