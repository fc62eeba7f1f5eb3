package dev.bylaw.spring.webflux;

import dev.bylaw.PolicyEngine;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.ReactivePolicyAuthorizationManager;
import dev.bylaw.spring.enforce.Enforcement;
import dev.bylaw.spring.reactive.ServedRequest;
import java.util.List;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.core.PriorityOrdered;
import org.springframework.security.config.web.server.SecurityWebFiltersOrder;
import org.springframework.security.config.web.server.ServerHttpSecurity;
import org.springframework.security.web.access.WebInvocationPrivilegeEvaluator;
import org.springframework.security.web.server.util.matcher.ServerWebExchangeMatcher;
import org.springframework.util.function.SingletonSupplier;
import org.springframework.web.reactive.HandlerMapping;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilterChain;
import org.springframework.web.server.WebHandler;
import reactor.core.publisher.Mono;

/**
 * The guard of a WebFlux application's requests, as parts to put into Spring Security and WebFlux.
 *
 * <p>The deciding filter stands in every security filter chain, after the chain's own rules, so
 * both must allow. It stands just behind Spring Security's filter too, for the requests that no
 * chain matches. A handler mapping, ahead of all others, decides a request again if a filter or a
 * gateway has since sent it to another endpoint.
 */
public final class WebFluxGuard {

  private final ExchangeEnforcer requests;
  private final Refusals refusals;
  private final FormLimits limits;
  private final ReactivePolicyAuthorizationManager manager;
  private final SingletonSupplier<ReactivePolicyAuthorizationManager> decider;

  /**
   * Creates a guard. It enforces the factory's manager bean: {@linkplain #manager this one's}, or
   * another.
   *
   * @param include the patterns of the paths to decide
   */
  public WebFluxGuard(
      Enforcement enforcement,
      PolicyEngine engine,
      ReactiveRouting routing,
      List<String> include,
      FormLimits limits,
      BeanFactory beans) {
    this.requests = new ExchangeEnforcer(enforcement, engine, routing, include, limits);
    this.refusals = new Refusals(enforcement, beans);
    this.limits = limits;
    this.manager = requests.newManager();
    this.decider =
        SingletonSupplier.of(() -> beans.getBean(ReactivePolicyAuthorizationManager.class));
  }

  /** Returns the manager that decides by the policies. */
  public ReactivePolicyAuthorizationManager manager() {
    return manager;
  }

  /** Returns what tells a guard which routes the policies let a caller reach. */
  public WebInvocationPrivilegeEvaluator routePreviews() {
    return requests.newPreviews();
  }

  /** Adds the filters around a chain's own rules. */
  public void addFilters(ServerHttpSecurity http) {
    http.addFilterBefore(this::beforeRules, SecurityWebFiltersOrder.AUTHORIZATION);
    http.addFilterAfter(this::behindRules, SecurityWebFiltersOrder.AUTHORIZATION);
  }

  /** Matches the requests that the policies answer for, in place of a rule that asks to sign in. */
  public Mono<ServerWebExchangeMatcher.MatchResult> replacesSignIn(ServerWebExchange exchange) {
    if (!requests.includes(exchange)) {
      return ServerWebExchangeMatcher.MatchResult.notMatch();
    }
    Passage.of(exchange, limits).signInReplaced = true;
    return ServerWebExchangeMatcher.MatchResult.match();
  }

  /** The filter just before Spring Security's. It shows the request to the guards further in. */
  public Mono<Void> beforeSecurity(ServerWebExchange exchange, WebFilterChain chain) {
    FormExchange form = FormExchange.of(exchange, limits);
    Passage passage = Passage.begin(exchange, form);
    ServedRequest served = () -> requests.readings(passage.exchange, passage).getFirst();
    Mono<Void> rest =
        chain
            .filter(passage.exchange)
            .onErrorResume(
                PolicyDeniedException.class, e -> refusals.answerAlone(e, exchange, passage))
            .contextWrite(context -> context.put(ServedRequest.class, served));
    return form == null ? rest : Mono.usingWhen(Mono.just(form), _ -> rest, FormExchange::cleanUp);
  }

  /** The filter just behind Spring Security's. */
  public Mono<Void> behindSecurity(ServerWebExchange exchange, WebFilterChain chain) {
    Passage passage = Passage.of(exchange, limits);
    return passage.wasAdmittedTo(exchange)
        ? chain.filter(exchange)
        : answering(behindRules(exchange, chain), exchange, passage);
  }

  /** Returns the mapping that is asked first, and finds no handler. */
  public HandlerMapping dispatches() {
    return new Dispatches();
  }

  private Mono<Void> beforeRules(ServerWebExchange exchange, WebFilterChain chain) {
    Passage passage = Passage.of(exchange, limits);
    passage.atRules = true;
    return answering(chain.filter(exchange), exchange, passage);
  }

  private Mono<Void> behindRules(ServerWebExchange exchange, WebFilterChain chain) {
    Passage passage = Passage.of(exchange, limits);
    passage.atRules = false;
    return requests
        .enforce(exchange, passage, decider.obtain())
        .then(Mono.defer(() -> chain.filter(exchange)));
  }

  private Mono<Void> answering(Mono<Void> rest, ServerWebExchange exchange, Passage passage) {
    return rest.onErrorResume(failure -> refusals.answerInChain(failure, exchange, passage));
  }

  private final class Dispatches implements HandlerMapping, PriorityOrdered {

    @Override
    public Mono<Object> getHandler(ServerWebExchange exchange) {
      Passage passage = Passage.of(exchange, limits);
      if (passage.wasAdmittedTo(exchange)) {
        passage.exchange = exchange;
        return Mono.empty();
      }
      return requests
          .enforce(exchange, passage, decider.obtain())
          .then(Mono.empty())
          .onErrorResume(PolicyDeniedException.class, e -> Mono.just(refusing(e, passage)));
    }

    /** As a handler, since the application's exception handlers would get an error as it is. */
    private WebHandler refusing(PolicyDeniedException refusal, Passage passage) {
      return exchange -> refusals.answerInChain(refusal, exchange, passage);
    }

    @Override
    public int getOrder() {
      return HIGHEST_PRECEDENCE;
    }
  }
}
