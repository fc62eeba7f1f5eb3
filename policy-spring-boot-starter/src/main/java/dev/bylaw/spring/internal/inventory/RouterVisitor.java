package dev.bylaw.spring.internal.inventory;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.http.HttpMethod;
import org.springframework.util.StringUtils;

/**
 * Lists the routes of functional endpoints, such as an MCP server's. It runs their predicates as a
 * stack machine, in which each predicate leaves the alternatives that it accepts. Its public
 * methods are those that the visitors of both web stacks declare alike.
 */
abstract class RouterVisitor {
  private static final List<Match> ANYTHING = List.of(new Match(Set.of(), ""));

  private final BiConsumer<Set<String>, String> routes;
  private final Consumer<String> unlisted;
  private final Deque<List<Match>> stack = new ArrayDeque<>(List.of(ANYTHING));

  /** Empty methods and an empty path each stand for any. */
  private record Match(Set<String> methods, String path) {
    Match and(Match inner) {
      return new Match(
          inner.methods.isEmpty() ? methods : inner.methods,
          inner.path.isEmpty() ? path : folder() + inner.path);
    }

    String folder() {
      return StringUtils.trimTrailingCharacter(path, '/');
    }
  }

  /** Tells {@code routes} of methods and paths, and {@code unlisted} of what cannot be listed. */
  RouterVisitor(BiConsumer<Set<String>, String> routes, Consumer<String> unlisted) {
    this.routes = routes;
    this.unlisted = unlisted;
  }

  void enter(Runnable visitPredicate) {
    stack.push(stack.element());
    visitPredicate.run();
    endAnd();
  }

  void leave() {
    stack.pop();
  }

  void addRoute(Runnable visitPredicate) {
    enter(visitPredicate);
    for (Match match : stack.pop()) {
      if (match.path().isEmpty()) {
        unlisted.accept("/**");
      } else {
        routes.accept(match.methods(), match.path());
      }
    }
  }

  void anything() {
    stack.push(ANYTHING);
  }

  public void method(Set<HttpMethod> methods) {
    stack.push(
        List.of(new Match(methods.stream().map(HttpMethod::name).collect(Collectors.toSet()), "")));
  }

  public void path(String pattern) {
    stack.push(List.of(new Match(Set.of(), pattern)));
  }

  public void pathExtension(String extension) {
    anything();
  }

  public void header(String name, String value) {
    anything();
  }

  public void param(String name, String value) {
    anything();
  }

  public void version(String version) {
    anything();
  }

  public void endAnd() {
    List<Match> right = stack.pop();
    stack.push(stack.pop().stream().flatMap(left -> right.stream().map(left::and)).toList());
  }

  public void endOr() {
    List<Match> right = stack.pop();
    stack.push(Stream.concat(stack.pop().stream(), right.stream()).toList());
  }

  public void endNegate() {
    stack.pop();
    anything();
  }

  public void attributes(Map<String, Object> attributes) {}

  public void startAnd() {}

  public void and() {}

  public void startOr() {}

  public void or() {}

  public void startNegate() {}

  void anythingBelow() {
    stack.element().forEach(match -> unlisted.accept(match.folder() + "/**"));
  }
}
