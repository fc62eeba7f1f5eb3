package dev.bylaw.spring.inventory;

import dev.bylaw.analysis.Route;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Something that answers requests.
 *
 * @param actions the named actions that its handler method checks
 * @param handler that method, if it is a controller's
 */
public record Endpoint(Route route, Owner owner, List<String> actions, @Nullable Method handler) {
  private static final List<String> USUAL_METHODS =
      List.of("GET", "POST", "PUT", "PATCH", "DELETE");

  /** Who provides an endpoint. */
  public enum Owner {
    APPLICATION,
    ACTUATOR,
    /** Spring or this starter, or something whose own endpoints cannot be listed. */
    OTHER,
    /** The container's default servlet, which takes whatever is left. */
    CONTAINER
  }

  /** Whether this is one endpoint of the application or of Actuator. */
  public boolean isListed() {
    return owner == Owner.APPLICATION || owner == Owner.ACTUATOR;
  }

  /** Whether a statement's route surely covers this endpoint. */
  public boolean isCoveredBy(Route pattern) {
    return applied(pattern).covers(route.ignoringCase(false).withMethods(Set.copyOf(tried())));
  }

  /** Whether a statement's route may cover some request of this endpoint. */
  public boolean overlaps(Route pattern) {
    return applied(pattern).overlaps(route.ignoringCase(false));
  }

  /** Where routing ignores case, so does every pattern, and one spelling stands for all. */
  private Route applied(Route pattern) {
    return route.ignoresCase() ? pattern.ignoringCase(true) : pattern;
  }

  /** The methods that stand for this endpoint's. */
  Collection<String> tried() {
    return route.methods().isEmpty() ? USUAL_METHODS : route.methods();
  }
}
