package dev.bylaw.internal.compile;

import dev.bylaw.internal.support.Glob;
import dev.bylaw.internal.syntax.Messages;
import dev.bylaw.internal.syntax.Problems;
import dev.bylaw.model.ActionPattern;
import dev.bylaw.model.ConditionSummary;
import dev.bylaw.model.Policy;
import dev.bylaw.model.Position;
import dev.bylaw.model.Statement;
import dev.bylaw.model.ToolPolicy;
import dev.bylaw.model.Wording;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Finds a {@code permitted} that asks about an action which no statement allows. That is only a
 * warning, since a tenant's stored policy may.
 */
record Referrals(Set<String> allowed, Problems problems) {

  static void check(List<Policy> policies, List<ToolPolicy> toolPolicies, Problems problems) {
    Referrals referrals = new Referrals(new TreeSet<>(), problems);
    policies.stream()
        .flatMap(policy -> policy.statements().stream())
        .filter(statement -> statement.effect() == Statement.Effect.ALLOW)
        .flatMap(statement -> statement.actions().stream())
        .filter(action -> action.kind() != ActionPattern.Kind.HTTP)
        .forEach(action ->
            referrals.allowed.add(
                action.kind() == ActionPattern.Kind.NAMED ? action.pattern() : "*"));
    for (Policy policy : policies) {
      referrals.check(policy.condition(), policy.position());
      policy.statements().forEach(it -> referrals.check(it.condition(), it.position()));
    }
    for (ToolPolicy policy : toolPolicies) {
      policy.rules().forEach(it -> referrals.check(it.condition(), it.position()));
      policy.limits().forEach(it -> referrals.check(it.condition(), it.position()));
      policy.violations().forEach(it -> referrals.check(it.condition(), it.position()));
    }
  }

  private void check(@Nullable ConditionSummary condition, Position position) {
    for (ConditionSummary.Referral referral :
        condition == null ? Set.<ConditionSummary.Referral>of() : condition.referrals()) {
      String action = referral.action();
      if (!allowed.contains(action)
          && allowed.stream().noneMatch(glob -> Glob.matches(glob, action))) {
        problems.warn(
            position,
            "no statement allows "
                + Messages.quote(action)
                + ", so permitted() is false"
                + Wording.didYouMean(action, allowed));
      }
    }
  }
}
