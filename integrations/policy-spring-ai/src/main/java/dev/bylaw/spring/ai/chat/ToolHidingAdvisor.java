package dev.bylaw.spring.ai.chat;

import dev.bylaw.spring.ai.internal.ToolCalls;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.api.CallAdvisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisorChain;
import reactor.core.publisher.Flux;

/**
 * The last advisor before the model. It takes out the tools that the caller can never use. The tool
 * loop further out keeps them, so a call of one is still decided and audited.
 */
final class ToolHidingAdvisor implements CallAdvisor, StreamAdvisor {
  private final ToolCalls calls;

  ToolHidingAdvisor(ToolCalls calls) {
    this.calls = calls;
  }

  @Override
  public ChatClientResponse adviseCall(ChatClientRequest request, CallAdvisorChain chain) {
    return chain.nextCall(hideTools(request));
  }

  @Override
  public Flux<ChatClientResponse> adviseStream(
      ChatClientRequest request, StreamAdvisorChain chain) {
    return chain.nextStream(hideTools(request));
  }

  @Override
  public String getName() {
    return "Policy Tool Filter";
  }

  @Override
  public int getOrder() {
    return LOWEST_PRECEDENCE - 1;
  }

  private ChatClientRequest hideTools(ChatClientRequest request) {
    return ChatCaller.of(request, calls).guardTools(request, GuardedToolCallback::isOffered);
  }
}
