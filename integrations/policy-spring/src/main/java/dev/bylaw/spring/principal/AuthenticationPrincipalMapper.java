package dev.bylaw.spring.principal;

import dev.bylaw.PolicyPrincipal;
import dev.bylaw.spring.PolicyAttributes;
import dev.bylaw.spring.PrincipalMapper;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.security.access.hierarchicalroles.RoleHierarchy;
import org.springframework.security.core.Authentication;
import org.springframework.security.oauth2.core.ClaimAccessor;
import org.springframework.security.oauth2.core.OAuth2AuthenticatedPrincipal;
import org.springframework.security.oauth2.server.resource.authentication.AbstractOAuth2TokenAuthenticationToken;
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
    return new AuthenticationView(authentication, claims != null ? claims : Map.of(), this);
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
}
