package dev.bylaw.spring.method;

import dev.bylaw.spring.CallContext;
import dev.bylaw.spring.enforce.Enforcement;
import java.lang.reflect.Method;
import java.util.Collection;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.Advisor;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.support.StaticMethodMatcherPointcutAdvisor;
import org.springframework.core.Ordered;
import org.springframework.security.authorization.method.AuthorizationAdvisor;
import org.springframework.util.Assert;

/**
 * Enforces {@code @PolicyCheck}, ahead of all other advice. As an {@link AuthorizationAdvisor} it
 * also joins the proxies that Spring Security makes for {@code @AuthorizeReturnObject}.
 *
 * <p>A check of {@code #result} has to be inside the transaction, to roll it back, and outside the
 * cache, to see its hits. So a second advisor checks the result right behind the method, and this
 * one checks it whenever the call never got that far.
 */
public final class PolicyCheckAdvisor extends StaticMethodMatcherPointcutAdvisor
    implements AuthorizationAdvisor {
  private static final long serialVersionUID = 1L;

  private final transient CheckedMethods methods;
  private final transient Enforcement enforcement;
  private final transient ResultAdvice results = new ResultAdvice(this);

  /** Creates the advisor. */
  public PolicyCheckAdvisor(CheckedMethods methods, Enforcement enforcement) {
    this.methods = methods;
    this.enforcement = enforcement;
    setClassFilter(type -> !methods.in(type).isEmpty());
    setAdvice(this);
    setOrder(Ordered.HIGHEST_PRECEDENCE + 2);
  }

  @Override
  public boolean matches(Method method, Class<?> targetClass) {
    return methods.find(method, targetClass) != null;
  }

  @Override
  public @Nullable Object invoke(MethodInvocation invocation) throws Throwable {
    Object target = invocation.getThis();
    Class<?> type = target != null ? target.getClass() : invocation.getMethod().getDeclaringClass();
    CheckedMethod method = methods.find(invocation.getMethod(), type);
    Assert.state(method != null, "The proxy's target is not of the class that was advised");
    if (method.delivery() != Delivery.AT_ONCE) {
      return ReactiveCheck.guard(enforcement, method, invocation);
    }
    CallContext context = enforcement.callers().capture();
    return new MethodCheck(enforcement, method, context, invocation).guard(invocation);
  }

  /**
   * Puts this advisor first in a proxy, and the check of results last. Order alone cannot: {@code
   * Async} puts itself in front of it, and transactions already have the lowest precedence.
   */
  void arrange(Advised proxy, Collection<CheckedMethod> guarded) {
    if (proxy.indexOf((Advisor) this) > 0) {
      proxy.removeAdvisor(this);
      proxy.addAdvisor(0, this);
    }
    if (guarded.stream().anyMatch(CheckedMethod::checksResult)) {
      results.addTo(proxy);
    }
  }
}
