package dev.bylaw.spring.inventory;

import dev.bylaw.model.ActionPattern;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * The requests that an endpoint serves, or that a statement covers.
 *
 * @param methods empty for any
 */
public record Route(Set<String> methods, PathShape path) {
  private static final List<String> USUAL_METHODS =
      List.of("GET", "POST", "PUT", "PATCH", "DELETE");

  static Route anyMethod(String path) {
    return new Route(Set.of(), new PathShape(path, false));
  }

  /** The requests that an action may cover: all of them, unless it has a path. */
  public static Route of(ActionPattern action) {
    return action.kind() == ActionPattern.Kind.HTTP
        ? new Route(action.methods(), new PathShape(action.pattern(), action.ignoresCase()))
        : anyMethod("/**");
  }

  /** Whether some request may belong to both. */
  public boolean overlaps(Route other) {
    return path.overlaps(other.path)
        && (methods.isEmpty()
            || other.methods.isEmpty()
            || !Collections.disjoint(methods, other.methods));
  }

  /** Whether every request of the other surely belongs to this one. */
  public boolean covers(Route other) {
    return path.covers(other.path) && (methods.isEmpty() || methods.containsAll(other.tried()));
  }

  /** Like {@link #covers}, and also true of a route that is written alike. */
  boolean includes(Route other) {
    return covers(other) || toString().equals(other.toString());
  }

  /** The same methods at another path. */
  Route at(String otherPath) {
    return new Route(methods, new PathShape(otherPath, path.ignoresCase()));
  }

  /** The methods that stand for this route's. */
  List<String> tried() {
    return methods.isEmpty() ? USUAL_METHODS : List.copyOf(methods);
  }

  /** The methods in alphabetical order, or {@code ANY}. */
  public String methodsLabel() {
    return methods.isEmpty() ? "ANY" : String.join(",", new TreeSet<>(methods));
  }

  @Override
  public String toString() {
    return methods.isEmpty() ? path.toString() : methodsLabel() + " " + path;
  }
}
