package dev.bylaw.spring.enforce;

import static dev.bylaw.spring.PolicyAuthorizationManager.DECISION_ATTRIBUTE;

import dev.bylaw.Decision;
import dev.bylaw.Request;
import dev.bylaw.spring.CallContext;
import dev.bylaw.spring.PolicyGuard;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts the questions of application code to the enforcer. */
public final class DefaultPolicyGuard implements PolicyGuard {
  private final PolicyEnforcer enforcer;
  private final Callers callers;

  /** Creates a guard. */
  public DefaultPolicyGuard(PolicyEnforcer enforcer, Callers callers) {
    this.enforcer = enforcer;
    this.callers = callers;
  }

  @Override
  public Decision check(String action, @Nullable Object resource) {
    CallContext context = callers.capture();
    Attempt attempt = new Attempt.OfAction(context.action(action, resource), false);
    return enforcer.authorize(context, attempt).orThrow();
  }

  @Override
  public Decision checkTool(String tool, Map<String, ? extends @Nullable Object> arguments) {
    CallContext context = callers.capture();
    Attempt attempt = ToolInvocation.of(context.toolCall(tool, arguments));
    return enforcer.authorize(context, attempt).orThrow();
  }

  @Override
  public Set<String> permitted(@Nullable Object resource, String... actions) {
    CallContext context = callers.capture();
    Set<String> permitted = new LinkedHashSet<>(List.of(actions));
    permitted.removeIf(
        action -> !enforcer.previews().permits(context, context.action(action, resource)));
    return Collections.unmodifiableSet(permitted);
  }

  @Override
  public Optional<Decision> currentDecision() {
    CallContext context = CallContext.current();
    Decision granted = context.grant() != null ? context.grant().decision() : null;
    Request request = granted == null ? callers.requestWithin(context) : null;
    Object ofRequest = request != null ? request.attribute(DECISION_ATTRIBUTE) : null;
    return Optional.ofNullable(ofRequest instanceof Decision decision ? decision : granted);
  }
}
