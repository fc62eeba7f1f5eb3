package dev.bylaw.spring.method;

import dev.bylaw.spring.CallContext;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.Advisor;
import org.springframework.aop.Pointcut;
import org.springframework.aop.ProxyMethodInvocation;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.aop.support.DefaultPointcutAdvisor;

/**
 * Checks a result right behind its method. A Spring Data repository is a proxy that opens its own
 * transactions, so there the check is handed on to an advisor inside that proxy.
 */
final class ResultAdvice {
  private static final String CHECK = ResultAdvice.class.getName();

  private static final String TRANSACTIONS =
      "org.springframework.transaction.interceptor.TransactionInterceptor";

  private static final Advisor INNER =
      new DefaultPointcutAdvisor((MethodInterceptor) ResultAdvice::takeOver);

  private final Advisor checking;
  private final Advisor handingOn;

  ResultAdvice(Pointcut guarded) {
    checking = new DefaultPointcutAdvisor(guarded, (MethodInterceptor) ResultAdvice::check);
    handingOn = new DefaultPointcutAdvisor(guarded, (MethodInterceptor) ResultAdvice::handOn);
  }

  static void attach(MethodCheck check, MethodInvocation invocation) {
    ((ProxyMethodInvocation) invocation).setUserAttribute(CHECK, check);
  }

  void addTo(Advised proxy) {
    if (proxy.indexOf(checking) < 0 && proxy.indexOf(handingOn) < 0) {
      boolean inside =
          AopProxyUtils.getSingletonTarget(proxy) instanceof Advised inner && addInside(inner);
      proxy.addAdvisor(inside ? handingOn : checking);
    }
  }

  private static boolean addInside(Advised inner) {
    Advisor[] advisors = inner.getAdvisors();
    for (int i = 0; i < advisors.length && !inner.isFrozen(); i++) {
      if (advisors[i].getAdvice().getClass().getName().equals(TRANSACTIONS)) {
        inner.addAdvisor(i + 1, INNER);
        return true;
      }
    }
    return false;
  }

  private static @Nullable Object handOn(MethodInvocation invocation) throws Throwable {
    MethodCheck check = attached(invocation);
    if (check == null) {
      return invocation.proceed();
    }
    check.handedOn = true;
    try {
      return MethodCheck.proceed(CallContext.current().under(check), invocation);
    } finally {
      check.handedOn = false;
    }
  }

  private static @Nullable Object takeOver(MethodInvocation invocation) throws Throwable {
    if (!(CallContext.current().grant() instanceof MethodCheck check && check.handedOn)) {
      return invocation.proceed();
    }
    check.handedOn = false;

    // A query method has no transaction by default, so its entities would be detached at once.
    try (LookupScope ignored =
        LookupScope.isRepositoryQuery(invocation.getMethod())
            ? check.openLookups()
            : LookupScope.NONE) {
      return check.around(invocation);
    }
  }

  private static @Nullable Object check(MethodInvocation invocation) throws Throwable {
    MethodCheck check = attached(invocation);
    return check != null ? check.around(invocation) : invocation.proceed();
  }

  private static @Nullable MethodCheck attached(MethodInvocation invocation) {
    return (MethodCheck) ((ProxyMethodInvocation) invocation).getUserAttribute(CHECK);
  }
}
