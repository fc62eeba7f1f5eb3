package dev.bylaw.spring.principal;

import dev.bylaw.PolicyPrincipal;
import dev.bylaw.spring.PolicyAttributes;
import dev.bylaw.spring.PrincipalMapper;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.security.access.hierarchicalroles.RoleHierarchy;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.GrantedAuthority;
import org.springframework.security.oauth2.core.ClaimAccessor;
import org.springframework.security.oauth2.core.OAuth2AuthenticatedPrincipal;
import org.springframework.security.oauth2.server.resource.authentication.AbstractOAuth2TokenAuthenticationToken;
import org.springframework.util.Assert;
import org.springframework.util.ClassUtils;

/**
 * Maps an authentication by its authorities, and by the claims of its token or user.
 *
 * @param policiesClaim the claim that lists the caller's policies; null to read none
 */
public record AuthenticationPrincipalMapper(
    String rolePrefix,
    @Nullable RoleHierarchy hierarchy,
    String tenantClaim,
    @Nullable String policiesClaim)
    implements PrincipalMapper {
  private static final boolean OAUTH2 =
      isPresent("org.springframework.security.oauth2.core.ClaimAccessor");
  private static final boolean RESOURCE_SERVER =
      isPresent("org.springframework.security.oauth2.server.resource.BearerTokenError");

  /**
   * Whether a type of user is more than a name. Testing for an interface that is not there searches
   * all that are, which took longer than the rest of the mapping.
   */
  private static final ClassValue<Boolean> TELLS_MORE =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return PolicyPrincipal.class.isAssignableFrom(type)
              || PolicyAttributes.class.isAssignableFrom(type)
              || (OAUTH2 && OAuth2Users.hasClaims(type));
        }
      };

  @Override
  public PolicyPrincipal map(Authentication authentication) {
    Object user = authentication.getPrincipal();
    Map<String, ? extends @Nullable Object> claims =
        RESOURCE_SERVER ? BearerTokens.claims(authentication) : null;
    if (user != null && TELLS_MORE.get(user.getClass())) {
      if (user instanceof PolicyPrincipal principal) {
        return principal;
      }
      if (user instanceof PolicyAttributes attributes) {
        claims = attributes.policyAttributes();
      } else if (claims == null) {
        claims = OAuth2Users.claims(user);
      }
    }
    return new View(authentication, claims != null ? claims : Map.of());
  }

  private static boolean isPresent(String className) {
    return ClassUtils.isPresent(className, AuthenticationPrincipalMapper.class.getClassLoader());
  }

  /** Loaded only with Spring Security's resource server. */
  private static final class BearerTokens {
    static @Nullable Map<String, Object> claims(Authentication authentication) {
      return authentication instanceof AbstractOAuth2TokenAuthenticationToken<?> token
          ? token.getTokenAttributes()
          : null;
    }
  }

  /** Loaded only with Spring Security's OAuth 2 support. */
  private static final class OAuth2Users {
    static boolean hasClaims(Class<?> type) {
      return OAuth2AuthenticatedPrincipal.class.isAssignableFrom(type)
          || ClaimAccessor.class.isAssignableFrom(type);
    }

    static Map<String, Object> claims(Object user) {
      return user instanceof OAuth2AuthenticatedPrincipal principal
          ? principal.getAttributes()
          : ((ClaimAccessor) user).getClaims();
    }
  }

  /** An authentication as a principal. Testing a role or an authority copies nothing. */
  private final class View implements PolicyPrincipal {
    private final String id;
    private final String tenantId;
    private final Set<String> policies;
    private final Collection<? extends GrantedAuthority> granted;
    private final Map<String, ? extends @Nullable Object> claims;

    private volatile @Nullable Collection<? extends GrantedAuthority> implied;

    View(Authentication authentication, Map<String, ? extends @Nullable Object> claims) {
      String name = authentication.getName();
      Assert.hasLength(name, "the Authentication has no name");
      this.id = name;
      this.tenantId = new Claim(tenantClaim).tenantIn(claims);

      this.policies = policiesClaim != null ? new Claim(policiesClaim).idsIn(claims) : Set.of();
      this.granted = authentication.getAuthorities();
      this.claims = claims;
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
      return namesAfter(rolePrefix);
    }

    /** A role may also be spelt with its prefix, as it may in Spring Security's expressions. */
    @Override
    public boolean hasRole(String role) {
      return has(rolePrefix, role) || (role.startsWith(rolePrefix) && has("", role));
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
}
