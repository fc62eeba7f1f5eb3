package dev.bylaw.spring.internal.inventory;

import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.springframework.core.io.Resource;
import org.springframework.web.reactive.function.server.HandlerFunction;
import org.springframework.web.reactive.function.server.RequestPredicate;
import org.springframework.web.reactive.function.server.RequestPredicates;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerRequest;
import reactor.core.publisher.Mono;

/** Fits the visitor to WebFlux's functional endpoints. */
@SuppressWarnings("removal") // Of pathExtension.
final class WebFluxRouterVisitor extends RouterVisitor
    implements RouterFunctions.Visitor, RequestPredicates.Visitor {

  WebFluxRouterVisitor(BiConsumer<Set<String>, String> routes, Consumer<String> unlisted) {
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
  public void resources(Function<ServerRequest, Mono<Resource>> lookup) {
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

  @Override
  public void queryParam(String name, String value) {
    anything();
  }
}
