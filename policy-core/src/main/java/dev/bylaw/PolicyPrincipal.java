package dev.bylaw;

import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The caller, as policies see it. The engine asks only for what a policy reads, so this may be a
 * lazy view; {@link #builder} makes one from plain values.
 */
public interface PolicyPrincipal {

  /** The tenant of a principal that has none. */
  String DEFAULT_TENANT = "(0)";

  /** The platform's own tenant. A policy of this tenant applies to every tenant. */
  String PLATFORM_TENANT = "(platform)";

  /**
   * How Spring Security's authorities for the steps of a sign-in start, as in {@code FACTOR_OTT}.
   */
  String FACTOR_PREFIX = "FACTOR_";

  /** The caller's id; null if and only if the caller is anonymous. */
  @Nullable String id();

  /** The caller's tenant, or {@link #DEFAULT_TENANT}. */
  String tenantId();

  /** Role names, without any prefix. */
  Set<String> roles();

  /** Authorities, as granted. */
  Set<String> authorities();

  /** Ids of the {@code system} and {@code custom} policies that the caller holds. */
  Set<String> policies();

  /** What conditions read as {@code principal.attributes.*}. */
  Map<String, ? extends @Nullable Object> attributes();

  /** Whether the caller has signed in. */
  default boolean authenticated() {
    return id() != null;
  }

  /** Whether the caller has the role. A view may answer without building {@link #roles}. */
  default boolean hasRole(String role) {
    return roles().contains(role);
  }

  /** Whether the caller has the authority. */
  default boolean hasAuthority(String authority) {
    return authorities().contains(authority);
  }

  /**
   * Those of the roles for which {@link #hasRole} holds, in any order. The index asks this about
   * all the roles that policies name, so answer from the caller's side if that is the smaller one.
   */
  default Collection<String> rolesAmong(Set<String> roles) {
    return roles.stream().filter(this::hasRole).toList();
  }

  /** The same for {@link #hasAuthority}. */
  default Collection<String> authoritiesAmong(Set<String> authorities) {
    return authorities.stream().filter(this::hasAuthority).toList();
  }

  /** Whether the caller has signed in, and not just been remembered by a cookie. */
  default boolean fullyAuthenticated() {
    return authenticated();
  }

  /**
   * When the caller passed each step of the sign-in, by its name without {@link #FACTOR_PREFIX}.
   * Conditions read it as {@code principal.factors.*}.
   */
  default Map<String, Instant> factors() {
    return Map.of();
  }

  /** The application's own principal, if this one only adds how the caller signed in. */
  default PolicyPrincipal unwrap() {
    return this;
  }

  /** Returns the caller who has not signed in. */
  static PolicyPrincipal anonymous() {
    return PlainPrincipal.ANONYMOUS;
  }

  /** Starts a principal; a null id makes it anonymous. */
  static Builder builder(@Nullable String id) {
    return new Builder(id);
  }

  /** Collects the values of a principal. */
  final class Builder {
    private final @Nullable String id;
    private final Set<String> roles = new HashSet<>();
    private final Set<String> authorities = new HashSet<>();
    private final Set<String> policies = new HashSet<>();
    private final Map<String, @Nullable Object> attributes = new LinkedHashMap<>();
    private final Map<String, Instant> factors = new HashMap<>();
    private String tenantId = DEFAULT_TENANT;
    private boolean fullyAuthenticated = true;

    private Builder(@Nullable String id) {
      this.id = id;
    }

    /** Sets the tenant; null or empty means none. */
    public Builder tenantId(@Nullable String tenantId) {
      this.tenantId = tenantId == null || tenantId.isEmpty() ? DEFAULT_TENANT : tenantId;
      return this;
    }

    /** Adds roles. */
    public Builder roles(String... roles) {
      return roles(List.of(roles));
    }

    /** Adds roles. */
    public Builder roles(Collection<String> roles) {
      this.roles.addAll(roles);
      return this;
    }

    /** Adds authorities. */
    public Builder authorities(Collection<String> authorities) {
      this.authorities.addAll(authorities);
      return this;
    }

    /** Adds the ids of policies that the caller holds. */
    public Builder policies(Collection<String> policies) {
      this.policies.addAll(policies);
      return this;
    }

    /** Adds attributes. */
    public Builder attributes(Map<String, ? extends @Nullable Object> attributes) {
      this.attributes.putAll(attributes);
      return this;
    }

    /** Adds a step of the sign-in, such as {@code OTT}, and its authority. */
    public Builder factor(String name, Instant passedAt) {
      factors.put(name, passedAt);
      authorities.add(FACTOR_PREFIX + name);
      return this;
    }

    /** Says whether the caller has signed in, as is the default, or was only remembered. */
    public Builder fullyAuthenticated(boolean fullyAuthenticated) {
      this.fullyAuthenticated = fullyAuthenticated;
      return this;
    }

    /** Returns an immutable principal. */
    public PolicyPrincipal build() {
      return new PlainPrincipal(
          id,
          tenantId,
          Set.copyOf(roles),
          Set.copyOf(authorities),
          Set.copyOf(policies),
          Collections.unmodifiableMap(new LinkedHashMap<>(attributes)),
          Map.copyOf(factors),
          id != null && fullyAuthenticated);
    }
  }
}
