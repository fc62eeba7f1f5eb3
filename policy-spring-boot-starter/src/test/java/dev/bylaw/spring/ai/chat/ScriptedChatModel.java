package dev.bylaw.spring.ai.chat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage.ToolResponse;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.tool.definition.ToolDefinition;
import reactor.core.publisher.Flux;
import reactor.core.scheduler.Schedulers;

/**
 * A model that obeys its prompt. Each line, a tool's name and then its arguments, becomes one call
 * of a parallel batch. Given the results, it answers with them, one a line after {@code model:}.
 * Like the real models, it asks a manager for the tools' definitions and streams on another thread.
 */
public final class ScriptedChatModel implements ChatModel {
  private final ToolCallingManager manager;
  private final List<List<String>> offers = new CopyOnWriteArrayList<>();

  public ScriptedChatModel(ToolCallingManager manager) {
    this.manager = manager;
  }

  /** The names of the tools offered with the latest prompt. */
  public List<String> offered() {
    return offers.get(offers.size() - 1);
  }

  @Override
  public ChatOptions getOptions() {
    return ToolCallingChatOptions.builder().build();
  }

  @Override
  public ChatResponse call(Prompt prompt) {
    offers.add(
        manager.resolveToolDefinitions((ToolCallingChatOptions) prompt.getOptions()).stream()
            .map(ToolDefinition::name)
            .toList());
    Message last = prompt.getInstructions().get(prompt.getInstructions().size() - 1);
    AssistantMessage reply =
        last instanceof ToolResponseMessage results ? repeat(results) : obey(last.getText());
    return new ChatResponse(List.of(new Generation(reply)));
  }

  @Override
  public Flux<ChatResponse> stream(Prompt prompt) {
    return Flux.defer(() -> Flux.just(call(prompt))).subscribeOn(Schedulers.parallel());
  }

  private static AssistantMessage repeat(ToolResponseMessage results) {
    return new AssistantMessage(
        results.getResponses().stream()
            .map(ToolResponse::responseData)
            .collect(Collectors.joining("\n", "model: ", "")));
  }

  private static AssistantMessage obey(String script) {
    List<ToolCall> calls = new ArrayList<>();
    for (String line : script.lines().toList()) {
      String[] parts = line.split(" ", 2);
      calls.add(
          new ToolCall(
              "call-" + calls.size(), "function", parts[0], parts.length > 1 ? parts[1] : ""));
    }
    return AssistantMessage.builder().content("").toolCalls(calls).build();
  }
}
