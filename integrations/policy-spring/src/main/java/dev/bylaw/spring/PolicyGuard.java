package dev.bylaw.spring;

import dev.bylaw.Decision;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Asks the policies from code, for the current caller. */
public interface PolicyGuard {

  /**
   * Decides a named action, as {@link PolicyCheck} does.
   *
   * @param resource what conditions read as {@code resource.*}; of a list, a page or another
   *     wrapper, every element must be allowed
   * @throws PolicyDeniedException if the action is refused
   */
  Decision check(String action, @Nullable Object resource);

  /**
   * Decides a call of a tool, as {@link PolicyCheck} does. Its command, if it has one, is the
   * argument that {@code policy.tools.catalog} names.
   *
   * @throws PolicyDeniedException if the call is refused or awaits approval
   */
  Decision checkTool(String tool, Map<String, ? extends @Nullable Object> arguments);

  /**
   * Returns those of the actions that {@link #check} would let through now, in the order given: the
   * buttons to show. It takes no rate-limit permit and audits nothing.
   */
  Set<String> permitted(@Nullable Object resource, String... actions);

  /**
   * Returns the decision that let the running code through: that of the innermost guarded method or
   * tool on this thread, or else that of the HTTP request.
   */
  Optional<Decision> currentDecision();
}
