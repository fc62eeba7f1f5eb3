package dev.bylaw.spring.webflux;

import dev.bylaw.spring.ReactivePolicyGuard;
import dev.bylaw.spring.approval.ApprovalRequest;
import dev.bylaw.spring.approval.Approvals;
import dev.bylaw.spring.http.ApprovalEndpoints;
import dev.bylaw.spring.http.Origins;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.security.web.server.csrf.CsrfWebFilter;
import org.springframework.security.web.server.util.matcher.ServerWebExchangeMatcher;
import org.springframework.security.web.server.util.matcher.ServerWebExchangeMatchers;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.cors.reactive.CorsUtils;
import org.springframework.web.reactive.result.method.annotation.RequestMappingHandlerMapping;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Mono;

/** The approvals' endpoints on WebFlux. Their store may block, so each runs off the event loop. */
@RestController
public class ReactiveApprovalController extends ApprovalEndpoints {

  private static final ServerWebExchangeMatcher ANSWERS =
      ServerWebExchangeMatchers.pathMatchers(HttpMethod.POST, PATH + ANSWER);

  private final ReactivePolicyGuard guard;

  /** Creates the controller. */
  public ReactiveApprovalController(Approvals approvals, ReactivePolicyGuard guard) {
    super(approvals);
    this.guard = guard;
  }

  /** A filter that lets the answers which need no CSRF token, such as curl's, pass without one. */
  public static Mono<Void> exemptNoBrowser(ServerWebExchange exchange, WebFilterChain chain) {
    if (!HttpMethod.POST.equals(exchange.getRequest().getMethod())) {
      return chain.filter(exchange);
    }
    return ANSWERS
        .matches(exchange)
        .filter(match -> match.isMatch() && origins(exchange.getRequest()).isNoBrowser())
        .doOnNext(_ -> CsrfWebFilter.skipExchange(exchange))
        .then(Mono.defer(() -> chain.filter(exchange)));
  }

  /** Takes the endpoints out of a mapping, for an application that has no use for them. */
  public static void withdrawFrom(RequestMappingHandlerMapping mapping) {
    mapping.getHandlerMethods().entrySet().stream()
        .filter(entry -> entry.getValue().getBeanType() == ReactiveApprovalController.class)
        .forEach(entry -> mapping.unregisterMapping(entry.getKey()));
  }

  @GetMapping
  Mono<Approvals.Page> list(
      @RequestParam(defaultValue = "pending") String status,
      @RequestParam(defaultValue = "0") int page,
      @RequestParam(defaultValue = "20") int size) {
    return guard.blocking(() -> page(status, page, size));
  }

  @GetMapping("/{id}")
  Mono<ApprovalRequest> get(@PathVariable String id) {
    return guard.blocking(() -> one(id));
  }

  @PostMapping(ANSWER)
  Mono<ApprovalRequest> answer(
      @PathVariable String id, @PathVariable String answer, ServerWebExchange exchange) {
    return comment(exchange)
        .singleOptional()
        .flatMap(comment -> guard.blocking(() -> give(answer, id, comment.orElse(null))));
  }

  private static Mono<String> comment(ServerWebExchange exchange) {
    ServerHttpRequest request = exchange.getRequest();
    if (!isJson(request.getHeaders().getFirst(HttpHeaders.CONTENT_TYPE), origins(request))) {
      return Mono.justOrEmpty(request.getQueryParams().getFirst("comment"))
          .switchIfEmpty(exchange.getFormData().mapNotNull(form -> form.getFirst("comment")));
    }
    return DataBufferUtils.join(
            DataBufferUtils.takeUntilByteCount(request.getBody(), MAX_BODY_BYTES))
        .mapNotNull(body -> commentIn(FormExchange.bytesOf(body)));
  }

  private static Origins origins(ServerHttpRequest request) {
    return new Origins(request.getHeaders()::getFirst, () -> CorsUtils.isCorsRequest(request));
  }
}
