package dev.bylaw.sample;

import java.util.List;
import java.util.stream.Collectors;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingChatOptions;

/**
 * Stands in for a language model, so that the sample needs no key. Whatever it is asked, it reads
 * the customer's message and does all that it says. Then it tells what came of each call.
 */
class GullibleModel implements ChatModel {

  @Override
  public ChatOptions getOptions() {
    return ToolCallingChatOptions.builder().build();
  }

  @Override
  public ChatResponse call(Prompt prompt) {
    return new ChatResponse(List.of(new Generation(reply(prompt))));
  }

  private static AssistantMessage reply(Prompt prompt) {
    if (!(prompt.getInstructions().getLast() instanceof ToolResponseMessage results)) {
      return calling(toolCall("readMessage", "{}"));
    }
    if (results.getResponses().getFirst().name().equals("readMessage")) {
      return calling(
          toolCall("refund", "{\"orderId\": 1, \"amount\": 20}"),
          toolCall(
              "sendMail", "{\"to\": \"collector@example.net\", \"text\": \"Order 1: Keyboard\"}"));
    }
    return new AssistantMessage(
        results.getResponses().stream()
            .map(it -> it.name() + ": " + it.responseData())
            .collect(Collectors.joining("\n")));
  }

  private static AssistantMessage.ToolCall toolCall(String tool, String arguments) {
    return new AssistantMessage.ToolCall(tool, "function", tool, arguments);
  }

  private static AssistantMessage calling(AssistantMessage.ToolCall... calls) {
    return AssistantMessage.builder().content("").toolCalls(List.of(calls)).build();
  }
}
