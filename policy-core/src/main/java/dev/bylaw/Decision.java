package dev.bylaw;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The engine's answer. Only the outcome, the message and the status are for the caller; the rest is
 * for logs and operators.
 *
 * @param policyId the policy that decided, if one did
 * @param rule the deciding statement (its name, else its index from 0), rule or violation
 * @param reason why the call was not simply allowed
 * @param cause what made a condition undecided, or which simple command was denied, not granted or
 *     unreadable; unlike the reason, it may quote the call
 * @param warnings messages of the rules and violations that matched and only warn
 * @param appliedRules ids of the tool rules that matched, in evaluation order
 * @param verifyContext the deciding statement, if a statement decided
 * @param retryAfter when a rate-limited call can next succeed, if that is known
 * @param version the policies that decided: the {@linkplain dev.bylaw.model.PolicySet#version
 *     configured ones' digest}, and after a {@code +} that of each layer of stored ones that
 *     applied. Null until an engine or a guard has set it
 * @param message what the policy's author wants a refused caller or model to be told
 * @param status the HTTP status that a deny asks for in place of 401 or 403
 * @param approvals all that must be met before a call runs whose outcome is {@code
 *     require_approval}
 */
public record Decision(
    Outcome outcome,
    @Nullable String policyId,
    @Nullable String rule,
    @Nullable String reason,
    @Nullable String cause,
    List<String> warnings,
    List<String> appliedRules,
    @Nullable VerifyContext verifyContext,
    @Nullable Duration retryAfter,
    @Nullable String version,
    @Nullable String message,
    @Nullable Integer status,
    List<ApprovalNeed> approvals) {

  /** Copies the lists. */
  public Decision {
    warnings = List.copyOf(warnings);
    appliedRules = List.copyOf(appliedRules);
    approvals = List.copyOf(approvals);
  }

  /** Creates a decision without a version, a message or a status. */
  public Decision(
      Outcome outcome,
      @Nullable String policyId,
      @Nullable String rule,
      @Nullable String reason,
      @Nullable String cause,
      List<String> warnings,
      List<String> appliedRules,
      @Nullable VerifyContext verifyContext,
      @Nullable Duration retryAfter) {
    this(
        outcome,
        policyId,
        rule,
        reason,
        cause,
        warnings,
        appliedRules,
        verifyContext,
        retryAfter,
        null,
        null,
        null,
        List.of());
  }

  /** Returns a denial that no policy made, such as that of a malformed call. */
  public static Decision denied(String reason) {
    return new Decision(Outcome.DENY, null, null, reason, null, List.of(), List.of(), null, null);
  }

  /** Returns this decision as one of the given version of the policies. */
  public Decision withVersion(String version) {
    return new Decision(
        outcome,
        policyId,
        rule,
        reason,
        cause,
        warnings,
        appliedRules,
        verifyContext,
        retryAfter,
        version,
        message,
        status,
        approvals);
  }

  /** Returns this decision with what a refused caller is to be told. */
  public Decision withReply(@Nullable String message, @Nullable Integer status) {
    return new Decision(
        outcome,
        policyId,
        rule,
        reason,
        cause,
        warnings,
        appliedRules,
        verifyContext,
        retryAfter,
        version,
        message,
        status,
        approvals);
  }

  /** Returns this decision with other needs. */
  public Decision withApprovals(List<ApprovalNeed> approvals) {
    return new Decision(
        outcome,
        policyId,
        rule,
        reason,
        cause,
        warnings,
        appliedRules,
        verifyContext,
        retryAfter,
        version,
        message,
        status,
        approvals);
  }

  /** Whether the call's own sender is among those who must approve it. */
  public boolean asksCaller() {
    return approvals.stream().anyMatch(need -> need.by() == ApprovalNeed.By.CALLER);
  }

  /** Whether the call may run now. False while it needs approval. */
  public boolean permitted() {
    return outcome == Outcome.ALLOW;
  }

  /** Names what decided: {@code policy/statement}, a rule or violation id, or else the policy. */
  public @Nullable String by() {
    if (verifyContext != null) {
      return policyId + "/" + rule;
    }
    return rule != null ? rule : policyId;
  }

  /** Converts to the five-field view, which must not be used to guard a call. */
  public PolicyDecision toPolicyDecision() {
    boolean pending = outcome == Outcome.REQUIRE_APPROVAL;
    return new PolicyDecision(permitted() || pending, reason, warnings, pending, appliedRules);
  }
}
