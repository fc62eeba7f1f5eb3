package dev.bylaw.spring.method;

import dev.bylaw.Action;
import dev.bylaw.Decision;
import dev.bylaw.Request;
import dev.bylaw.ToolCall;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.enforce.ActionEnforcer;
import dev.bylaw.spring.enforce.Admission;
import dev.bylaw.spring.enforce.Caller;
import dev.bylaw.spring.enforce.Callers;
import dev.bylaw.spring.enforce.Judged;
import dev.bylaw.spring.enforce.PolicyEnforcer;
import dev.bylaw.spring.enforce.ToolInvocation;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.expression.EvaluationException;
import tools.jackson.core.JacksonException;

/** The checks of one invocation of a guarded method. */
final class MethodCheck {

  /** What all checks share. */
  record Context(
      CheckedMethods methods, PolicyEnforcer enforcer, ActionEnforcer actions, Callers callers) {}

  private final Context context;
  private final CheckedMethod method;
  private final @Nullable Object target;
  private final @Nullable Object[] arguments;
  private final Caller caller;
  private volatile @Nullable Request request;
  private volatile boolean resultPassed;
  private volatile @Nullable PolicyDeniedException refusal;

  MethodCheck(Context context, CheckedMethod method, MethodInvocation invocation) {
    this.context = context;
    this.method = method;
    this.target = invocation.getThis();
    this.arguments = invocation.getArguments();
    this.caller = context.callers().current();
    this.request = context.callers().request();
    if (method.checksResult() && LaterResults.follows(invocation.getMethod().getReturnType())) {
      copyRequest();
    }
  }

  /** Returns the decision that lets the method run; null if only its result is checked. */
  @Nullable Decision before() {
    boolean hasAction = method.action() != null;
    // No result can get an unknown caller through, so the method does not even run.
    if (hasAction && method.checksResult() && caller.unknownBecause() != null) {
      return context.enforcer().enforce(caller, action(null));
    }
    if (!hasAction || method.checksResult()) {
      return method.isTool() ? checkTool(() -> null) : null;
    }
    if (!method.isTool()) {
      return checkAction(null);
    }
    Decision decision = checkTool(this::previewAction);
    checkAction(null);
    return decision;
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
  @Nullable Object after(@Nullable Object result) {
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
      context
          .enforcer()
          .deny(
              caller,
              action(null),
              "Could not evaluate the resource: the result has no content yet");
      return result;
    }
    copyRequest();
    return LaterResults.guard(
        result,
        content -> {
          if (!resultPassed) {
            checkAction(content);
          }
        });
  }

  LookupScope openLookups() {
    return context.methods().openLookups();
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
      return context.actions().enforceOnResult(caller, action(result));
    }
    try (LookupScope ignored = context.methods().openLookups(method)) {
      Object resource;
      try {
        resource = method.resource(target, arguments, result);
      } catch (EvaluationException e) {
        return context.enforcer().deny(caller, action(null), unevaluated(e));
      }
      return context.actions().enforce(caller, action(resource));
    }
  }

  private Judged previewAction() {
    try (LookupScope ignored = context.methods().openLookups(method)) {
      return context.actions().preview(caller, action(method.resource(target, arguments, null)));
    } catch (EvaluationException e) {
      return new Judged(action(null), Decision.denied(unevaluated(e)));
    }
  }

  private Decision checkTool(Supplier<@Nullable Judged> nextAction) {
    ToolCall outline = method.outline(caller.toolCall("", Map.of()));
    ToolInvocation invocation;
    try {
      invocation = method.invocation(outline, target, arguments, nextAction);
    } catch (EvaluationException e) {
      return context
          .enforcer()
          .deny(caller, outline, "Could not evaluate the command: " + e.getMessage());
    } catch (JacksonException e) {
      return context
          .enforcer()
          .deny(caller, outline, "Could not read the arguments as JSON: " + e.getOriginalMessage());
    }
    Decision made = Admission.redeem(caller, invocation.call());
    return made != null ? made : context.enforcer().enforceTool(caller, invocation);
  }

  private void copyRequest() {
    request = context.callers().portable(caller).request();
  }

  private Action action(@Nullable Object resource) {
    return new Action(Objects.requireNonNull(method.action()), resource, request);
  }

  private static String unevaluated(EvaluationException failure) {
    return "Could not evaluate the resource: " + failure.getMessage();
  }
}
