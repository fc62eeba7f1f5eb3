package dev.bylaw.spring.internal.inventory;

import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.springframework.core.io.Resource;
import org.springframework.web.servlet.function.HandlerFunction;
import org.springframework.web.servlet.function.RequestPredicate;
import org.springframework.web.servlet.function.RequestPredicates;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.RouterFunctions;
import org.springframework.web.servlet.function.ServerRequest;

/** Fits the visitor to Spring MVC's functional endpoints. */
@SuppressWarnings("removal") // Of pathExtension.
final class MvcRouterVisitor extends RouterVisitor
    implements RouterFunctions.Visitor, RequestPredicates.Visitor {

  MvcRouterVisitor(BiConsumer<Set<String>, String> routes, Consumer<String> unlisted) {
    super(routes, unlisted);
  }

  @Override
  public void startNested(RequestPredicate predicate) {
    enter(() -> predicate.accept(this));
  }

  @Override
  public void endNested(RequestPredicate predicate) {
    leave();
  }

  @Override
  public void route(RequestPredicate predicate, HandlerFunction<?> handler) {
    addRoute(() -> predicate.accept(this));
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
    anything();
  }
}
