package dev.bylaw.spring.approval.queue;

import dev.bylaw.ApprovalNeed;
import dev.bylaw.spring.approval.ApprovalRequest;
import dev.bylaw.spring.call.CallIdentity;
import dev.bylaw.spring.support.Digests;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A call, and what it needs in one conversation. An approval is good only for what its approvers
 * were shown: were the call to need more, or to be made in another conversation, it is asked anew.
 *
 * @param sent the call as a model sent it, if a chat could be resumed with it
 */
record Asking(
    CallIdentity call,
    @Nullable String conversationId,
    List<ApprovalNeed> needs,
    ApprovalRequest.@Nullable Sent sent) {

  /** A request that names no needs, as those of 0.1.0, stands for one other person's approval. */
  boolean isCoveredBy(ApprovalRequest request) {
    if (request.needs().isEmpty()) {
      return needs.stream().allMatch(it -> it.equals(ApprovalNeed.usual(it.rule(), it.reason())));
    }
    return request.needs().containsAll(needs)
        && Objects.equals(conversationId, request.call().conversationId());
  }

  /**
   * Where its request is filed while the call's own digest is taken by one that does not cover it.
   */
  String secondDigest() {
    return Digests.sha256(
        call.digest() + Digests.sha256(Objects.toString(conversationId, "")) + needs);
  }

  Asking withNeeds(List<ApprovalNeed> others) {
    return new Asking(call, conversationId, others, sent);
  }

  /** Every reason, for the approver. */
  @Nullable String reason() {
    return needs.isEmpty()
        ? null
        : needs.stream().map(ApprovalNeed::reason).distinct().collect(Collectors.joining("; "));
  }
}
