package dev.bylaw.spring.principal;

import dev.bylaw.PolicyPrincipal;
import dev.bylaw.spring.PolicyAttributes;
import dev.bylaw.spring.PrincipalMapper;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.security.authentication.RememberMeAuthenticationToken;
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
 * @param rolesClaims the claims that list roles beside those among the authorities
 */
public record AuthenticationPrincipalMapper(
    Roles roles, String tenantClaim, @Nullable String policiesClaim, List<String> rolesClaims)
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

  private Collection<? extends GrantedAuthority> granted(
      Authentication authentication, Map<String, ? extends @Nullable Object> claims) {
    if (rolesClaims.isEmpty()) {
      return authentication.getAuthorities();
    }
    List<String> claimed = new ArrayList<>();
    rolesClaims.forEach(claim -> claimed.addAll(Claim.rolesIn(claims, claim)));
    return roles.add(authentication.getAuthorities(), claimed);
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

  /** An authentication as a principal. */
  final class View extends AuthorityView {

    private final Authentication authentication;
    private final String id;
    private final String tenantId;
    private final Set<String> policies;
    private final Map<String, ? extends @Nullable Object> claims;

    private View(Authentication authentication, Map<String, ? extends @Nullable Object> claims) {
      super(roles, granted(authentication, claims));
      String name = authentication.getName();
      Assert.hasLength(name, "the Authentication has no name");
      this.authentication = authentication;
      this.id = name;
      this.tenantId = new Claim(tenantClaim).tenantIn(claims);
      this.policies = policiesClaim != null ? new Claim(policiesClaim).idsIn(claims) : Set.of();
      this.claims = claims;
    }

    @SuppressWarnings("ReferenceEquality") // An equal one may have factors of other times.
    boolean isOf(Authentication other) {
      return authentication == other;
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
    public Set<String> policies() {
      return policies;
    }

    @Override
    public Map<String, ? extends @Nullable Object> attributes() {
      return claims;
    }

    @Override
    public boolean fullyAuthenticated() {
      return !(authentication instanceof RememberMeAuthenticationToken);
    }
  }
}
