package dev.bylaw.spring.method;

import dev.bylaw.spring.CallContext;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.enforce.CallerSnapshot;
import dev.bylaw.spring.enforce.Enforcement;
import dev.bylaw.spring.reactive.OffLoop;
import dev.bylaw.spring.reactive.Subscribers;
import java.util.Objects;
import java.util.function.Supplier;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;
import org.springframework.aop.ProxyMethodInvocation;
import org.springframework.core.ReactiveAdapter;
import org.springframework.core.ReactiveAdapterRegistry;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * The checks of one subscription to what a method returns. The method itself is called only then,
 * and only if they let it.
 */
record ReactiveCheck(
    Enforcement enforcement,
    CheckedMethod method,
    MethodInvocation invocation,
    CallerSnapshot caller) {

  /** Returns what stands for the method's result. */
  static Object guard(Enforcement enforcement, CheckedMethod method, MethodInvocation invocation) {
    Flux<Object> values =
        Subscribers.caller(enforcement.callers().snapshot())
            .flatMapMany(caller -> {
              // An invocation can go down its chain of advice only once.
              MethodInvocation own = ((ProxyMethodInvocation) invocation).invocableClone();
              return new ReactiveCheck(enforcement, method, own, caller).run();
            });
    return switch (method.delivery()) {
      case ONE -> values.singleOrEmpty();
      case FLOW -> adapterOf(method.returnType()).fromPublisher(values);
      case MANY, AT_ONCE -> values;
    };
  }

  private Flux<Object> run() {
    boolean mayBlock =
        method.mayWait(method.before())
            || enforcement.blocking().isFoundBy(() -> caller.run(() -> newCheck().rehearse()));
    return OffLoop.<Flux<Object>>call(mayBlock, () -> caller.call(this::admit))
        .flatMapMany(values -> values);
  }

  private MethodCheck newCheck() {
    return new MethodCheck(enforcement, method, enforcement.callers().capture(), invocation);
  }

  private Flux<Object> admit() {
    MethodCheck check = newCheck();
    CallContext inner;
    try {
      inner = check.admit();
    } catch (PolicyDeniedException e) {
      check.finish(false, null);
      return valuesOf(check.handlerOf(e).handleDeniedInvocation(invocation, e));
    }
    Flux<Object> own =
        Flux.defer(() -> caller.call(() -> proceed(inner)))
            .contextWrite(context -> context.put(CallContext.class, inner));
    Flux<Object> values = check.awaitsFinish() ? finishing(check, own) : own;
    if (!method.checksResult()) {
      return values;
    }
    boolean one = method.delivery() == Delivery.ONE;
    return values
        .switchIfEmpty(judge(check, null, () -> check.checkAbsence(one)))
        .concatMap(value -> judge(check, value, () -> check.checkValue(value)));
  }

  /** Tells a tool's history of the end before the subscriber. Of several values it keeps none. */
  private Flux<Object> finishing(MethodCheck check, Flux<Object> values) {
    Flux<Object> told =
        method.delivery() == Delivery.ONE
            ? values.delayUntil(it -> finish(check, true, it))
            : values;
    return told.onErrorResume(failure -> finish(check, false, null).then(Mono.error(failure)))
        .concatWith(finish(check, true, null));
  }

  private Mono<Object> finish(MethodCheck check, boolean succeeded, @Nullable Object result) {
    return OffLoop.call(
        true,
        () -> {
          caller.run(() -> check.finish(succeeded, result));
          return null;
        });
  }

  private Flux<Object> proceed(CallContext inner) {
    try {
      return valuesOf(MethodCheck.proceed(inner, invocation));
    } catch (Throwable e) {
      return Flux.error(e);
    }
  }

  private Mono<Object> judge(
      MethodCheck check, @Nullable Object value, Supplier<@Nullable Object> judgement) {
    return Mono.defer(() ->
        OffLoop.call(check.mayBlockOn(value), () -> caller.<@Nullable Object>call(judgement)));
  }

  private Flux<Object> valuesOf(@Nullable Object result) {
    if (result instanceof Publisher<?> publisher) {
      return Flux.from(publisher);
    }
    return result != null
            && method.delivery() != Delivery.ONE
            && method.returnType().isInstance(result)
        ? Flux.from(adapterOf(method.returnType()).toPublisher(result))
        : Mono.justOrEmpty(result).flux();
  }

  private static ReactiveAdapter adapterOf(Class<?> type) {
    return Objects.requireNonNull(ReactiveAdapterRegistry.getSharedInstance().getAdapter(type));
  }
}
