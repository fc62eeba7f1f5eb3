package dev.bylaw.spring;

import dev.bylaw.PolicyPrincipal;
import org.jspecify.annotations.Nullable;

/**
 * A bean that names the agent and channel of tool calls, where neither {@link PolicyCheck} nor a
 * {@link PolicyScope} does. They select tool policies, so take them from what the server has
 * verified, such as a token's client id, and never from a request header.
 */
@FunctionalInterface
public interface CallOriginResolver {

  /** Tells where the current thread's call comes from. */
  CallOrigin resolve(PolicyPrincipal principal);

  /**
   * Where a call comes from.
   *
   * @param agent null for {@code default}
   * @param channel null for {@code http}, {@code mcp} or {@code internal}, by how the call arrived
   */
  record CallOrigin(@Nullable String agent, @Nullable String channel) {}
}
