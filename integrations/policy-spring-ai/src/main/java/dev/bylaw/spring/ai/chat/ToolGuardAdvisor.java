package dev.bylaw.spring.ai.chat;

import dev.bylaw.spring.CallContext;
import dev.bylaw.spring.ai.internal.LibraryField;
import dev.bylaw.spring.ai.internal.ToolCalls;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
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
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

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
    ChatCaller chat = ChatCaller.of(request, calls).beginTurn(request);
    ChatClientResponse response =
        calls.callers().runAs(chat.caller(), () -> chain.nextCall(prepare(request, chat)));
    return Objects.requireNonNull(chat.turn()).listPendingIn(response);
  }

  @Override
  public Flux<ChatClientResponse> adviseStream(
      ChatClientRequest request, StreamAdvisorChain chain) {
    guardLoop(chain.getStreamAdvisors());
    ChatCaller chat = ChatCaller.of(request, calls);
    return chat.caller().unknownBecause() == null
        ? begin(request, chain, chat)
        : chat.ofSubscriber().flatMapMany(subscriber -> begin(request, chain, subscriber));
  }

  private static Flux<ChatClientResponse> begin(
      ChatClientRequest request, StreamAdvisorChain chain, ChatCaller chat) {
    if (!ChatCaller.resumes(request)) {
      return stream(request, chain, chat.beginTurn(request));
    }
    return Mono.fromSupplier(() -> chat.beginTurn(request))
        .subscribeOn(Schedulers.boundedElastic())
        .flatMapMany(resumed -> stream(request, chain, resumed));
  }

  @SuppressWarnings("NullAway") // It cannot see in Spring AI's jar that a context may hold nulls.
  private static Flux<ChatClientResponse> stream(
      ChatClientRequest request, StreamAdvisorChain chain, ChatCaller chat) {
    ChatTurn turn = Objects.requireNonNull(chat.turn());
    Mono<ChatClientResponse> pending =
        Mono.just(new ChatClientResponse(null, request.context()))
            .filter(_ -> turn.hasPending())
            .map(turn::listPendingIn);
    return chain
        .nextStream(prepare(request, chat))
        .concatWith(pending)
        .contextWrite(context -> context.put(CallContext.class, chat.caller()));
  }

  private static ChatClientRequest prepare(ChatClientRequest request, ChatCaller chat) {
    return chat.guardTools(
        ChatCaller.resumes(request) ? ChatTurn.withUserMessage(request) : request, _ -> true);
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
   * tool loop further out keeps them, so a call of one is still decided and audited. It also
   * answers the first round of a chat that is resumed.
   */
  final class Hiding implements CallAdvisor, StreamAdvisor {

    @Override
    public ChatClientResponse adviseCall(ChatClientRequest request, CallAdvisorChain chain) {
      ChatClientResponse stored = replay(request);
      return stored != null ? stored : chain.nextCall(hideTools(request));
    }

    @Override
    public Flux<ChatClientResponse> adviseStream(
        ChatClientRequest request, StreamAdvisorChain chain) {
      ChatClientResponse stored = replay(request);
      return stored != null ? Flux.just(stored) : chain.nextStream(hideTools(request));
    }

    @Override
    public String getName() {
      return "Policy Tool Filter";
    }

    @Override
    public int getOrder() {
      return LOWEST_PRECEDENCE - 1;
    }

    private @Nullable ChatClientResponse replay(ChatClientRequest request) {
      ChatTurn turn = ChatCaller.resumes(request) ? ChatCaller.of(request, calls).turn() : null;
      return turn == null ? null : turn.replay(request);
    }

    private ChatClientRequest hideTools(ChatClientRequest request) {
      return ChatCaller.of(request, calls).guardTools(request, GuardedToolCallback::isOffered);
    }
  }
}
