package dev.bylaw.spring.internal.enforce;

import dev.bylaw.Action;
import dev.bylaw.Decision;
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
   * @throws PolicyDeniedException if the call is refused or awaits approval
   */
  public <T extends @Nullable Object> T run(
      Caller caller,
      OfferedTool tool,
      Map<String, ? extends @Nullable Object> arguments,
      Supplier<T> work) {
    return callers.runAs(
        caller,
        () -> {
          try (Admission ignored = admit(caller, tool, arguments)) {
            return work.get();
          }
        });
  }

  /** Whether to offer the tool: false if each call of it by this caller would be denied. */
  public boolean offers(Caller caller, OfferedTool tool) {
    ToolCall outline = declaredTools.outline(tool, caller.toolCall(tool.name(), Map.of()));
    return enforcer.reach(caller, outline) != Reach.NEVER;
  }

  private Admission admit(
      Caller caller, OfferedTool tool, Map<String, ? extends @Nullable Object> arguments) {
    DeclaredTools.Declared declared =
        declaredTools.complete(tool, caller.toolCall(tool.name(), arguments));
    Action action = declared.action();
    Decision decision =
        enforcer.enforceTool(
            caller,
            declared.call(),
            action != null ? callers.action(action.name(), action.resource()) : null);
    return Admission.openWithPass(decision, caller, declared.call());
  }
}
