package dev.bylaw.spring.gateway;

import dev.bylaw.Decision;
import dev.bylaw.analysis.Route;
import dev.bylaw.spring.PolicyAuthorizationManager;
import dev.bylaw.spring.enforce.Enforcement;
import dev.bylaw.spring.http.Gateway;
import dev.bylaw.spring.reactive.OffLoop;
import dev.bylaw.spring.reactive.Subscribers;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.cloud.gateway.filter.GlobalFilter;
import org.springframework.cloud.gateway.handler.predicate.PathRoutePredicateFactory;
import org.springframework.cloud.gateway.route.RouteLocator;
import org.springframework.cloud.gateway.support.ServerWebExchangeUtils;
import org.springframework.core.Ordered;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** What the gateway on WebFlux needs beside the guard of requests. */
public final class WebFluxGateway implements Gateway, GlobalFilter, Ordered {

  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private final Enforcement enforcement;
  private final BeanFactory beans;

  /** Creates an instance that finds the routes among the beans. */
  public WebFluxGateway(Enforcement enforcement, BeanFactory beans) {
    this.enforcement = enforcement;
    this.beans = beans;
  }

  /** Only a route's paths can be read, so it is listed for every method. */
  @Override
  public List<Route> routes() {
    Flux<String> paths =
        beans
            .getBean(RouteLocator.class)
            .getRoutes()
            .flatMapIterable(route -> {
              List<String> patterns = new ArrayList<>();
              route
                  .getPredicate()
                  .accept(part -> {
                    if (part.getConfig() instanceof PathRoutePredicateFactory.Config path) {
                      patterns.addAll(path.getPatterns());
                    }
                  });
              return patterns.isEmpty() ? List.of("/**") : patterns;
            });
    return paths.take(PATIENCE).distinct().map(Route::of).toStream().toList();
  }

  @Override
  public Mono<Void> filter(ServerWebExchange exchange, GatewayFilterChain chain) {
    URI target = exchange.getAttribute(ServerWebExchangeUtils.GATEWAY_REQUEST_URL_ATTR);
    String fault = target != null ? faultOf(exchange, target.getRawPath()) : null;
    if (fault == null) {
      return chain.filter(exchange);
    }
    return Subscribers.caller(enforcement.callers().snapshot())
        .flatMap(caller -> OffLoop.call(true, () -> caller.call(() -> refuse(fault))))
        .then(Mono.defer(() -> chain.filter(exchange)));
  }

  /** After every filter that rewrites, and before those that send. */
  @Override
  public int getOrder() {
    return LOWEST_PRECEDENCE - 2;
  }

  private Decision refuse(String fault) {
    return Rewritings.refuse(enforcement, fault);
  }

  /** Only what the policies have decided is theirs to refuse. */
  private static @Nullable String faultOf(ServerWebExchange exchange, @Nullable String rewritten) {
    Set<URI> earlier =
        exchange.getAttribute(ServerWebExchangeUtils.GATEWAY_ORIGINAL_REQUEST_URL_ATTR);
    if (earlier == null
        || rewritten == null
        || exchange.getAttribute(PolicyAuthorizationManager.DECISION_ATTRIBUTE) == null) {
      return null;
    }
    return Rewritings.faultAmong(earlier, rewritten);
  }
}
