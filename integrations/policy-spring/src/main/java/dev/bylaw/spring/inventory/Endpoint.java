package dev.bylaw.spring.inventory;

import org.jspecify.annotations.Nullable;

/**
 * Something that answers requests.
 *
 * @param action the named action that its handler method checks, if any
 */
public record Endpoint(Route route, Owner owner, @Nullable String action) {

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
  boolean isListed() {
    return owner == Owner.APPLICATION || owner == Owner.ACTUATOR;
  }

  /** Stands for whatever may answer under a path. */
  static Endpoint other(String path) {
    return new Endpoint(Route.anyMethod(path), Owner.OTHER, null);
  }
}
