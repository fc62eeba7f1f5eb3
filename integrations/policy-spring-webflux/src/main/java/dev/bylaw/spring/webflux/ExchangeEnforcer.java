package dev.bylaw.spring.webflux;

import static dev.bylaw.spring.PolicyAuthorizationManager.DECISION_ATTRIBUTE;

import dev.bylaw.Decision;
import dev.bylaw.Outcome;
import dev.bylaw.PolicyEngine;
import dev.bylaw.Request;
import dev.bylaw.spring.CallContext;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.PolicyResult;
import dev.bylaw.spring.ReactivePolicyAuthorizationManager;
import dev.bylaw.spring.enforce.Attempt;
import dev.bylaw.spring.enforce.Callers;
import dev.bylaw.spring.enforce.Enforcement;
import dev.bylaw.spring.enforce.PolicyEnforcer;
import dev.bylaw.spring.enforce.Verdict;
import dev.bylaw.spring.http.IncludedPaths;
import dev.bylaw.spring.http.PathReadings;
import dev.bylaw.spring.reactive.OffLoop;
import dev.bylaw.spring.reactive.Subscribers;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.security.authentication.AuthenticationTrustResolver;
import org.springframework.security.authentication.AuthenticationTrustResolverImpl;
import org.springframework.security.authorization.AuthorizationDecision;
import org.springframework.security.authorization.AuthorizationResult;
import org.springframework.security.core.Authentication;
import org.springframework.security.web.server.authorization.AuthorizationContext;
import org.springframework.web.cors.reactive.CorsUtils;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/**
 * Has each endpoint that an exchange reaches decided, audited and published once, whether a filter
 * asks, a dispatch, or one of a chain's own rules.
 */
final class ExchangeEnforcer {

  private static final AuthenticationTrustResolver TRUST = new AuthenticationTrustResolverImpl();
  private static final AuthorizationResult NOTHING_TO_DECIDE = new AuthorizationDecision(true);

  private final Enforcement enforcement;
  private final ReactiveRouting routing;
  private final IncludedPaths included;
  private final FormLimits limits;
  private final PathReadings paths;
  private final FormDemand formDemand;

  ExchangeEnforcer(
      Enforcement enforcement,
      PolicyEngine engine,
      ReactiveRouting routing,
      List<String> include,
      FormLimits limits) {
    this.enforcement = enforcement;
    this.routing = routing;
    this.included = new IncludedPaths(include, routing::ignoresCase);
    this.limits = limits;
    this.paths = new PathReadings(engine);
    this.formDemand = new FormDemand(engine);
  }

  ReactivePolicyAuthorizationManager newManager() {
    return new DefaultManager();
  }

  RoutePreviews newPreviews() {
    return new RoutePreviews(enforcement, included, routing);
  }

  boolean includes(ServerWebExchange exchange) {
    return included.contains(() -> routing.pathOf(exchange));
  }

  /** The ways to read an exchange. Guards within its handler see the first. */
  List<Request> readings(ServerWebExchange exchange, Passage passage) {
    return paths.of(view(exchange, passage), routing.pathOf(exchange));
  }

  /** Completes if the exchange may go on to its target, and else signals the refusal. */
  Mono<Void> enforce(
      ServerWebExchange exchange, Passage passage, ReactivePolicyAuthorizationManager manager) {
    if (isSettled(exchange, passage)) {
      return Mono.empty();
    }
    if (includes(exchange)) {
      return Subscribers.authentication()
          .flatMap(sender -> admit(sender, exchange, passage, manager))
          .then();
    }
    Mono<Void> pass = Mono.defer(() -> letThrough(exchange, passage));
    // Boot's rule has seen only the path that a filter has since turned into this one.
    return passage.signInReplaced
        ? Subscribers.authentication()
            .flatMap(sender -> TRUST.isAuthenticated(sender) ? pass : Mono.error(signIn()))
        : pass;
  }

  /** WebFlux answers a preflight itself, and runs no handler. */
  private static boolean isSettled(ServerWebExchange exchange, Passage passage) {
    return passage.wasAdmittedTo(exchange) || CorsUtils.isPreFlightRequest(exchange.getRequest());
  }

  private static PolicyDeniedException signIn() {
    return new PolicyDeniedException(
        "Access denied", Decision.denied("The path lies outside policy.http.include"));
  }

  private Mono<Verdict> admit(
      Authentication sender,
      ServerWebExchange exchange,
      Passage passage,
      ReactivePolicyAuthorizationManager manager) {
    return authorize(sender, exchange, passage, manager)
        .flatMap(verdict -> {
          exchange.getAttributes().put(DECISION_ATTRIBUTE, verdict.decision());
          return verdict instanceof Verdict.Refusal refusal
              ? Mono.error(refusal.toException())
              : letThrough(exchange, passage).thenReturn(verdict);
        });
  }

