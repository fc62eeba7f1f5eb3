package dev.bylaw.spring.webflux;

import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.enforce.CallerSnapshot;
import dev.bylaw.spring.enforce.Enforcement;
import dev.bylaw.spring.http.RefusalResponse;
import dev.bylaw.spring.reactive.Subscribers;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.core.Ordered;
import org.springframework.http.HttpStatus;
import org.springframework.util.function.SingletonSupplier;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.reactive.DispatchExceptionHandler;
import org.springframework.web.reactive.HandlerAdapter;
import org.springframework.web.reactive.HandlerResult;
import org.springframework.web.reactive.function.server.support.HandlerFunctionAdapter;
import org.springframework.web.reactive.result.method.annotation.RequestMappingHandlerAdapter;
import org.springframework.web.server.ResponseStatusException;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;

/**
 * Stands before WebFlux's adapters of annotated and functional handlers.
 *
 * <p>It has a handler's thread carry the caller, so that the handler, and what it calls before it
 * returns, can be guarded although they return no publisher. And it answers a hidden refusal as a
 * real "not found", which the application's exception handlers would give away with a 403 or a 500.
 */
public final class GuardingHandlerAdapter implements HandlerAdapter, Ordered {

  private final Enforcement enforcement;
  private final RequestMappingHandlerAdapter methods;
  private final HandlerAdapter functions = new HandlerFunctionAdapter();
  private final SingletonSupplier<Boolean> mayBlock;
  private final @Nullable Scheduler configured;
  private final Predicate<HandlerMethod> runsThere;

  /**
   * Takes over the scheduling of an adapter's handlers.
   *
   * @param mayBlock tells, once all beans exist, whether a check that returns no publisher may
   *     block
   */
  @SuppressWarnings("unchecked")
  public GuardingHandlerAdapter(
      RequestMappingHandlerAdapter methods, Enforcement enforcement, Supplier<Boolean> mayBlock)
      throws Exception {
    this.methods = methods;
    this.enforcement = enforcement;
    this.mayBlock = SingletonSupplier.of(mayBlock);
    // The adapter takes only an executor, which would not be shown a task's context.
    DirectFieldAccessor fields = new DirectFieldAccessor(methods);
    this.configured = (Scheduler) fields.getPropertyValue("scheduler");
    Object predicate = fields.getPropertyValue("blockingMethodPredicate");
    this.runsThere = predicate != null ? (Predicate<HandlerMethod>) predicate : _ -> false;
    fields.setPropertyValue("scheduler", Invocation.SCHEDULER);
    methods.setBlockingMethodPredicate(this::supports);
    methods.afterPropertiesSet();
  }

  /** Leaves out Actuator's handlers, which on a port of their own have another adapter. */
  @Override
  public boolean supports(Object handler) {
    return handler instanceof HandlerMethod method
        ? !method.getBeanType().getName().startsWith("org.springframework.boot.")
        : functions.supports(handler);
  }

  @Override
  public Mono<HandlerResult> handle(ServerWebExchange exchange, Object handler) {
    return Subscribers.caller(enforcement.callers().snapshot())
        .flatMap(caller ->
            handler instanceof HandlerMethod method
                ? invoke(method, caller, exchange)
                : call(handler, caller, exchange))
        .doOnNext(GuardingHandlerAdapter::hideLaterRefusals)
        .onErrorResume(failure -> hide(failure, exchange, Mono::error));
  }

  @Override
  public int getOrder() {
    return HIGHEST_PRECEDENCE;
  }

  private Mono<HandlerResult> call(
      Object function, CallerSnapshot caller, ServerWebExchange exchange) {
    Supplier<Mono<HandlerResult>> handling = () -> functions.handle(exchange, function);
    return McpMessages.areServedBy(function)
        ? McpMessages.serve(exchange, caller, handling)
        : new Invocation(caller, null, mayBlock.obtain()).call(handling);
  }

  private Mono<HandlerResult> invoke(
      HandlerMethod handler, CallerSnapshot caller, ServerWebExchange exchange) {
    Invocation invocation =
        new Invocation(caller, runsThere.test(handler) ? configured : null, mayBlock.obtain());
    return methods
        .handle(exchange, handler)
        .doOnEach(_ -> invocation.leave())
        .flatMap(result -> {
          // The adapter shows its exception handlers what the handler throws, before anyone.
          PolicyDeniedException refusal =
              result.getHandler() instanceof HandlerMethod answering
                      && !answering.getMethod().equals(handler.getMethod())
                  ? invocation.refusal()
                  : null;
          return refusal != null && refusal.isNotFound() ? Mono.error(refusal) : Mono.just(result);
        })
        .contextWrite(context -> context.put(Invocation.class, invocation));
  }

  private static void hideLaterRefusals(HandlerResult result) {
    DispatchExceptionHandler own = result.getExceptionHandler();
    if (own != null) {
      result.setExceptionHandler(
          (exchange, failure) -> hide(failure, exchange, it -> own.handleError(exchange, it)));
    }
  }

  /** Hands on a failure, or in place of a hidden refusal one that has no cause to match. */
  private static Mono<HandlerResult> hide(
      Throwable failure,
      ServerWebExchange exchange,
      Function<Throwable, Mono<HandlerResult>> next) {
    PolicyDeniedException refusal = RefusalResponse.refusalBehind(failure);
    if (refusal == null || !refusal.isNotFound() || exchange.getResponse().isCommitted()) {
      return next.apply(failure);
    }
    RefusalResponse worded = RefusalResponse.ofHidden(refusal);
    if (worded != null) {
      return Refusals.write(worded, exchange).then(Mono.empty());
    }
    Refusals.keepNotFound(exchange);
    return next.apply(new ResponseStatusException(HttpStatus.NOT_FOUND));
  }
}
