package dev.bylaw.internal.engine;

import dev.bylaw.PolicyPrincipal;
import dev.bylaw.internal.condition.SignInDemands;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A caller as they would be after another sign-in. */
record SignedInAgain(PolicyPrincipal caller, Changes changes) implements PolicyPrincipal {

  /** What that sign-in adds or renews. Null leaves a claim as it is. */
  record Changes(
      Map<String, Instant> factors,
      @Nullable String level,
      Set<String> methods,
      @Nullable Instant authTime) {
    static final Changes NONE = new Changes(Map.of(), null, Set.of(), null);

    Changes withFactor(String factor, @Nullable Instant passedAt) {
      Map<String, Instant> changed = new TreeMap<>(factors);
      changed.compute(factor, (name, earlier) -> passedAt);
      return new Changes(changed, level, methods, authTime);
    }

    Changes withLevel(@Nullable String other) {
      return new Changes(factors, other, methods, authTime);
    }

    Changes withMethods(Set<String> others) {
      return new Changes(factors, level, others, authTime);
    }

    Changes withAuthTime(@Nullable Instant other) {
      return new Changes(factors, level, methods, other);
    }
  }

  @Override
  public @Nullable String id() {
    return caller.id();
  }

  @Override
  public PolicyPrincipal unwrap() {
    return caller.unwrap();
  }

  @Override
  public String tenantId() {
    return caller.tenantId();
  }

  @Override
  public Set<String> roles() {
    return caller.roles();
  }

  @Override
  public boolean hasRole(String role) {
    return caller.hasRole(role);
  }

  @Override
  public Collection<String> rolesAmong(Set<String> roles) {
    return caller.rolesAmong(roles);
  }

  @Override
  public Set<String> policies() {
    return caller.policies();
  }

  @Override
  public boolean fullyAuthenticated() {
    return caller.fullyAuthenticated();
  }

  @Override
  public Set<String> authorities() {
    Set<String> authorities = new HashSet<>(caller.authorities());
    changes.factors.keySet().forEach(factor -> authorities.add(FACTOR_PREFIX + factor));
    return authorities;
  }

  @Override
  public boolean hasAuthority(String authority) {
    return caller.hasAuthority(authority)
        || (authority.startsWith(FACTOR_PREFIX)
            && changes.factors.containsKey(authority.substring(FACTOR_PREFIX.length())));
  }

  @Override
  public Map<String, Instant> factors() {
    Map<String, Instant> factors = new HashMap<>(caller.factors());
    factors.putAll(changes.factors);
    return factors;
  }

  @Override
  public Map<String, ? extends @Nullable Object> attributes() {
    Map<String, @Nullable Object> claims =
        new HashMap<String, @Nullable Object>(caller.attributes());
    if (changes.level != null) {
      claims.put(SignInDemands.LEVEL, changes.level);
    }
    if (!changes.methods.isEmpty()) {
      claims.put(SignInDemands.METHODS, List.copyOf(changes.methods));
    }
    if (changes.authTime != null) {
      claims.put(SignInDemands.AUTH_TIME, changes.authTime);
    }
    return claims;
  }
}
