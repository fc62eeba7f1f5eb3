package dev.bylaw.spring;

import dev.bylaw.Action;
import dev.bylaw.Decision;
import dev.bylaw.Outcome;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;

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
   * Like {@link #check}, and a caller whom nothing allows the action is answered with 404, as with
   * {@link PolicyCheck#notFound}. This default hides every denial that offers no other sign-in.
   */
  default Decision checkOrNotFound(String action, @Nullable Object resource) {
    try {
      return check(action, resource);
    } catch (PolicyDeniedException e) {
      if (e.getDecision().outcome() != Outcome.DENY || e.isNotFound() || e.getStepUp() != null) {
        throw e;
      }
      Decision hidden = e.getDecision().withReply(null, HttpStatus.NOT_FOUND.value());
      throw new PolicyDeniedException("Not found", hidden, new Action(action, resource), null);
    }
  }

  /**
   * Returns a new list of the items that {@link #check} would let through, in their order. However
   * many there are, it takes one permit and is audited once. This default checks each by itself.
   *
   * @throws PolicyDeniedException if the caller is unknown, or past a rate limit
   */
  default <T extends @Nullable Object> List<T> filter(
      String action, Collection<? extends T> items) {
    List<T> kept = new ArrayList<>();
    for (T item : items) {
      try {
        check(action, item);
        kept.add(item);
      } catch (PolicyDeniedException e) {
        if (e.getDecision().outcome() != Outcome.DENY) {
          throw e;
        }
      }
    }
    return kept;
  }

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
   * Returns those of the entries that the caller can reach, in the order given: the menu to show. A
   * route, such as {@code /admin} or {@code POST /docs}, is reached if that request would be let
   * through. A named action is reached if it is allowed on some resource. It takes no rate-limit
   * permit and audits nothing. This default offers only the actions that need no resource.
   */
  default Set<String> reachable(String... actionsAndRoutes) {
    return permitted(
        null, Stream.of(actionsAndRoutes).filter(it -> !it.contains("/")).toArray(String[]::new));
  }

  /**
   * Returns the decision that let the running code through: that of the innermost guarded method or
   * tool on this thread, or else that of the HTTP request.
   */
  Optional<Decision> currentDecision();
}
