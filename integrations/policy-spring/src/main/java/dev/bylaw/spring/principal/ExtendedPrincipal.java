package dev.bylaw.spring.principal;

import dev.bylaw.PolicyPrincipal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.GrantedAuthority;
import org.springframework.security.core.authority.AuthorityUtils;

/** A mapped principal, with what the mapping did not tell. Only the additions are authorities. */
final class ExtendedPrincipal extends AuthorityView {

  private final PolicyPrincipal mapped;
  private final PolicyPrincipal more;
  private final boolean fullyAuthenticated;

  /**
   * Creates a principal that also has some steps of a sign-in, and all that {@code more} has. That
   * is anonymous if the application adds nothing.
   */
  ExtendedPrincipal(
      PolicyPrincipal mapped,
      List<GrantedAuthority> steps,
      PolicyPrincipal more,
      Roles roles,
      boolean fullyAuthenticated) {
    super(roles, roles.add(with(steps, more.authorities()), more.roles()));
    this.mapped = mapped;
    this.more = more;
    this.fullyAuthenticated = fullyAuthenticated;
  }

  private static List<GrantedAuthority> with(List<GrantedAuthority> steps, Set<String> names) {
    List<GrantedAuthority> all = new ArrayList<>(steps);
    all.addAll(AuthorityUtils.createAuthorityList(names));
    return all;
  }

  @Override
  public @Nullable String id() {
    return mapped.id();
  }

  @Override
  public boolean authenticated() {
    return mapped.authenticated();
  }

  @Override
  public boolean fullyAuthenticated() {
    return fullyAuthenticated;
  }

  @Override
  public PolicyPrincipal unwrap() {
    return more.authenticated() ? this : mapped.unwrap();
  }

  @Override
  public String tenantId() {
    return more.tenantId().equals(DEFAULT_TENANT) ? mapped.tenantId() : more.tenantId();
  }

  @Override
  public Set<String> roles() {
    return union(mapped.roles(), super.roles());
  }

  @Override
  public boolean hasRole(String role) {
    return mapped.hasRole(role) || super.hasRole(role);
  }

  @Override
  public Collection<String> rolesAmong(Set<String> roles) {
    return union(mapped.rolesAmong(roles), super.rolesAmong(roles));
  }

  @Override
  public Set<String> authorities() {
    return union(mapped.authorities(), super.authorities());
  }

  @Override
  public boolean hasAuthority(String authority) {
    return mapped.hasAuthority(authority) || super.hasAuthority(authority);
  }

  @Override
  public Collection<String> authoritiesAmong(Set<String> authorities) {
    return union(mapped.authoritiesAmong(authorities), super.authoritiesAmong(authorities));
  }

  @Override
  public Set<String> policies() {
    return more.policies().isEmpty()
        ? mapped.policies()
        : union(mapped.policies(), more.policies());
  }

  @Override
  public Map<String, ? extends @Nullable Object> attributes() {
    if (more.attributes().isEmpty()) {
      return mapped.attributes();
    }
    Map<String, @Nullable Object> all = new LinkedHashMap<>(mapped.attributes());
    all.putAll(more.attributes());
    return all;
  }

  @Override
  public Map<String, Instant> factors() {
    Map<String, Instant> all = new HashMap<>(super.factors());
    all.putAll(mapped.factors());
    all.putAll(more.factors());
    return all;
  }

  private static Set<String> union(Collection<String> some, Collection<String> others) {
    Set<String> all = new HashSet<>(some);
    all.addAll(others);
    return all;
  }
}
