package dev.bylaw.spring;

import dev.bylaw.PolicyPrincipal;
import org.springframework.security.core.Authentication;

/**
 * Adds to the caller that policies see, and keeps what the mapping has found. Every bean of this
 * type runs, in order, for each decision about a caller who has signed in.
 *
 * <pre>{@code
 * @Bean
 * PrincipalCustomizer teams(Teams teams) {
 *   return (authentication, more) -> more.roles(teams.rolesOf(authentication.getName()));
 * }
 * }</pre>
 */
@FunctionalInterface
public interface PrincipalCustomizer {

  /**
   * Adds roles, authorities, policies, attributes or factors. A tenant, or an attribute or factor
   * of the same name, replaces the mapped one. If it throws, the call is denied.
   */
  void customize(Authentication authentication, PolicyPrincipal.Builder more);
}
