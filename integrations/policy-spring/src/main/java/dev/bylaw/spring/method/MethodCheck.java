package dev.bylaw.spring.method;

import dev.bylaw.Action;
import dev.bylaw.Decision;
import dev.bylaw.ToolCall;
import dev.bylaw.spring.CallContext;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.enforce.Attempt;
import dev.bylaw.spring.enforce.Callers;
import dev.bylaw.spring.enforce.PolicyEnforcer;
import dev.bylaw.spring.enforce.Ruling;
import dev.bylaw.spring.enforce.ToolInvocation;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.expression.EvaluationException;
import tools.jackson.core.JacksonException;

/** The checks of one invocation of a guarded method, and what the method then runs under. */
final class MethodCheck implements CallContext.Grant {
  private static final String UNEVALUATED = "Could not evaluate the resource: ";

  private final PolicyEnforcer enforcer;

  private final CheckedMethod method;
  private final @Nullable Object target;
  private final @Nullable Object[] arguments;
  private volatile CallContext context;
  private @Nullable Decision decision;
  private volatile boolean resultPassed;
  private volatile @Nullable PolicyDeniedException refusal;

  /** Set only from the end of one proxy's advice to the transaction of the next. */
  volatile boolean handedOn;

  MethodCheck(
      PolicyEnforcer enforcer,
      CheckedMethod method,
      CallContext context,
      MethodInvocation invocation) {
    this.enforcer = enforcer;

    this.method = method;
    this.context = context;
    this.target = invocation.getThis();
    this.arguments = invocation.getArguments();
  }

  /** Lets the invocation proceed if it may, and returns its result if that may be seen. */
  @Nullable Object guard(MethodInvocation invocation) throws Throwable {
    decision = before();
    CallContext inner = context.under(this);
    if (!method.checksResult()) {
      return proceed(inner, invocation);
    }
    if (LaterResults.follows(invocation.getMethod().getReturnType())) {
      context = Callers.portable(context);
    }
    ResultAdvice.attach(this, invocation);
    return after(proceed(inner, invocation));
  }

  static @Nullable Object proceed(CallContext context, MethodInvocation invocation)
      throws Throwable {
    CallContext outer = context.enter();
    try {
      return invocation.proceed();
    } finally {
      outer.enter();
    }
  }

  @Override
  public @Nullable Decision decision() {
    return decision;
  }

  @Override
  public void refusedWithin(Supplier<PolicyDeniedException> refusal) {
    CallContext.Grant outer = context.grant();
    if (outer != null) {
      outer.refusedWithin(refusal);
    }
  }

  /** Returns the decision that lets the method run; null if only its result is checked. */
  private @Nullable Decision before() {
    // No result can get an unknown caller through, so the method does not even run.
    if (method.checksResult() && context.unknownBecause() != null) {
      return require(new Attempt.OfAction(action(null), false));
    }
    if (method.action() == null || method.checksResult()) {
      return method.isTool() ? checkTool(() -> null) : null;
    }
    if (!method.isTool()) {
      return checkAction(null);
    }
    Decision ofTool = checkTool(this::previewAction);
    checkAction(null);
    return ofTool;
  }

  /** Runs the method itself, and checks what of its result is there, within its transaction. */
  @Nullable Object around(MethodInvocation invocation) throws Throwable {
    PolicyDeniedException earlier = refusal;
    if (earlier != null) {
      // Some advice is trying again.
      throw earlier;
    }
    Object result = invocation.proceed();
    try {
      if (result instanceof CompletableFuture<?> future
          && future.isDone()
          && !future.isCompletedExceptionally()) {
        return LaterResults.isLater(future.join())
            ? result
            : CompletableFuture.completedFuture(checkNow(future.join()));
      }
      // What comes later is followed outside the cache, which must not keep one caller's check.
      return LaterResults.isLater(result) ? result : checkNow(result);
    } catch (PolicyDeniedException e) {
      refusal = e;
      throw e;
    }
  }

  /** Checks whatever {@link #around} has not: a cache hit, a fallback, or content yet to come. */
  private @Nullable Object after(@Nullable Object result) {
    PolicyDeniedException swallowed = refusal;
    if (swallowed != null && !LaterResults.isLater(result)) {
      throw swallowed;
    }
    if (resultPassed) {
      return result;
    }
    if (!LaterResults.isLater(result)) {
      return checkNow(result);
    }
    if (!method.checksWholeResult()) {
      require(new Attempt.Denied(action(null), UNEVALUATED + "the result has no content yet"));
      return result;
    }
    context = Callers.portable(context);
    return LaterResults.guard(
        result,
        content -> {
          if (!resultPassed) {
            checkAction(content);
          }
        });
  }

  LookupScope openLookups() {
    return method.openLookups(true);
  }

  private @Nullable Object checkNow(@Nullable Object result) {
    Object checked = result;
    if (method.checksWholeResult()) {
      checked = LaterResults.guard(result, this::checkAction);
    } else {
      checkAction(result);
    }
    resultPassed = true;
    return checked;
  }

  private Decision checkAction(@Nullable Object result) {
    if (method.checksWholeResult()) {
      return require(new Attempt.OfAction(action(result), true));
    }
    try (LookupScope ignored = method.openLookups(false)) {
      Object resource;
      try {
        resource = method.resource(target, arguments, result);
      } catch (EvaluationException e) {
        return require(new Attempt.Denied(action(null), UNEVALUATED + e.getMessage()));
      }
      return require(new Attempt.OfAction(action(resource), false));
    }
  }

  private Ruling previewAction() {
    try (LookupScope ignored = method.openLookups(false)) {
      return enforcer.previews().preview(context, action(method.resource(target, arguments, null)));
    } catch (EvaluationException e) {
      return new Ruling(action(null), Decision.denied(UNEVALUATED + e.getMessage()));
    }
  }

  private @Nullable Decision checkTool(Supplier<@Nullable Ruling> nextAction) {
    ToolCall outline = method.outline(context.toolCall("", Map.of()));
    ToolInvocation invocation;
    try {
      invocation = method.invocation(outline, target, arguments, nextAction);
    } catch (EvaluationException e) {
      String reason = "Could not evaluate the command: " + e.getMessage();
      return require(new Attempt.Denied(outline, reason));
    } catch (JacksonException e) {
      String reason = "Could not read the arguments as JSON: " + e.getOriginalMessage();
      return require(new Attempt.Denied(outline, reason));
    }
    CallContext.Grant outer = context.grant();
    return outer != null && outer.redeem(context.principal(), invocation.call())
        ? outer.decision()
        : require(invocation);
  }

  private Decision require(Attempt attempt) {
    return enforcer.authorize(context, attempt).orThrow();
  }

  private Action action(@Nullable Object resource) {
    return context.action(Objects.requireNonNull(method.action()), resource);
  }
}
