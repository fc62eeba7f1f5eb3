package dev.bylaw.spring.ai.chat;

import dev.bylaw.spring.CallContext;
import dev.bylaw.spring.ai.internal.ToolCalls;
import java.util.Set;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.api.Advisor;
import org.springframework.ai.chat.client.advisor.api.AdvisorChain;
import org.springframework.ai.chat.client.advisor.api.BaseAdvisor;
import reactor.core.scheduler.Scheduler;

/** Has one of Spring AI's retrieval advisors search as the chat's caller, on a stream's thread. */
final class RetrievalAsCaller implements BaseAdvisor {
  /** Others are left alone, since they may be more than their {@code before} and {@code after}. */
  private static final Set<String> RETRIEVERS =
      Set.of(
          "org.springframework.ai.chat.client.advisor.vectorstore.QuestionAnswerAdvisor",
          "org.springframework.ai.rag.advisor.RetrievalAugmentationAdvisor");

  private final BaseAdvisor advisor;
  private final ToolCalls calls;

  private RetrievalAsCaller(BaseAdvisor advisor, ToolCalls calls) {
    this.advisor = advisor;
    this.calls = calls;
  }

  static boolean isNeededBy(Advisor advisor) {
    return RETRIEVERS.contains(advisor.getClass().getName());
  }

  static Advisor around(Advisor advisor, ToolCalls calls) {
    return isNeededBy(advisor) ? new RetrievalAsCaller((BaseAdvisor) advisor, calls) : advisor;
  }

  @Override
  public ChatClientRequest before(ChatClientRequest request, AdvisorChain chain) {
    CallContext caller = ChatCaller.of(request, calls).caller();
    return calls.callers().runAs(caller, () -> advisor.before(request, chain));
  }

  @Override
  public ChatClientResponse after(ChatClientResponse response, AdvisorChain chain) {
    return advisor.after(response, chain);
  }

  @Override
  public Scheduler getScheduler() {
    return advisor.getScheduler();
  }

  @Override
  public String getName() {
    return advisor.getName();
  }

  @Override
  public int getOrder() {
    return advisor.getOrder();
  }
}
