package dev.bylaw.analysis;

import dev.bylaw.internal.path.CanonicalPath;
import dev.bylaw.internal.path.PathOptions;
import dev.bylaw.internal.path.PathShape;
import dev.bylaw.internal.support.Work;
import dev.bylaw.model.ActionPattern;
import dev.bylaw.model.PolicySet;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * A set of requests, by method and path pattern: those that an endpoint serves, or that a statement
 * covers. Where a comparison is unclear, as between two regexes or past a budget of work, the
 * routes overlap and neither covers the other.
 */
public final class Route {
  private final Set<String> methods;
  private final PathShape path;

  private Route(Set<String> methods, PathShape path) {
    this.methods = Set.copyOf(methods);
    this.path = path;
  }

  /** Returns the requests of any method to a pattern of a statement, a controller or a servlet. */
  public static Route of(String pattern) {
    String absolute = pattern.startsWith("/") ? pattern : "/" + pattern;
    return new Route(Set.of(), new PathShape(absolute, PathOptions.DEFAULT));
  }

  /** Returns the requests that an action may cover: all of them, unless it has a path. */
  public static Route of(ActionPattern action) {
    return action.kind() == ActionPattern.Kind.HTTP
        ? of(action.pattern()).withMethods(action.methods()).ignoringCase(action.ignoresCase())
        : of("/**");
  }

  /** Returns the route of each path that a statement names, as an action or an exception. */
  public static List<Route> allOf(PolicySet policies) {
    return policies.policies().stream()
        .flatMap(policy -> policy.statements().stream())
        .flatMap(each -> Stream.concat(each.actions().stream(), each.except().stream()))
        .filter(action -> action.kind() == ActionPattern.Kind.HTTP)
        .distinct()
        .map(Route::of)
        .toList();
  }

  /** Returns the requests to the one path of these decoded segments. */
  public static Route literal(List<String> segments) {
    return new Route(Set.of(), PathShape.literal(segments));
  }

  /** Returns the same paths with these methods; empty for any. */
  public Route withMethods(Set<String> methods) {
    return new Route(methods, path);
  }

  /** Returns the same route in any letter case, or only as it is written. */
  public Route ignoringCase(boolean ignore) {
    return ignore == ignoresCase() ? this : new Route(methods, path.ignoringCase(ignore));
  }

  /** Returns the methods; empty for any. */
  public Set<String> methods() {
    return methods;
  }

  /** Returns the methods in alphabetical order, or {@code ANY}. */
  public String methodsLabel() {
    return methods.isEmpty() ? "ANY" : String.join(",", new TreeSet<>(methods));
  }

  /** Returns the path pattern. */
  public String path() {
    return path.text();
  }

  /** Whether the pattern ignores letter case. */
  public boolean ignoresCase() {
    return path.ignoresCase();
  }

  /** Whether every request of the other surely belongs to this route. */
  public boolean covers(Route other) {
    return (methods.isEmpty() || (!other.methods.isEmpty() && methods.containsAll(other.methods)))
        && path.covers(other.path, new Work());
  }

  /** Whether some request may belong to both. */
  public boolean overlaps(Route other) {
    boolean anyMethod = methods.isEmpty() || other.methods.isEmpty();
    return (anyMethod || !Collections.disjoint(methods, other.methods))
        && path.overlaps(other.path, new Work());
  }

  /** Returns a path of this route, as sent, and if one can be found, of the other too. */
  public String example(Route other) {
    return CanonicalPath.sent(path.example(other.path, new Work()));
  }

  /** Returns the pattern of one segment, counted from 0; {@code /*} where none is written. */
  public Route segment(int index) {
    return new Route(methods, path.segment(index));
  }

  /** Returns the segments before the first wildcard. */
  public List<String> literalStart() {
    return path.literalStart();
  }

  @Override
  public String toString() {
    return methods.isEmpty() ? path() : methodsLabel() + " " + path();
  }
}
