package dev.bylaw.spring.webflux;

import dev.bylaw.spring.http.Gateway;
import dev.bylaw.spring.http.SentPath;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.http.server.RequestPath;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.util.function.SingletonSupplier;
import org.springframework.web.reactive.HandlerMapping;
import org.springframework.web.reactive.accept.ApiVersionStrategy;
import org.springframework.web.reactive.handler.AbstractHandlerMapping;
import org.springframework.web.server.ServerWebExchange;

/** Asks WebFlux. Its beans are looked up late, since their configuration may use the guards. */
public final class ReactiveRouting {

  private final String basePath;
  private final SingletonSupplier<Known> known;

  private record Known(boolean ignoresCase, @Nullable PathVersions versions, boolean gateway) {}

  /**
   * Creates an instance.
   *
   * @param basePath the configured context path, with no trailing slash
   */
  public ReactiveRouting(BeanFactory beans, String basePath) {
    this.basePath = basePath;
    this.known = SingletonSupplier.of(() -> inspect(beans));
  }

  /** Whether paths that differ in letter case reach the same handler. */
  public boolean ignoresCase() {
    return known.obtain().ignoresCase();
  }

  SentPath pathOf(ServerWebExchange exchange) {
    Known routing = known.obtain();
    ServerHttpRequest request = exchange.getRequest();
    return new SentPath(
        ExchangeView.path(request),
        routing.versions() != null ? routing.versions().of(exchange) : null,
        routing.gateway() ? proxied(request) : null);
  }

  /** A gateway routes by the whole URI, with any prefix that a header has put before it. */
  private String proxied(ServerHttpRequest request) {
    RequestPath path = request.getPath();
    if (path.contextPath().value().equals(basePath)) {
      return ExchangeView.path(request);
    }
    return path.value().startsWith(basePath + "/")
        ? path.value().substring(basePath.length())
        : path.value();
  }

  private static Known inspect(BeanFactory beans) {
    boolean ignoresCase = false;
    ApiVersionStrategy versions = null;
    for (HandlerMapping each :
        beans.getBeanProvider(HandlerMapping.class).orderedStream().toList()) {
      if (each instanceof AbstractHandlerMapping mapping) {
        ignoresCase |= !mapping.getPathPatternParser().isCaseSensitive();
        versions = versions != null ? versions : mapping.getApiVersionStrategy();
      }
    }
    return new Known(
        ignoresCase,
        versions != null ? new PathVersions(versions) : null,
        beans.getBeanProvider(Gateway.class).getIfAvailable() != null);
  }
}
