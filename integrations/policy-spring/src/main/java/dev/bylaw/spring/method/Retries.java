package dev.bylaw.spring.method;

import dev.bylaw.spring.PolicyDeniedException;
import java.util.function.Function;
import org.aopalliance.aop.Advice;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;
import org.springframework.aop.Advisor;
import org.springframework.aop.PointcutAdvisor;
import org.springframework.aop.ProxyMethodInvocation;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.support.DefaultPointcutAdvisor;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.resilience.retry.AbstractRetryInterceptor;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/**
 * Carries a refusal past {@code @Retryable}, Spring Framework's or Spring Retry's. Both would run
 * the method again for any exception, and neither can be told otherwise from outside. So an advisor
 * just inside the retry turns the refusal into a return, and one just outside throws it again.
 */
final class Retries {
  private static final String REFUSAL = Retries.class.getName();
  private static final MethodInterceptor HOLD = Retries::hold;
  private static final MethodInterceptor RELEASE = Retries::release;

  private Retries() {}

  /** Surrounds each retrying advice of the proxy. */
  static void stopAtRefusals(Advised proxy) {
    if (proxy.isFrozen() || proxy.indexOf(HOLD) >= 0) {
      return;
    }
    Advisor[] advisors = proxy.getAdvisors();
    for (int i = advisors.length - 1; i >= 0; i--) {
      if (advisors[i] instanceof PointcutAdvisor advisor && retries(advisor.getAdvice())) {
        proxy.addAdvisor(i + 1, new DefaultPointcutAdvisor(advisor.getPointcut(), HOLD));
        proxy.addAdvisor(i, new DefaultPointcutAdvisor(advisor.getPointcut(), RELEASE));
      }
    }
  }

  private static boolean retries(Advice advice) {
    return advice instanceof AbstractRetryInterceptor
        || advice.getClass().getName().startsWith("org.springframework.retry.");
  }

  private static @Nullable Object release(MethodInvocation invocation) throws Throwable {
    // Each attempt is a clone of the invocation, and clones share their attributes.
    ProxyMethodInvocation shared = (ProxyMethodInvocation) invocation;
    Object result = invocation.proceed();
    if (shared.getUserAttribute(REFUSAL) instanceof Exception refusal) {
      throw refusal;
    }
    return result != null && isReactive(invocation) ? Signals.release(result) : result;
  }

  private static @Nullable Object hold(MethodInvocation invocation) throws Throwable {
    try {
      Object result = invocation.proceed();
      return result != null && isReactive(invocation) ? Signals.hold(result) : result;
    } catch (Exception e) {
      // The method may have met the refusal in a future, which wraps it.
      if (!(NestedExceptionUtils.getMostSpecificCause(e) instanceof PolicyDeniedException)) {
        throw e;
      }
      ((ProxyMethodInvocation) invocation).setUserAttribute(REFUSAL, e);
      return null;
    }
  }

  private static boolean isReactive(MethodInvocation invocation) {
    return LaterResults.isPublisher(invocation.getMethod().getReturnType());
  }

  /** The same for a refusal that a publisher signals, which is retried by subscribing again. */
  private static final class Signals {
    static Object hold(Object result) {
      Function<PolicyDeniedException, Mono<Object>> complete =
          refusal ->
              Mono.deferContextual(context -> {
                context.<Sinks.Empty<Object>>get(REFUSAL).tryEmitError(refusal);
                return Mono.empty();
              });
      return asGiven(
          result,
          Flux.<Object>from((Publisher<?>) result)
              .onErrorResume(PolicyDeniedException.class, complete));
    }

    static Object release(Object result) {
      return asGiven(
          result,
          Flux.defer(() -> {
            Sinks.Empty<Object> ending = Sinks.empty();
            return Flux.<Object>from((Publisher<?>) result)
                .contextWrite(context -> context.put(REFUSAL, ending))
                .doOnComplete(ending::tryEmitEmpty)
                .concatWith(ending.asMono());
          }));
    }

    private static Object asGiven(Object given, Flux<Object> changed) {
      return given instanceof Mono ? changed.singleOrEmpty() : changed;
    }
  }
}
