package dev.bylaw.spring.method;

import dev.bylaw.Action;
import dev.bylaw.Decision;
import dev.bylaw.ToolCall;
import dev.bylaw.spring.CallContext;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.enforce.Attempt;
import dev.bylaw.spring.enforce.Callers;
import dev.bylaw.spring.enforce.Enforcement;
import dev.bylaw.spring.enforce.PolicyEnforcer;
import dev.bylaw.spring.enforce.Ruling;
import dev.bylaw.spring.enforce.ToolInvocation;
import dev.bylaw.spring.enforce.Verdict;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.expression.EvaluationException;
import org.springframework.security.authorization.method.MethodAuthorizationDeniedHandler;
import org.springframework.security.authorization.method.MethodInvocationResult;
import tools.jackson.core.JacksonException;

/** The checks of one invocation of a guarded method, and what the method then runs under. */
final class MethodCheck implements CallContext.Grant {

  private final Enforcement enforcement;
  private final PolicyEnforcer enforcer;

  private final CheckedMethod method;
  private final @Nullable Object target;
  private final @Nullable Object[] arguments;
  private final @Nullable ResultFilter filter;
  private volatile CallContext context;
  private @Nullable Decision decision;

  /** The grant of the method as a tool, while a history waits to hear from here how it ends. */
  private volatile @Nullable Verdict running;

  private volatile boolean resultPassed;
  private volatile @Nullable PolicyDeniedException refusal;
  private volatile @Nullable Object refusedResult;

  /** Set only from the end of one proxy's advice to the transaction of the next. */
  volatile boolean handedOn;

  MethodCheck(
      Enforcement enforcement,
      CheckedMethod method,
      CallContext context,
      MethodInvocation invocation) {
    this.enforcement = enforcement;
    this.enforcer = enforcement.enforcer();

    this.method = method;
    this.context = context;
    this.target = invocation.getThis();
    this.arguments = invocation.getArguments();
    this.filter = method.newFilter(enforcer, context);
  }

  /** Lets the invocation proceed if it may, and returns its result if that may be seen. */
  @Nullable Object guard(MethodInvocation invocation) throws Throwable {
    CallContext inner;
    try {
      inner = admit();
    } catch (PolicyDeniedException e) {
      finish(false, null);
      return handlerOf(e).handleDeniedInvocation(invocation, e);
    }

    if (!method.checksResult()) {
      return run(inner, invocation);
    }
    if (LaterResults.follows(invocation.getMethod().getReturnType())) {
      context = Callers.portable(context);
    }
    ResultAdvice.attach(this, invocation);
    try {
      return after(run(inner, invocation));
    } catch (PolicyDeniedException e) {
      if (!e.equals(refusal)) {
        throw e;
      }
      // Only out here: the transaction has rolled back, and no cache keeps the handler's answer.
      return handlerOf(e)
          .handleDeniedInvocationResult(new MethodInvocationResult(invocation, refusedResult), e);
    }
  }

  /** Makes the checks before the call, and returns the context that the method runs in. */
  CallContext admit() {
    decision = before();
    return context.under(this);
  }

  /** Meets the conditions that {@link #admit} would, for a method that waits for nothing itself. */
  void rehearse() {
    method.before().forEach(action -> rehearse(action, null));
  }

  /** Whether judging this content of the result may block. */
  boolean mayBlockOn(@Nullable Object content) {
    return method.after().stream().anyMatch(CheckedAction::callsBeans)
        || enforcement
            .blocking()
            .isFoundBy(() -> method.after().forEach(action -> rehearse(action, content)));
  }

  private void rehearse(CheckedAction action, @Nullable Object result) {
    if (action.filters() && result instanceof Collection<?> items) {
      items.forEach(item -> rehearse(action, item));
    } else {
      Action call = action.call(context, target, arguments, result);
      enforcer.previews().rehearse(context, call, action.notFound());
    }
  }

  /** Returns what the subscriber may see of one value; null for nothing. */
  @Nullable Object checkValue(Object value) {
    return filter != null ? filter.applyToValue(value) : checkEach(value);
  }

  /**
   * Checks that there were no values, and returns null.
   *
   * @param expected whether one was, so that a resource computed from it is missing
   */
  @Nullable Object checkAbsence(boolean expected) {
    if (filter != null) {
      return filter.apply(null);
    }
    if (expected) {
      return checkEach(null);
    }
    method.after().forEach(action -> checkWhole(action, null));
    return null;
  }

