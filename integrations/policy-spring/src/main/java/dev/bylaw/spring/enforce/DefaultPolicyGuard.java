package dev.bylaw.spring.enforce;

import dev.bylaw.Decision;
import dev.bylaw.Request;
import dev.bylaw.spring.PolicyAuthorizationManager;
import dev.bylaw.spring.PolicyGuard;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts the questions of application code to the enforcer. */
public final class DefaultPolicyGuard implements PolicyGuard {
  private final PolicyEnforcer enforcer;
  private final ActionEnforcer actions;
  private final Callers callers;

  /** Creates a guard. */
  public DefaultPolicyGuard(PolicyEnforcer enforcer, Callers callers) {
    this.enforcer = enforcer;
    this.actions = new ActionEnforcer(enforcer);
    this.callers = callers;
  }

  @Override
  public Decision check(String action, @Nullable Object resource) {
    return actions.enforce(callers.current(), callers.action(action, resource));
  }

  @Override
  public Decision checkTool(String tool, Map<String, ? extends @Nullable Object> arguments) {
    Caller caller = callers.current();
    return enforcer.enforce(caller, caller.toolCall(tool, arguments));
  }

  @Override
  public Set<String> permitted(@Nullable Object resource, String... actions) {
    Caller caller = callers.current();
    Set<String> permitted = new LinkedHashSet<>();
    for (String action : actions) {
      if (enforcer.settings().auditOnly()
          || this.actions
              .preview(caller, callers.action(action, resource))
              .decision()
              .permitted()) {
        permitted.add(action);
      }
    }
    return Collections.unmodifiableSet(permitted);
  }

  @Override
  public Optional<Decision> currentDecision() {
    return Optional.ofNullable(Admission.currentDecision()).or(this::requestDecision);
  }

  private Optional<Decision> requestDecision() {
    Request request = callers.request();
    return request != null
            && request.attribute(PolicyAuthorizationManager.DECISION_ATTRIBUTE)
                instanceof Decision decision
        ? Optional.of(decision)
        : Optional.empty();
  }
}
