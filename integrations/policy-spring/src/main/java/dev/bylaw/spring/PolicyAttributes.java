package dev.bylaw.spring;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gives an application's own user type, usually its {@code UserDetails}, what claims give a token:
 * {@code principal.attributes}, the tenant, and the policies that the user holds.
 */
@FunctionalInterface
public interface PolicyAttributes {

  /** The user's claims, such as {@code tenantId}. */
  Map<String, ? extends @Nullable Object> policyAttributes();
}
