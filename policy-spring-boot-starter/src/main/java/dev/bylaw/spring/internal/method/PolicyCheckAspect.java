package dev.bylaw.spring.internal.method;

import dev.bylaw.Action;
import dev.bylaw.Decision;
import dev.bylaw.ToolCall;
import dev.bylaw.spring.internal.enforce.Admission;
import dev.bylaw.spring.internal.enforce.Caller;
import dev.bylaw.spring.internal.enforce.Callers;
import dev.bylaw.spring.internal.enforce.PolicyEnforcer;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.Advisor;
import org.springframework.aop.ProxyMethodInvocation;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.support.DefaultPointcutAdvisor;
import org.springframework.aop.support.StaticMethodMatcherPointcutAdvisor;
import org.springframework.core.Ordered;
import org.springframework.expression.EvaluationException;
import org.springframework.util.Assert;
import org.springframework.util.function.SingletonSupplier;

/**
 * Enforces {@code @PolicyCheck}, ahead of all other advice.
 *
 * <p>A check of {@code #result} has to be inside the transaction, to roll it back, and outside the
 * cache, to see its hits. So a second advisor checks the result right behind the method, and this
 * one checks it whenever the call never got that far.
 */
public final class PolicyCheckAspect extends StaticMethodMatcherPointcutAdvisor {
  private static final long serialVersionUID = 1L;
  private static final String RESULT_CHECK = PolicyCheckAspect.class.getName() + ".RESULT_CHECK";

  private final transient CheckedMethods methods;
  private final transient SingletonSupplier<PolicyEnforcer> enforcer;
  private final transient SingletonSupplier<Callers> callers;
  private final transient Advisor resultAdvisor;

  /** Creates the aspect. Advisors are created early, so it looks up its collaborators late. */
  public PolicyCheckAspect(
      CheckedMethods methods, Supplier<PolicyEnforcer> enforcer, Supplier<Callers> callers) {
    this.methods = methods;
    this.enforcer = SingletonSupplier.of(enforcer);
    this.callers = SingletonSupplier.of(callers);
    this.resultAdvisor =
        new DefaultPointcutAdvisor(this, (MethodInterceptor) PolicyCheckAspect::checkResult);
    setClassFilter(type -> !methods.in(type).isEmpty());
    setAdvice((MethodInterceptor) this::check);
    setOrder(Ordered.HIGHEST_PRECEDENCE + 2);
  }

  @Override
  public boolean matches(Method method, Class<?> targetClass) {
    return methods.find(method, targetClass) != null;
  }

  /**
   * Puts this aspect first in a proxy, and the check of results last. Order alone cannot: {@code
   * Async} puts itself in front of it, and transactions already have the lowest precedence.
   */
  void arrange(Advised proxy, Collection<CheckedMethod> guarded) {
    if (proxy.indexOf(this) > 0) {
      proxy.removeAdvisor(this);
      proxy.addAdvisor(0, this);
    }
    if (guarded.stream().anyMatch(CheckedMethod::checksResult)
        && proxy.indexOf(resultAdvisor) < 0) {
      proxy.addAdvisor(resultAdvisor);
    }
  }

  private @Nullable Object check(MethodInvocation invocation) throws Throwable {
    Object target = invocation.getThis();
    Class<?> type = target != null ? target.getClass() : invocation.getMethod().getDeclaringClass();
    CheckedMethod method = methods.find(invocation.getMethod(), type);
    Assert.state(method != null, "The proxy's target is not of the class that was advised");
    Check check = new Check(method, invocation.getArguments());
    Decision decision = check.before();
    if (method.checksResult()) {
      ((ProxyMethodInvocation) invocation).setUserAttribute(RESULT_CHECK, check);
    }
    Object result;
    try (Admission ignored = Admission.open(decision)) {
      result = invocation.proceed();
    }
    if (method.checksResult() && !check.resultChecked) {
      check.after(result);
    }
    return result;
  }

  private static @Nullable Object checkResult(MethodInvocation invocation) throws Throwable {
    Object result = invocation.proceed();
    if (((ProxyMethodInvocation) invocation).getUserAttribute(RESULT_CHECK)
        instanceof Check check) {
      check.after(result);
    }
    return result;
  }

  /** The checks of one invocation. */
  private final class Check {
    private final PolicyEnforcer enforcer = PolicyCheckAspect.this.enforcer.obtain();
    private final Callers callers = PolicyCheckAspect.this.callers.obtain();
    private final Caller caller = callers.current();
    private final CheckedMethod method;
    private final @Nullable Object[] arguments;
    private boolean resultChecked;

    Check(CheckedMethod method, @Nullable Object[] arguments) {
      this.method = method;
      this.arguments = arguments;
    }

    /** Returns the decision that lets the method run; null if only its result is checked. */
    @Nullable Decision before() {
      String name = method.action();
      // No result can get an unknown caller through, so the method does not even run.
      if (name == null || (method.checksResult() && caller.unknownBecause() == null)) {
        return method.isTool() ? checkTool(null) : null;
      }
      if (method.checksResult()) {
        return enforcer.enforce(caller, callers.action(name, null));
      }
      return checkAction(name, null, method.isTool());
    }

    void after(@Nullable Object result) {
      checkAction(Objects.requireNonNull(method.action()), result, false);
      resultChecked = true;
    }

    private Decision checkAction(String name, @Nullable Object result, boolean withTool) {
      Action action;
      try {
        action = callers.action(name, method.resource(arguments, result));
      } catch (EvaluationException e) {
        return enforcer.deny(
            caller,
            callers.action(name, null),
            "Could not evaluate the resource: " + e.getMessage());
      }
      if (!withTool) {
        return enforcer.enforce(caller, action);
      }
      Decision decision = checkTool(action);
      enforcer.enforce(caller, action);
      return decision;
    }

    private Decision checkTool(@Nullable Action next) {
      ToolCall call = method.outline(caller.toolCall("", Map.of()));
      try {
        call = method.fill(call, arguments);
      } catch (EvaluationException e) {
        return enforcer.deny(caller, call, "Could not evaluate the command: " + e.getMessage());
      }
      Decision made = Admission.redeem(caller, call);
      return made != null ? made : enforcer.enforceTool(caller, call, next);
    }
  }
}
