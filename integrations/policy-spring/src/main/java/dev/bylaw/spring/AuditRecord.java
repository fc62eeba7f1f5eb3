package dev.bylaw.spring;

import dev.bylaw.Call;
import dev.bylaw.Decision;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.ToolCall;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Something that an {@link AuditSink} is told. */
public sealed interface AuditRecord {

  /** When it happened. */
  Instant time();

  /** Who acted: the caller, or the one who approved or rejected. */
  PolicyPrincipal principal();

  /** The call in question. An HTTP request can be read only while the sink runs. */
  Call call();

  /**
   * A call was decided.
   *
   * @param granted whether the call went on, as it also does in audit mode or once it is approved
   * @param approvalId the approval that the call awaits, or has used
   */
  record Decided(
      Instant time,
      PolicyPrincipal principal,
      Call call,
      Decision decision,
      boolean granted,
      @Nullable String approvalId)
      implements AuditRecord {}

  /**
   * An approval took a step.
   *
   * @param comment what the one who approved or rejected wrote
   */
  record ApprovalChanged(
      Instant time,
      PolicyPrincipal principal,
      ToolCall call,
      String approvalId,
      Step step,
      @Nullable String comment)
      implements AuditRecord {

    /** The steps in the life of an approval. */
    public enum Step {
      REQUESTED,
      APPROVED,
      REJECTED,
      USED
    }
  }
}
