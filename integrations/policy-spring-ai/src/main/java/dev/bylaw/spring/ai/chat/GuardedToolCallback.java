package dev.bylaw.spring.ai.chat;

import dev.bylaw.spring.CallContext;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.ai.internal.ToolCalls;
import dev.bylaw.spring.ai.internal.ToolRun;
import dev.bylaw.spring.approval.ApprovalRequiredException;
import dev.bylaw.spring.enforce.Verdict;
import dev.bylaw.spring.method.OfferedTool;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.ai.tool.execution.ToolExecutionException;
import org.springframework.ai.tool.metadata.ToolMetadata;

/**
 * A tool that runs only if the policies allow, and otherwise has the refusal as its result. It
 * carries its caller, as the tool context is sent to MCP servers and must hold no credentials.
 */
final class GuardedToolCallback implements ToolCallback {
  private final ToolCallback tool;
  private final ToolDefinition definition;
  private final OfferedTool offered;
  private final ToolCalls calls;
  private final Supplier<CallContext> caller;
  private volatile boolean refused;

  /** Guards a tool. A guard that it already has is replaced, so a call is decided once. */
  GuardedToolCallback(ToolCallback tool, ToolCalls calls, Supplier<CallContext> caller) {
    ToolMethods.requireChecksInForce(tool);
    this.tool = tool instanceof GuardedToolCallback guarded ? guarded.tool : tool;
    this.definition = tool.getToolDefinition();
    this.offered = ToolMethods.identify(this.tool);
    this.calls = calls;
    this.caller = caller;
  }

  CallContext caller() {
    return caller.get();
  }

  boolean isOffered() {
    return calls.offers(caller(), offered);
  }

  /** Whether any call through this instance has been refused. */
  boolean hasRefused() {
    return refused;
  }

  @Override
  public ToolDefinition getToolDefinition() {
    return definition;
  }

  @Override
  public ToolMetadata getToolMetadata() {
    return tool.getToolMetadata();
  }

  @Override
  public String call(String input) {
    return guard(input, () -> tool.call(input));
  }

  @Override
  public String call(String input, @Nullable ToolContext context) {
    return guard(input, () -> tool.call(input, context));
  }

  private String guard(String input, Supplier<String> work) {
    CallContext context = caller();
    try {
      ToolRun run = authorize(context, input);
      return run.verdict() instanceof Verdict.Refusal refusal
          ? refuse(refusal.toException(), context, input)
          : run(run, context, work);
    } catch (PolicyDeniedException e) {
      return refuse(e, context, input);
    } catch (ToolExecutionException e) {
      // A check inside the tool, such as that of a named action, refuses in the same way.
      if (e.getCause() instanceof PolicyDeniedException refusal) {
        return refuse(refusal, context, input);
      }
      throw e;
    }
  }

  private ToolRun authorize(CallContext context, String input) {
    String resumes =
        context.grant() instanceof ChatTurn turn ? turn.takeResumed(definition.name()) : null;
    try {
      return calls.authorize(context, offered, definition.inputSchema(), input, resumes);
    } catch (RuntimeException e) {
      throw new ToolExecutionException(definition, e);
    }
  }

  private String run(ToolRun run, CallContext context, Supplier<String> work) {
    if (context.grant() instanceof ChatTurn turn) {
      turn.ran(run.verdict().approvalId());
    }
    return calls
        .callers()
        .runAs(
            context.under(run),
            () -> {
              try {
                String result = work.get();
                run.verdict().finish(true, () -> ToolCalls.readResult(result));
                return result;
              } catch (RuntimeException e) {
                run.verdict().finish(false, () -> null);
                throw e;
              }
            });
  }

  private String refuse(PolicyDeniedException refusal, CallContext context, String input) {
    refused = true;
    if (context.grant() instanceof ChatTurn turn
        && refusal instanceof ApprovalRequiredException pending) {
      turn.pause(pending, definition.name(), input);
    }
    return ToolCalls.describe(refusal);
  }
}
