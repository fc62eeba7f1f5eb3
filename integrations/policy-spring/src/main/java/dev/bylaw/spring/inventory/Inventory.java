package dev.bylaw.spring.inventory;

import dev.bylaw.spring.method.GuardedMethod;
import java.util.List;
import java.util.NavigableSet;

/** What the application offers at one moment. It does not depend on the policies. */
public record Inventory(Endpoints endpoints, List<GuardedMethod> methods, Tools tools) {

  /**
   * The tools that the application's beans declare.
   *
   * @param complete false if a provider has more, which only a call to another server would list
   */
  public record Tools(NavigableSet<String> names, boolean complete) {}
}
