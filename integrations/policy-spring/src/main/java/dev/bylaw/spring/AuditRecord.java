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

  /** The {@linkplain Decision#version version} of the policies under which it happened. */
  @Nullable String version();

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
      implements AuditRecord {
    @Override
    public @Nullable String version() {
      return decision.version();
    }
  }

  /**
   * An approval was requested, answered or used.
   *
   * @param comment what the one who approved or rejected wrote
   */
  record ApprovalChanged(
      Instant time,
      PolicyPrincipal principal,
      ToolCall call,
      String approvalId,
      Change change,
      @Nullable String comment,
      @Nullable String version)
      implements AuditRecord {

    /** What can happen to an approval. */
    public enum Change {
      REQUESTED,
      APPROVED,
      REJECTED,
      USED
    }
  }
}
