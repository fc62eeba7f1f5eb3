package dev.bylaw.spring.approval;

import dev.bylaw.Call;
import dev.bylaw.Decision;
import dev.bylaw.spring.PolicyDeniedException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The call has not run: it waits for approval, and should be repeated unchanged once it has it. */
public final class ApprovalRequiredException extends PolicyDeniedException {
  private static final long serialVersionUID = 1L;

  private final String approvalId;

  /** Creates a refusal whose message the caller may see. */
  public ApprovalRequiredException(String message, Decision decision, String approvalId) {
    this(message, decision, approvalId, null);
  }

  /** Creates a refusal that names its call. */
  public ApprovalRequiredException(
      String message, Decision decision, String approvalId, @Nullable Call call) {
    super(message, decision, call, null);
    this.approvalId = approvalId;
  }

  /** The id of the pending request. */
  public String getApprovalId() {
    return approvalId;
  }

  @Override
  public Map<String, Object> getProperties() {
    return Map.of("approvalId", approvalId);
  }
}
