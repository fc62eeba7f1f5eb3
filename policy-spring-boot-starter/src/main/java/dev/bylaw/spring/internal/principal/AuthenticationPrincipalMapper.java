package dev.bylaw.spring.internal.principal;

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

/** Maps an authentication by its authorities, and by the claims of its token or user. */
public final class AuthenticationPrincipalMapper implements PrincipalMapper {
  private static final boolean OAUTH2 =
      isPresent("org.springframework.security.oauth2.core.ClaimAccessor");
  private static final boolean RESOURCE_SERVER =
      isPresent("org.springframework.security.oauth2.server.resource.BearerTokenError");

  private final Settings settings;

  /**
   * How to read an authentication.
   *
   * @param policiesClaim the claim that lists the caller's policies; null to read none
   */
  public record Settings(
      String rolePrefix,
      @Nullable RoleHierarchy hierarchy,
      String tenantClaim,
      @Nullable String policiesClaim) {}

  /** Creates a mapper. */
  public AuthenticationPrincipalMapper(Settings settings) {
    this.settings = settings;
  }

  @Override
  public PolicyPrincipal map(Authentication authentication) {
    if (authentication.getPrincipal() instanceof PolicyPrincipal principal) {
      return principal;
    }
    return new AuthenticationView(authentication, claims(authentication), settings);
  }

  private static Map<String, ? extends @Nullable Object> claims(Authentication authentication) {
    Object user = authentication.getPrincipal();
    if (user instanceof PolicyAttributes attributes) {
      return attributes.policyAttributes();
    }
    Map<String, Object> claims = RESOURCE_SERVER ? BearerTokens.claims(authentication) : null;
    if (claims == null && OAUTH2) {
      claims = OAuth2Users.claims(user);
    }
    return claims != null ? claims : Map.of();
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
    static @Nullable Map<String, Object> claims(@Nullable Object user) {
      if (user instanceof OAuth2AuthenticatedPrincipal principal) {
        return principal.getAttributes();
      }
      return user instanceof ClaimAccessor token ? token.getClaims() : null;
    }
  }
}
