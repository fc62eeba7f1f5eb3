package dev.bylaw.spring.ai.chat;

import dev.bylaw.spring.ai.internal.JsonToolEnforcer;
import dev.bylaw.spring.ai.internal.LibraryField;
import dev.bylaw.spring.enforce.Caller;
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
  private final JsonToolEnforcer enforcer;
  private final GuardedToolCallingManager.Factory managers;

  ToolGuardAdvisor(JsonToolEnforcer enforcer, GuardedToolCallingManager.Factory managers) {
    this.enforcer = enforcer;
    this.managers = managers;
  }

  @Override
  public ChatClientResponse adviseCall(ChatClientRequest request, CallAdvisorChain chain) {
    guardLoop(chain.getCallAdvisors());
    ChatCaller chat = ChatCaller.of(request, enforcer);
    return enforcer
        .callers()
        .runAs(chat.caller(), () -> chain.nextCall(chat.guardTools(request, tool -> true)));
  }

  @Override
  public Flux<ChatClientResponse> adviseStream(
      ChatClientRequest request, StreamAdvisorChain chain) {
    guardLoop(chain.getStreamAdvisors());
    ChatCaller chat = ChatCaller.of(request, enforcer);
    return chain
        .nextStream(chat.guardTools(request, tool -> true))
        .contextWrite(context -> context.put(Caller.class, chat.caller()));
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
}
