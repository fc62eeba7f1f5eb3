package dev.bylaw.spring.webflux;

import dev.bylaw.spring.http.VersionedPath;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.server.RequestPath;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpRequestDecorator;
import org.springframework.util.LinkedMultiValueMap;
import org.springframework.util.MultiValueMap;
import org.springframework.web.reactive.accept.ApiVersionStrategy;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Asks WebFlux's strategy where a path holds its API version. */
record PathVersions(ApiVersionStrategy strategy) implements VersionedPath.Parser {

  @Override
  public Comparable<?> parse(String text) {
    return strategy.parseVersion(text);
  }

  /** Returns null if the path has no version, or one that Spring will answer with an error. */
  @Nullable VersionedPath of(ServerWebExchange exchange) {
    String path = ExchangeView.path(exchange.getRequest());
    try {
      return VersionedPath.find(
          path,
          path,
          other -> resolve(pathOnly(exchange, other)),
          () -> routedBy(exchange, path),
          this);
    } catch (RuntimeException notRouted) {
      return null;
    }
  }

  private Comparable<?> routedBy(ServerWebExchange exchange, String path) {
    String text = resolve(exchange);
    Comparable<?> version =
        parse(text != null ? text : Objects.requireNonNull(resolve(pathOnly(exchange, path))));
    strategy.validateVersion(version, exchange);
    return version;
  }

  /** Null also if a resolver has yet to answer. The other method came only with such resolvers. */
  @SuppressWarnings("removal")
  private @Nullable String resolve(ServerWebExchange exchange) {
    try {
      return strategy.resolveVersion(exchange);
    } catch (UnsupportedOperationException asynchronous) {
      return strategy.resolveApiVersion(exchange).toFuture().getNow(null);
    }
  }

  /** Hides the other places that a version can come from. */
  private static ServerWebExchange pathOnly(ServerWebExchange exchange, String path) {
    ServerHttpRequest request = exchange.getRequest();
    String context = request.getPath().contextPath().value();
    ServerHttpRequest bare =
        new ServerHttpRequestDecorator(request) {
          @Override
          public RequestPath getPath() {
            return RequestPath.parse(context + path, context);
          }

          @Override
          public HttpHeaders getHeaders() {
            return HttpHeaders.EMPTY;
          }

          @Override
          public MultiValueMap<String, String> getQueryParams() {
            return new LinkedMultiValueMap<>();
          }
        };
    return exchange.mutate().request(bare).principal(Mono.empty()).build();
  }
}
