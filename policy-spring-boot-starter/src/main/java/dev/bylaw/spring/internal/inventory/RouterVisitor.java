package dev.bylaw.spring.internal.inventory;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.core.io.Resource;
import org.springframework.http.HttpMethod;
import org.springframework.util.StringUtils;
import org.springframework.web.servlet.function.HandlerFunction;
import org.springframework.web.servlet.function.RequestPredicate;
import org.springframework.web.servlet.function.RequestPredicates;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.RouterFunctions;
import org.springframework.web.servlet.function.ServerRequest;

/**
 * Lists the routes of functional endpoints, such as an MCP server's. It runs their predicates as a
 * stack machine, in which each predicate leaves the alternatives that it accepts.
 */
final class RouterVisitor implements RouterFunctions.Visitor, RequestPredicates.Visitor {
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

  @Override
  public void startNested(RequestPredicate predicate) {
    stack.push(stack.element());
    predicate.accept(this);
    endAnd();
  }

  @Override
  public void endNested(RequestPredicate predicate) {
    stack.pop();
  }

  @Override
  public void route(RequestPredicate predicate, HandlerFunction<?> handler) {
    startNested(predicate);
    for (Match match : stack.pop()) {
      if (match.path().isEmpty()) {
        unlisted.accept("/**");
      } else {
        routes.accept(match.methods(), match.path());
      }
    }
  }

  @Override
  public void resources(Function<ServerRequest, Optional<Resource>> lookup) {
    anythingBelow();
  }

  @Override
  public void unknown(RouterFunction<?> router) {
    anythingBelow();
  }

  @Override
  public void unknown(RequestPredicate predicate) {
    stack.push(ANYTHING);
  }

  @Override
  public void method(Set<HttpMethod> methods) {
    stack.push(
        List.of(new Match(methods.stream().map(HttpMethod::name).collect(Collectors.toSet()), "")));
  }

  @Override
  public void path(String pattern) {
    stack.push(List.of(new Match(Set.of(), pattern)));
  }

  @Override
  @SuppressWarnings("removal")
  public void pathExtension(String extension) {
    stack.push(ANYTHING);
  }

  @Override
  public void header(String name, String value) {
    stack.push(ANYTHING);
  }

  @Override
  public void param(String name, String value) {
    stack.push(ANYTHING);
  }

  @Override
  public void version(String version) {
    stack.push(ANYTHING);
  }

  @Override
  public void endAnd() {
    List<Match> right = stack.pop();
    stack.push(stack.pop().stream().flatMap(left -> right.stream().map(left::and)).toList());
  }

  @Override
  public void endOr() {
    List<Match> right = stack.pop();
    stack.push(Stream.concat(stack.pop().stream(), right.stream()).toList());
  }

  @Override
  public void endNegate() {
    stack.pop();
    stack.push(ANYTHING);
  }

  @Override
  public void attributes(Map<String, Object> attributes) {}

  @Override
  public void startAnd() {}

  @Override
  public void and() {}

  @Override
  public void startOr() {}

  @Override
  public void or() {}

  @Override
  public void startNegate() {}

  private void anythingBelow() {
    stack.element().forEach(match -> unlisted.accept(match.folder() + "/**"));
  }
}
