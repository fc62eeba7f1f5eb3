package dev.bylaw.spring.ai.chat;

import dev.bylaw.spring.CallContext;
import dev.bylaw.spring.ai.internal.LibraryField;
import dev.bylaw.spring.ai.internal.ToolCalls;
import java.util.List;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.ToolCallingAdvisor;
import org.springframework.ai.chat.client.advisor.api.Advisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisorChain;
import org.springframework.ai.model.tool.ToolCallingManager;
import reactor.core.publisher.Flux;

/**
 * The outermost advisor. It guards the request's tools, which holds for any tool loop. It also
 * guards the manager of Spring AI's own loop, for tools that a later advisor or a resolver adds.
 */
final class ToolGuardAdvisor implements CallAdvisor, StreamAdvisor {
  private final LibraryField loopManager =
      new LibraryField(ToolCallingAdvisor.class, "toolCallingManager", ToolCallingManager.class);
  private final ToolCalls calls;
  private final ToolManagerPostProcessor managers;

  ToolGuardAdvisor(ToolManagerPostProcessor managers) {
    this.calls = managers.calls();
    this.managers = managers;
  }

  @Override
  public ChatClientResponse adviseCall(ChatClientRequest request, CallAdvisorChain chain) {
    guardLoop(chain.getCallAdvisors());
    ChatCaller chat = ChatCaller.of(request, calls);
    return calls
        .callers()
        .runAs(chat.caller(), () -> chain.nextCall(chat.guardTools(request, tool -> true)));
  }

  @Override
  public Flux<ChatClientResponse> adviseStream(
      ChatClientRequest request, StreamAdvisorChain chain) {
    guardLoop(chain.getStreamAdvisors());
    ChatCaller chat = ChatCaller.of(request, calls);
    return chain
        .nextStream(chat.guardTools(request, tool -> true))
        .contextWrite(context -> context.put(CallContext.class, chat.caller()));
  }

  @Override
  public String getName() {
    return "Policy Tool Guard";
  }

  @Override
  public int getOrder() {
    return HIGHEST_PRECEDENCE;
  }

  /** A loop that was built by hand has a manager of its own, and no way to be copied. */
  private void guardLoop(List<? extends Advisor> advisors) {
    for (Advisor advisor : advisors) {
      if (advisor instanceof ToolCallingAdvisor
          && loopManager.get(advisor) instanceof ToolCallingManager manager
          && !(manager instanceof GuardedToolCallingManager)) {
        loopManager.set(advisor, managers.guard(manager));
      }
    }
  }

  /**
   * The last advisor before the model. It takes out the tools that the caller can never use. The
   * tool loop further out keeps them, so a call of one is still decided and audited.
   */
  final class Hiding implements CallAdvisor, StreamAdvisor {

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
}
