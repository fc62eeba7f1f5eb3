package dev.bylaw.spring;

import dev.bylaw.PolicyPrincipal;
import org.springframework.security.core.Authentication;

/**
 * Turns an {@link Authentication} into the caller that policies see. A bean of this type replaces
 * the default mapping, its handling of role prefixes and hierarchies included. To add to that
 * mapping, see {@link PrincipalCustomizer} and {@link PolicyAttributes}.
 */
@FunctionalInterface
public interface PrincipalMapper {

  /**
   * Maps a caller who has signed in. It runs for each decision; if it throws, the call is denied.
   */
  PolicyPrincipal map(Authentication authentication);
}
