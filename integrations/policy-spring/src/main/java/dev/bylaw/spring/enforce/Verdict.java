package dev.bylaw.spring.enforce;

import dev.bylaw.Call;
import dev.bylaw.Decision;
import dev.bylaw.StepUp;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.approval.ApprovalRequiredException;
import org.jspecify.annotations.Nullable;

/** What comes of an attempt. Each guard turns it into an exception, a status or a tool's result. */
public sealed interface Verdict {

  /** The decision behind it, for operators. */
  Decision decision();

  /** The approval that the call awaits, or has used. */
  default @Nullable String approvalId() {
    return null;
  }

  /** Returns the decision if the call may run, and else throws {@link PolicyDeniedException}. */
  default Decision orThrow() {
    if (this instanceof Refusal refusal) {
      throw refusal.toException();
    }
    return decision();
  }

  /** The call runs: it is allowed, it was approved, or audit mode refuses nothing. */
  record Granted(Decision decision, @Nullable String approvalId) implements Verdict {}

  /** The call does not run. */
  sealed interface Refusal extends Verdict {

    /** Returns, without throwing it, what the caller may be told. */
    PolicyDeniedException toException();
  }

  /** The call is refused, with a message that the caller may see. */
  record Refused(Decision decision, String message, Call call, @Nullable StepUp stepUp)
      implements Refusal {
    @Override
    public PolicyDeniedException toException() {
      return new PolicyDeniedException(message, decision, call, stepUp);
    }
  }

  /** The call is queued, and is to be repeated once it has been approved. */
  record Pending(Decision decision, String message, String approvalId, Call call)
      implements Refusal {
    @Override
    public PolicyDeniedException toException() {
      return new ApprovalRequiredException(message, decision, approvalId, call);
    }
  }
}
