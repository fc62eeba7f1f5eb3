package dev.bylaw.spring.ai.chat;

import dev.bylaw.spring.ai.internal.JsonToolEnforcer;
import dev.bylaw.spring.enforce.Caller;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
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
  private final JsonToolEnforcer enforcer;
  private final ToolCallbackResolver fallback;

  private GuardedToolCallingManager(
      ToolCallingManager delegate, JsonToolEnforcer enforcer, ToolCallbackResolver fallback) {
    this.delegate = delegate;
    this.enforcer = enforcer;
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
    Caller caller = currentCaller();
    Set<String> missing = calledNames(response);
    List<ToolCallback> tools = new ArrayList<>();
    for (ToolCallback tool : ChatTools.of(options)) {
      Supplier<Caller> own = tool instanceof GuardedToolCallback g ? g::caller : () -> caller;
      ToolCallback guarded = new GuardedToolCallback(tool, enforcer, own);
      missing.remove(guarded.getToolDefinition().name());
      tools.add(guarded);
    }
    for (String name : missing) {
      ToolCallback resolved = fallback.resolve(name);
      if (resolved != null) {
        tools.add(new GuardedToolCallback(resolved, enforcer, () -> caller));
      } else if (!enforcer.auditOnly()) {
        tools.add(new UnknownTool(name, caller, enforcer));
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
  private Caller currentCaller() {
    return ToolCallReactiveContextHolder.getContext()
        .<Caller>getOrEmpty(Caller.class)
        .orElseGet(enforcer.callers()::current);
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
    if (!enforcer.auditOnly()) {
      throw new IllegalStateException(problem);
    }
    log.warn(problem);
  }

  /**
   * Guards managers, each of them once.
   *
   * @param fallback finds the tools that a chat was not given
   */
  record Factory(JsonToolEnforcer enforcer, ToolCallbackResolver fallback) {

    ToolCallingManager guard(ToolCallingManager manager) {
      return manager instanceof GuardedToolCallingManager
          ? manager
          : new GuardedToolCallingManager(manager, enforcer, fallback);
    }
  }

  /** Stands in for a tool that the chat does not have. To the model it is like a hidden one. */
  private record UnknownTool(String name, Caller caller, JsonToolEnforcer enforcer)
      implements ToolCallback {

    @Override
    public ToolDefinition getToolDefinition() {
      return ToolDefinition.builder().name(name).description(name).inputSchema("{}").build();
    }

    @Override
    public String call(String input) {
      return JsonToolEnforcer.describe(enforcer.refuseUnknown(caller, name));
    }
  }
}
