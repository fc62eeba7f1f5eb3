package dev.bylaw.spring.console;

import dev.bylaw.spring.ReactivePolicyGuard;
import dev.bylaw.spring.http.Origins;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.http.server.reactive.ServerHttpResponseDecorator;
import org.springframework.security.web.server.csrf.CsrfToken;
import org.springframework.util.MultiValueMap;
import org.springframework.web.cors.reactive.CorsUtils;
import org.springframework.web.reactive.function.server.RequestPredicates;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerResponse;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Serves the {@link Console} with WebFlux. It blocks, so it runs off the event loop. */
public final class ReactiveConsoleRoutes {

  private ReactiveConsoleRoutes() {}

  /** Returns the route of the page and of all below it. */
  public static RouterFunction<ServerResponse> of(Console console, ReactivePolicyGuard guard) {
    return RouterFunctions.route(
        RequestPredicates.path(Console.PATH + "/{*path}"),
        request ->
            Sent.of(request.exchange(), request.pathVariable("path"))
                .flatMap(sent -> guard.<ConsoleResponse>blocking(() -> console.handle(sent)))
                .flatMap(answer ->
                    ServerResponse.status(answer.status())
                        .build((exchange, _) -> write(answer, exchange.getResponse()))));
  }

  /**
   * Returns a filter, to stand before Spring Security's. It gives each request its id, and replaces
   * the answer when the console's page is forbidden, by whichever rule.
   */
  public static WebFilter filter(Console console) {
    return (exchange, chain) -> {
      exchange.getAttributes().put(Console.REQUEST_ID, Console.newRequestId());
      String path = exchange.getRequest().getPath().pathWithinApplication().value();
      return chain.filter(
          path.equals(Console.PATH) || path.equals(Console.PATH + "/")
              ? exchange.mutate().response(new OfPage(exchange, console)).build()
              : exchange);
    };
  }

  private static Mono<Void> write(ConsoleResponse answer, ServerHttpResponse response) {
    byte[] body = answer.body().getBytes(StandardCharsets.UTF_8);
    HttpHeaders headers = response.getHeaders();
    headers.clearContentHeaders();
    // A browser enforces every policy that it is sent, so no other can loosen the console's.
    answer.headers().forEach(headers::add);
    headers.setContentLength(body.length);
    return response.writeWith(Mono.fromSupplier(() -> response.bufferFactory().wrap(body)));
  }

  private static final class OfPage extends ServerHttpResponseDecorator {

    private final ServerWebExchange exchange;
    private final Console console;

    OfPage(ServerWebExchange exchange, Console console) {
      super(exchange.getResponse());
      this.exchange = exchange;
      this.console = console;
    }

    @Override
    public Mono<Void> writeWith(Publisher<? extends DataBuffer> body) {
      return isForbidden()
          ? Flux.from(body).doOnNext(DataBufferUtils::release).then(refuse())
          : super.writeWith(body);
    }

    @Override
    public Mono<Void> setComplete() {
      return isForbidden() ? refuse() : super.setComplete();
    }

    private boolean isForbidden() {
      return HttpStatus.FORBIDDEN.equals(getStatusCode()) && !isCommitted();
    }

    private Mono<Void> refuse() {
      return Sent.of(exchange, "").flatMap(sent -> write(console.refusal(sent), getDelegate()));
    }
  }

  private record Sent(
      ServerHttpRequest request,
      String path,
      MultiValueMap<String, String> form,
      Map<String, String> csrf)
      implements ConsoleRequest {

    static Mono<Sent> of(ServerWebExchange exchange, String path) {
      Mono<Map<String, String>> csrf =
          exchange
              .<Mono<CsrfToken>>getAttributeOrDefault(CsrfToken.class.getName(), Mono.empty())
              .map(token -> Map.of(token.getParameterName(), token.getToken()))
              .defaultIfEmpty(Map.of());
      return Mono.zip(
          exchange.getFormData(),
          csrf,
          (form, token) -> new Sent(exchange.getRequest(), path, form, token));
    }

    @Override
    public String method() {
      return request.getMethod().name();
    }

    @Override
    public String contextPath() {
      return request.getPath().contextPath().value();
    }

    @Override
    public @Nullable String parameter(String name) {
      String inQuery = request.getQueryParams().getFirst(name);
      return inQuery != null ? inQuery : form.getFirst(name);
    }

    @Override
    public @Nullable String header(String name) {
      return request.getHeaders().getFirst(name);
    }

    @Override
    public boolean isForeign() {
      return new Origins(this::header, () -> CorsUtils.isCorsRequest(request)).isForeign();
    }
  }
}