  /** Throws the refusal, unless something is to answer in the method's place. */
  MethodAuthorizationDeniedHandler handlerOf(PolicyDeniedException refused) {
    MethodAuthorizationDeniedHandler handler = method.deniedHandler();
    if (handler == null) {
      throw refused;
    }
    return handler;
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
  public boolean isWithinTool() {
    CallContext.Grant outer = context.grant();
    return method.isTool() || (outer != null && outer.isWithinTool());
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
    Decision first = method.isTool() ? checkTool(this::previewActions) : null;
    for (CheckedAction action : method.before()) {
      Decision own = check(action, null);
      first = first != null ? first : own;
    }
    // No result can get an unknown caller through, so the method does not even run.
    if (first == null && method.checksResult() && context.unknownBecause() != null) {
      CheckedAction action = method.after().get(0);
      return require(
          new Attempt.OfAction(context.action(action.name(), null), false, action.notFound()));
    }
    return first;
  }

  /** Runs the method itself, and checks what of its result is there, within its transaction. */
  @Nullable Object around(MethodInvocation invocation) throws Throwable {
    PolicyDeniedException earlier = refusal;
    if (earlier != null) {
      // Some advice is trying again.
      throw earlier;
    }
    Object result = invocation.proceed();
    if (filter != null) {
      return noteRefusal(result, () -> filter.judge(result));
    }
    if (result instanceof CompletableFuture<?> future
        && future.isDone()
        && !future.isCompletedExceptionally()) {
      return LaterResults.isLater(future.join())
          ? result
          : CompletableFuture.completedFuture(checkNow(future.join(), result));
    }
    // What comes later is followed outside the cache, which must not keep one caller's check.
    return LaterResults.isLater(result) ? result : checkNow(result, result);
  }

  /** Checks whatever {@link #around} has not: a cache hit, a fallback, or content yet to come. */
  private @Nullable Object after(@Nullable Object result) {
    PolicyDeniedException swallowed = refusal;
    if (swallowed != null && !LaterResults.isLater(result)) {
      throw swallowed;
    }
    if (filter != null) {
      return noteRefusal(result, () -> filter.apply(result));
    }
    if (resultPassed) {
      return result;
    }
    if (!LaterResults.isLater(result)) {
      return checkNow(result, result);
    }
    for (CheckedAction action : method.after()) {
      if (!action.checksWholeResult()) {
        require(action.unevaluated(context, "the result has no content yet"));
      }
    }
    context = Callers.portable(context);
    return LaterResults.guard(
        result,
        content -> {
          if (!resultPassed) {
            method.after().stream()
                .filter(CheckedAction::checksWholeResult)
                .forEach(action -> check(action, content));
          }
        },
        this::mayBlockOn);
  }

  LookupScope openLookups() {
    return method.openLookups();
  }

  /** Checks the content that is there of what the method has returned. */
  private @Nullable Object checkNow(@Nullable Object content, @Nullable Object returned) {
    Object checked = noteRefusal(returned, () -> checkEach(content));
    resultPassed = true;
    return checked;
  }

  private @Nullable Object checkEach(@Nullable Object content) {
    Object checked = content;
    for (CheckedAction action : method.after()) {
      if (action.checksWholeResult()) {
        checked = LaterResults.guard(checked, each -> check(action, each), this::mayBlockOn);
      } else {
        check(action, checked);
      }
    }
    return checked;
  }

  private @Nullable Object noteRefusal(
      @Nullable Object returned, Supplier<@Nullable Object> check) {
    try {
      return check.get();
    } catch (PolicyDeniedException e) {
      refusedResult = returned;
      refusal = e;
      throw e;
    }
  }

  private Decision checkWhole(CheckedAction action, @Nullable Object result) {
    return require(
        new Attempt.OfAction(context.action(action.name(), result), true, action.notFound()));
  }

  private Decision check(CheckedAction action, @Nullable Object result) {
    if (action.checksWholeResult()) {
      return checkWhole(action, action.asResource(result));
    }
    try (LookupScope ignored = action.openLookups()) {
      Action call;
      try {
        call = action.call(context, target, arguments, result);
      } catch (EvaluationException e) {
        return require(action.unevaluated(context, e.getMessage()));
      }
      return require(new Attempt.OfAction(call, false, action.notFound()));
    }
  }

  /** Returns the ruling on the first action that would be refused before the call, if any. */
  private @Nullable Ruling previewActions() {
    for (CheckedAction action : method.before()) {
      Ruling ruling;
      try {
        ruling = action.preview(enforcer.previews(), context, target, arguments);
      } catch (EvaluationException e) {
        ruling = enforcer.previews().preview(action.unevaluated(context, e.getMessage()));
      }
      if (!ruling.decision().permitted()) {
        return ruling;
      }
    }
    return null;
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
    if (outer != null && outer.redeem(context.principal(), invocation.call())) {
      return outer.decision();
    }
    Verdict verdict = enforcer.authorize(context, invocation);
    running = verdict.awaitsFinish() ? verdict : null;
    return verdict.orThrow();
  }

  /** Runs the method, and tells the conversation's history how it has ended. */
  private @Nullable Object run(CallContext inner, MethodInvocation invocation) throws Throwable {
    Object result;
    try {
      result = proceed(inner, invocation);
    } catch (Throwable failure) {
      finish(false, null);
      throw failure;
    }
    if (running != null && result instanceof CompletionStage<?> future) {
      return future.whenComplete((value, failure) -> finish(failure == null, value));
    }
    if (running != null && !LaterResults.isLater(result)) {
      finish(true, result);
    }
    return result;
  }

  boolean awaitsFinish() {
    return running != null;
  }

  void finish(boolean succeeded, @Nullable Object result) {
    Verdict verdict = running;
    running = null;
    if (verdict != null) {
      verdict.finish(succeeded, () -> method.isPublished() ? ToolJson.write(result) : result);
    }
  }

  private Decision require(Attempt attempt) {
    return enforcer.authorize(context, attempt).orThrow();
  }
}
