package dev.bylaw.spring.webflux;

import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.enforce.Enforcement;
import dev.bylaw.spring.http.RefusalResponse;
import dev.bylaw.spring.reactive.Subscribers;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.security.authentication.AuthenticationTrustResolver;
import org.springframework.security.authentication.AuthenticationTrustResolverImpl;
import org.springframework.security.authentication.InsufficientAuthenticationException;
import org.springframework.security.core.Authentication;
import org.springframework.security.web.server.ServerAuthenticationEntryPoint;
import org.springframework.security.web.server.authentication.HttpStatusServerEntryPoint;
import org.springframework.util.StringUtils;
import org.springframework.web.reactive.DispatchExceptionHandler;
import org.springframework.web.reactive.HandlerResult;
import org.springframework.web.reactive.HandlerResultHandler;
import org.springframework.web.reactive.resource.NoResourceFoundException;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Answers the refusals that Spring Security's entry point and access-denied handler cannot. */
final class Refusals {

  private static final AuthenticationTrustResolver TRUST = new AuthenticationTrustResolverImpl();

  private final Enforcement enforcement;
  private final BeanFactory beans;

  Refusals(Enforcement enforcement, BeanFactory beans) {
    this.enforcement = enforcement;
    this.beans = beans;
  }

  /** Answers, or signals what makes the chain's {@code ExceptionTranslationWebFilter} answer. */
  Mono<Void> answerInChain(Throwable failure, ServerWebExchange exchange, Passage passage) {
    PolicyDeniedException refusal = RefusalResponse.refusalBehind(failure);
    if (refusal == null || exchange.getResponse().isCommitted()) {
      return Mono.error(failure);
    }
    return Subscribers.authentication()
        .flatMap(caller -> {
          passage.signedIn = TRUST.isAuthenticated(caller);
          RefusalResponse answer = responseTo(refusal, caller, exchange);
          if (answer != null) {
            return write(answer, exchange);
          }
          return refusal.isNotFound() ? answerAsUnmapped(exchange) : Mono.error(refusal);
        });
  }

  /** Answers what no chain has: none matched the request, or that one has no rules of its own. */
  Mono<Void> answerAlone(
      PolicyDeniedException refusal, ServerWebExchange exchange, Passage passage) {
    if (exchange.getResponse().isCommitted()) {
      return Mono.error(refusal);
    }
    if (passage.signedIn) {
      exchange.getResponse().setStatusCode(HttpStatus.FORBIDDEN);
      return exchange.getResponse().setComplete();
    }
    return beans
        .getBeanProvider(ServerAuthenticationEntryPoint.class)
        .getIfUnique(() -> new HttpStatusServerEntryPoint(HttpStatus.UNAUTHORIZED))
        .commence(
            exchange,
            new InsufficientAuthenticationException("Authentication is required", refusal));
  }

  private @Nullable RefusalResponse responseTo(
      PolicyDeniedException refusal, Authentication caller, ServerWebExchange exchange) {
    String authorization = exchange.getRequest().getHeaders().getFirst(HttpHeaders.AUTHORIZATION);
    RefusalResponse challenge = RefusalResponse.ofStepUp(refusal, caller, authorization);
    boolean exposeReasons = enforcement.enforcer().mode().exposeReasons();
    return challenge != null
        ? challenge
        : RefusalResponse.of(refusal, TRUST.isAuthenticated(caller), exposeReasons);
  }

  /** Shows the application's exception handlers what they get for a path without a handler. */
  private Mono<Void> answerAsUnmapped(ServerWebExchange exchange) {
    ServerHttpRequest request = exchange.getRequest();
    String path = StringUtils.trimLeadingCharacter(ExchangeView.path(request), '/');
    Mono<HandlerResult> result = Mono.error(new NoResourceFoundException(request.getURI(), path));
    for (DispatchExceptionHandler handler : beans.getBeanProvider(DispatchExceptionHandler.class)) {
      result = result.onErrorResume(missing -> handler.handleError(exchange, missing));
    }
    keepNotFound(exchange);
    return result.flatMap(answer ->
        Flux.fromStream(beans.getBeanProvider(HandlerResultHandler.class).orderedStream())
            .filter(handler -> handler.supports(answer))
            .next()
            .flatMap(handler -> handler.handleResult(exchange, answer)));
  }

  /** Keeps the status against a handler that makes every exception a 500. */
  static void keepNotFound(ServerWebExchange exchange) {
    ServerHttpResponse response = exchange.getResponse();
    response.beforeCommit(
        () -> Mono.fromRunnable(() -> response.setStatusCode(HttpStatus.NOT_FOUND)));
  }

  static Mono<Void> write(RefusalResponse answer, ServerWebExchange exchange) {
    ServerHttpResponse response = exchange.getResponse();
    byte[] body = answer.body().getBytes(StandardCharsets.US_ASCII);
    response.setStatusCode(answer.status());
    HttpHeaders headers = response.getHeaders();
    headers.clearContentHeaders();
    answer.headers().forEach(headers::set);
    headers.setContentType(MediaType.APPLICATION_PROBLEM_JSON);
    headers.setContentLength(body.length);
    return response.writeWith(Mono.fromSupplier(() -> response.bufferFactory().wrap(body)));
  }
}
