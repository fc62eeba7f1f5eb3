package dev.bylaw.spring.enforce;

import dev.bylaw.Decision;
import dev.bylaw.spring.CallContext;
import dev.bylaw.spring.approval.ApprovalRequest;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Lets approved tool calls through. The enforcer asks the bean of this type, if there is one, about
 * each tool call whose outcome is {@code require_approval}, except in audit mode. The enforcer
 * audits the decision; the gate audits only the approval's own steps.
 */
@FunctionalInterface
public interface ApprovalGate {

  /** Finds the approval of this exact call, or else queues a request for one. It may block. */
  Answer ask(CallContext context, ToolInvocation call, Decision decision);

  /** Returns a request of the caller's own, in their conversation, for a chat to resume with. */
  default Optional<ApprovalRequest> findOwn(CallContext context, String id) {
    return Optional.empty();
  }

  /** How a call's approval stands. */
  sealed interface Answer {}

  /**
   * The approval is at hand, and stays as it is unless it is spent.
   *
   * @param waited whether the call blocked for it, so that its decision may be stale
   * @param spend yields {@link Spent}, or a new answer if another thread was faster
   */
  record Approved(boolean waited, Function<Decision, Answer> spend) implements Answer {}

  /** The approval is used up, by this call. */
  record Spent(String id) implements Answer {}

  /** Nobody has answered yet. The note is appended to what the caller is told. */
  record Queued(String id, String note) implements Answer {}

  /**
   * There will be no approval. The summary, for the caller, gives nothing of the policies away.
   *
   * @param rejection the request, if somebody has rejected it
   */
  record Withheld(String summary, @Nullable String detail, @Nullable ApprovalRequest rejection)
      implements Answer {

    /** Creates an answer that nobody gave. */
    public Withheld(String summary, @Nullable String detail) {
      this(summary, detail, null);
    }
  }
}
