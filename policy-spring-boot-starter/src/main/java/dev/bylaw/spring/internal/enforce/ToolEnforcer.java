package dev.bylaw.spring.internal.enforce;

import dev.bylaw.Action;
import dev.bylaw.Reach;
import dev.bylaw.ToolCall;
import dev.bylaw.spring.PolicyDeniedException;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Guards a tool that a model or an MCP client calls by name.
 *
 * <p>The tool may be a {@code @PolicyCheck} method. The call is then decided here, as that method
 * would put it, and the method's own check accepts the {@link Admission} instead of deciding again.
 */
public final class ToolEnforcer {
  private final PolicyEnforcer enforcer;
  private final Callers callers;
  private final DeclaredTools declaredTools;

  /** Creates an instance. */
  public ToolEnforcer(PolicyEnforcer enforcer, Callers callers, DeclaredTools declaredTools) {
    this.enforcer = enforcer;
    this.callers = callers;
    this.declaredTools = declaredTools;
  }

  /**
   * Decides the call and, if it may run, runs the tool on this thread as the caller.
   *
   * @param sent the call as it was sent; see {@link Caller#toolCall}
   * @throws PolicyDeniedException if the call is refused or awaits approval
   */
  public <T extends @Nullable Object> T run(Caller caller, ToolCall sent, Supplier<T> tool) {
    return callers.runAs(
        caller,
        () -> {
          try (Admission ignored = admit(caller, sent)) {
            return tool.get();
          }
        });
  }

  /** Whether to offer the tool: false if each call of it by this caller would be denied. */
  public boolean offers(Caller caller, String tool) {
    return enforcer.reach(caller, declaredTools.outline(caller.toolCall(tool, Map.of())))
        != Reach.NEVER;
  }

  private Admission admit(Caller caller, ToolCall sent) {
    DeclaredTools.Declared declared = declaredTools.complete(sent);
    Action action = declared.action();
    if (action != null) {
      enforcer.refuseEarly(caller, callers.action(action.name(), action.resource()));
    }
    return Admission.openWithPass(
        enforcer.enforce(caller, declared.call()), caller, declared.call());
  }
}