  private Mono<Void> letThrough(ServerWebExchange exchange, Passage passage) {
    passage.admit(exchange);
    return passage.form != null && formDemand.exists() ? passage.form.read(false) : Mono.empty();
  }

  private Mono<Verdict> authorize(
      Authentication sender,
      ServerWebExchange exchange,
      Passage passage,
      ReactivePolicyAuthorizationManager manager) {
    PolicyEnforcer enforcer = enforcement.enforcer();
    Request sent = view(exchange, passage);
    List<Request> readings = paths.of(sent, routing.pathOf(exchange));
    if (manager instanceof DefaultManager) {
      Attempt attempt = new Attempt.OfRequest(sent, exchange, readings);
      return decide(sender, passage, readings, context -> enforcer.authorize(context, attempt));
    }
    return manager
        .authorize(Mono.just(sender), new AuthorizationContext(exchange))
        .defaultIfEmpty(new AuthorizationDecision(false))
        .map(result -> new Attempt.Managed(sent, exchange, withDecision(result)))
        .flatMap(it -> run(sender, readings, context -> enforcer.authorize(context, it)));
  }

  private static PolicyResult withDecision(AuthorizationResult result) {
    if (result instanceof PolicyResult own) {
      return own;
    }
    Outcome outcome = result.isGranted() ? Outcome.ALLOW : Outcome.DENY;
    String reason = "The application's manager decided";
    return new PolicyResult(
        new Decision(outcome, null, null, reason, null, List.of(), List.of(), null, null),
        result.isGranted());
  }

  /** Reads the form first, if a rehearsal shows that a condition asks for it. */
  private <T> Mono<T> decide(
      Authentication sender,
      Passage passage,
      List<Request> readings,
      Function<CallContext, T> decision) {
    FormExchange form = passage.form;
    if (form == null || !form.isUnread()) {
      return run(sender, readings, decision);
    }
    PolicyEnforcer enforcer = enforcement.enforcer();
    Function<CallContext, Boolean> asks =
        context -> {
          enforcer.previews().rehearse(context, readings);
          return form.wasAsked();
        };
    return run(sender, readings, asks)
        .flatMap(asked -> asked ? form.read(!enforcer.mode().auditOnly()) : Mono.empty())
        .then(Mono.defer(() -> run(sender, readings, decision)));
  }

  private <T> Mono<T> run(
      Authentication sender, List<Request> readings, Function<CallContext, T> decision) {
    Callers callers = enforcement.callers();
    Request first = readings.getFirst();
    Supplier<T> work = () -> decision.apply(callers.ofRequest(sender, first));
    Runnable rehearsal =
        () ->
            enforcement.enforcer().previews().rehearse(callers.ofRequest(sender, first), readings);
    if (!enforcement.blocking().isFoundBy(rehearsal)) {
      return Mono.fromSupplier(work);
    }
    // Extensions and sinks may use a guard, or ask who is calling.
    return OffLoop.call(true, () -> callers.snapshot().serving(sender, first).call(work));
  }

  private Request view(ServerWebExchange exchange, Passage passage) {
    return new ExchangeView(
        exchange.getRequest(), exchange.getAttributes(), routing.ignoresCase(), passage.form);
  }

  /** Decides requests for whoever asks a manager: a chain's own rule, or other code. */
  private final class DefaultManager implements ReactivePolicyAuthorizationManager {

    @Override
    public Mono<AuthorizationResult> authorize(
        Mono<Authentication> authentication, AuthorizationContext context) {
      ServerWebExchange exchange = context.getExchange();
      Passage passage = Passage.of(exchange, limits);
      return Subscribers.orAnonymous(authentication)
          .flatMap(sender ->
              passage.atRules
                  ? answerRule(sender, exchange, passage)
                  : answer(sender, exchange, passage));
    }

    /** No other rule can lift a refusal, so it is signalled, with all that its answer needs. */
    private Mono<AuthorizationResult> answerRule(
        Authentication sender, ServerWebExchange exchange, Passage passage) {
      return Subscribers.authentication()
          .flatMap(own -> {
            if (!own.equals(sender)) {
              return answer(sender, exchange, passage);
            }
            return isSettled(exchange, passage)
                ? Mono.just(NOTHING_TO_DECIDE)
                : admit(sender, exchange, passage, this)
                    .map(verdict -> new PolicyResult(verdict.decision(), true));
          });
    }

    private Mono<AuthorizationResult> answer(
        Authentication sender, ServerWebExchange exchange, Passage passage) {
      PolicyEnforcer enforcer = enforcement.enforcer();
      List<Request> readings = readings(exchange, passage);
      return decide(
          sender,
          passage,
          readings,
          context -> {
            Decision decision = enforcer.decide(context, readings);
            return new PolicyResult(decision, enforcer.mode().lets(decision));
          });
    }
  }
}
