package dev.bylaw.internal.statement;

import dev.bylaw.Explanation;
import dev.bylaw.internal.condition.Truth;
import dev.bylaw.internal.statement.StatementEvaluator.Requirement;
import dev.bylaw.internal.syntax.Messages;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Listens to the evaluator, and puts into words what each statement made of the call. */
final class StatementExplainer implements StatementEvaluator.Listener {
  private record Finding(Truth truth, String detail) {}

  private static final Finding UNRELATED =
      new Finding(Truth.FALSE, "the action does not cover the call");

  /** For each candidate, the test that failed, or else the first in doubt, or else the last. */
  private final Map<Candidate, Finding> findings = new HashMap<>();

  @Override
  public void tested(
      Candidate candidate, Requirement requirement, Truth truth, @Nullable String cause) {
    Finding earlier = findings.get(candidate);
    if (earlier == null || earlier.truth == Truth.TRUE || truth == Truth.FALSE) {
      findings.put(candidate, new Finding(truth, describe(candidate, requirement, truth, cause)));
    }
  }

  private static String describe(
      Candidate candidate, Requirement requirement, Truth truth, @Nullable String cause) {
    String doubt = "the action is undecided: " + cause;
    return switch (requirement) {
      case BOUNDS ->
          truth == Truth.FALSE ? "the platform gives the tenant no say on this call" : doubt;
      case ACTION -> truth == Truth.FALSE ? UNRELATED.detail : doubt;
      case EXCEPT -> truth == Truth.FALSE ? "'except' covers the call" : doubt;
      case POLICY_CONDITION ->
          candidate.policy.condition.describe("the policy's condition", truth, cause);
      case CONDITION -> candidate.condition.describe("the condition", truth, cause);
    };
  }

  /** Returns a step for each statement of the candidates, also for those never tested. */
  List<Explanation.Step> steps(Candidate[] all) {
    List<Explanation.Step> steps = new ArrayList<>();
    for (int i = 0; i < all.length; ) {
      Candidate first = all[i];
      CheckedStatement statement = first.statement;
      Finding best = UNRELATED;
      do {
        Finding own = findings.getOrDefault(all[i], UNRELATED);
        best = weight(own) > weight(best) ? own : best;
      } while (++i < all.length && statement != null && all[i].isOf(statement));
      if (statement != null) {
        boolean matched =
            best.truth != Truth.FALSE && (best.truth != Truth.UNDECIDED || statement.denies());
        String policy = first.policy.description().id();
        String name = statement.description().name();
        String effect = Messages.label(statement.description().effect());
        boolean related = !best.equals(UNRELATED);
        steps.add(new Explanation.Step(policy, name, effect, matched, best.detail, related));
      }
    }
    return List.copyOf(steps);
  }

  /** Of a statement's targets, the one that got furthest speaks for it. */
  private static int weight(Finding finding) {
    return switch (finding.truth) {
      case TRUE, LIMITED -> 3;
      case UNDECIDED -> 2;
      case FALSE -> finding.equals(UNRELATED) ? 0 : 1;
    };
  }
}
