package dev.bylaw;

import java.util.List;

/**
 * A decision with the statements or rules behind it, in evaluation order.
 *
 * @param steps the statements or rules of the policies that apply to the caller. Policies of other
 *     tenants are never listed.
 */
public record Explanation(Decision decision, List<Step> steps) {

  /**
   * What one statement, rule or violation made of the call.
   *
   * @param rule a statement's name or index, or a rule's or violation's id
   * @param effect such as {@code allow}, {@code deny} or {@code warn}
   * @param detail why, in a few words
   * @param related false if it is about other actions, tools or commands than the call's
   */
  public record Step(
      String policyId,
      String rule,
      String effect,
      boolean matched,
      String detail,
      boolean related) {

    /** Creates a step that is about the call. */
    public Step(String policyId, String rule, String effect, boolean matched, String detail) {
      this(policyId, rule, effect, matched, detail, true);
    }
  }
}
