package dev.bylaw.spring.webflux;

import dev.bylaw.spring.enforce.CallerSnapshot;
import dev.bylaw.spring.reactive.OffLoop;
import java.util.function.Supplier;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DefaultDataBufferFactory;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpRequestDecorator;
import org.springframework.web.reactive.HandlerResult;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Serves a message to an MCP server as a servlet would: on a thread of its own that carries the
 * sender. The SDK lists resources, and takes a user's answer, where no subscriber's context is at
 * hand. It gets that far on the thread that subscribes, once the body is there.
 */
final class McpMessages {

  private static final String TRANSPORTS = "org.springframework.ai.mcp.server.webflux.";

  private McpMessages() {}

  static boolean areServedBy(Object handler) {
    return handler.getClass().getName().startsWith(TRANSPORTS);
  }

  /** Reads the body ahead, and then subscribes to the handling as the sender. */
  static Mono<HandlerResult> serve(
      ServerWebExchange exchange, CallerSnapshot sender, Supplier<Mono<HandlerResult>> handling) {
    ServerRequest request = exchange.getRequiredAttribute(RouterFunctions.REQUEST_ATTRIBUTE);
    return request
        .bodyToMono(byte[].class)
        .doOnNext(body ->
            exchange.getAttributes().put(RouterFunctions.REQUEST_ATTRIBUTE, with(body, request)))
        .then(
            Mono.fromDirect(subscriber ->
                OffLoop.EXECUTOR.execute(
                    () -> sender.run(() -> Mono.defer(handling).subscribe(subscriber)))));
  }

  private static ServerRequest with(byte[] body, ServerRequest request) {
    ServerHttpRequest replaying =
        new ServerHttpRequestDecorator(request.exchange().getRequest()) {
          @Override
          public Flux<DataBuffer> getBody() {
            return Flux.just(DefaultDataBufferFactory.sharedInstance.wrap(body));
          }
        };
    return ServerRequest.create(
        request.exchange().mutate().request(replaying).build(), request.messageReaders());
  }
}
