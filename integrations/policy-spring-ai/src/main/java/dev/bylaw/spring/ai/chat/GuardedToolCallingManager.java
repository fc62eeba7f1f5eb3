package dev.bylaw.spring.ai.chat;

import dev.bylaw.spring.CallContext;
import dev.bylaw.spring.ai.internal.ToolCalls;
import dev.bylaw.spring.enforce.Attempt;
import dev.bylaw.spring.enforce.Verdict;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.model.tool.ToolExecutionResult;
import org.springframework.ai.model.tool.internal.ToolCallReactiveContextHolder;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.ai.tool.resolution.ToolCallbackResolver;

/**
 * Guards whatever a manager runs. The delegate is handed a callback for every name that the model
 * called, so it never turns to a resolver of its own, which would yield an unguarded tool.
 */
final class GuardedToolCallingManager implements ToolCallingManager {
  private static final Log log = LogFactory.getLog(GuardedToolCallingManager.class);

  private final ToolCallingManager delegate;
  private final ToolCalls calls;
  private final ToolCallbackResolver fallback;

  GuardedToolCallingManager(
      ToolCallingManager delegate, ToolCalls calls, ToolCallbackResolver fallback) {
    this.delegate = delegate;
    this.calls = calls;
    this.fallback = fallback;
  }

  /**
   * Every auto-configured model asks this before each request, which makes it the one place to
   * notice a client or a loop that was built by hand and would run its tools unguarded.
   */
  @Override
  public List<ToolDefinition> resolveToolDefinitions(ToolCallingChatOptions options) {
    List<ToolCallback> offered = new ArrayList<>();
    for (ToolCallback tool : ChatTools.of(options)) {
      if (!(tool instanceof GuardedToolCallback guarded)) {
        reportUnguarded(tool);
        offered.add(tool);
      } else if (guarded.isOffered()) {
        offered.add(tool);
      }
    }
    return delegate.resolveToolDefinitions(ChatTools.replace(options, offered));
  }

  @Override
  public ToolExecutionResult executeToolCalls(Prompt prompt, ChatResponse response) {
    ToolCallingChatOptions options =
        prompt.getOptions() instanceof ToolCallingChatOptions given
            ? given
            : ToolCallingChatOptions.builder().build();
    CallContext caller = currentCaller();
    Set<String> missing = calledNames(response);
    List<ToolCallback> tools = new ArrayList<>();
    for (ToolCallback tool : ChatTools.of(options)) {
      Supplier<CallContext> own = tool instanceof GuardedToolCallback g ? g::caller : () -> caller;
      ToolCallback guarded = new GuardedToolCallback(tool, calls, own);
      missing.remove(guarded.getToolDefinition().name());
      tools.add(guarded);
    }
    for (String name : missing) {
      ToolCallback resolved = fallback.resolve(name);
      if (resolved != null) {
        tools.add(new GuardedToolCallback(resolved, calls, () -> caller));
      } else if (!calls.enforcer().mode().auditOnly()) {
        tools.add(new UnknownTool(name, caller, calls));
      }
    }
    ToolExecutionResult result =
        delegate.executeToolCalls(
            new Prompt(prompt.getInstructions(), ChatTools.replace(options, tools)), response);
    // A refusal is no answer for the user, so it goes to the model whatever the tool asks for.
    boolean refused =
        tools.stream().anyMatch(t -> t instanceof GuardedToolCallback g && g.hasRefused());
    return refused && result.returnDirect()
        ? ToolExecutionResult.builder().conversationHistory(result.conversationHistory()).build()
        : result;
  }

  /** The tools of a stream run on a pooled thread, which is given only the stream's context. */
  private CallContext currentCaller() {
    return ToolCallReactiveContextHolder.getContext()
        .<CallContext>getOrEmpty(CallContext.class)
        .orElseGet(calls.callers()::capture);
  }

  private static Set<String> calledNames(ChatResponse response) {
    Set<String> names = new LinkedHashSet<>();
    response.getResults().stream()
        .flatMap(generation -> generation.getOutput().getToolCalls().stream())
        .forEach(call -> names.add(call.name()));
    return names;
  }

  private void reportUnguarded(ToolCallback tool) {
    String problem =
        ("The tool '%s' is being offered to a model without a guard. Build the ChatClient from the"
                + " auto-configured ChatClient.Builder, declare it as a bean, or pass the client or"
                + " its tools through the ToolGuard bean, which needs spring-ai-client-chat.")
            .formatted(tool.getToolDefinition().name());
    if (!calls.enforcer().mode().auditOnly()) {
      throw new IllegalStateException(problem);
    }
    log.warn(problem);
  }

  /**
   * Stands in for a tool that the chat does not have. To the model it is like a hidden one. Never
   * used in audit mode, so always refused.
   */
  private record UnknownTool(String name, CallContext caller, ToolCalls calls)
      implements ToolCallback {

    @Override
    public ToolDefinition getToolDefinition() {
      return ToolDefinition.builder().name(name).description(name).inputSchema("{}").build();
    }

    @Override
    public String call(String input) {
      Attempt attempt =
          new Attempt.Denied(caller.toolCall(name, Map.of()), "The chat has no such tool");
      return ToolCalls.describe(
          ((Verdict.Refusal) calls.enforcer().authorize(caller, attempt)).toException());
    }
  }
}
