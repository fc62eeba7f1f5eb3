package dev.bylaw.spring.enforce;

import dev.bylaw.Call;
import dev.bylaw.Decision;
import dev.bylaw.Evaluation;
import dev.bylaw.StepUp;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.approval.ApprovalRejectedException;
import dev.bylaw.spring.approval.ApprovalRequiredException;
import java.util.function.Supplier;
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

  /** Whether {@link #finish} has anything to do. */
  default boolean awaitsFinish() {
    return false;
  }

  /**
   * Tells a tool call's history how the call has ended. It may block, and never throws.
   *
   * @param result is asked only if a policy reads results
   */
  default void finish(boolean succeeded, Supplier<? extends @Nullable Object> result) {}

  /**
   * The call runs: it is allowed, it was approved, or audit mode refuses nothing.
   *
   * @param charged the evaluation of a tool call
   */
  record Granted(Decision decision, @Nullable String approvalId, @Nullable Evaluation charged)
      implements Verdict {

    /** Creates a grant of which no history knows. */
    public Granted(Decision decision, @Nullable String approvalId) {
      this(decision, approvalId, null);
    }

    @Override
    public boolean awaitsFinish() {
      return charged != null && charged.awaitsFinish();
    }

    @Override
    public void finish(boolean succeeded, Supplier<? extends @Nullable Object> result) {
      if (charged != null) {
        charged.finish(succeeded, result);
      }
    }
  }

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

  /** Somebody has rejected the call, with a comment that the caller may see. */
  record Rejected(Decision decision, String message, Call call, @Nullable String comment)
      implements Refusal {

    @Override
    public PolicyDeniedException toException() {
      return new ApprovalRejectedException(message, decision, call, comment);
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
