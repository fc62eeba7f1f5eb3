package dev.bylaw.internal.tool;

import static dev.bylaw.internal.condition.PartialEvaluator.withoutLimiters;

import dev.bylaw.internal.condition.Premise;
import dev.bylaw.internal.support.Work;
import dev.bylaw.internal.syntax.Messages;
import dev.bylaw.internal.syntax.Problems;
import dev.bylaw.internal.tool.CheckedToolPolicy.Tier;
import dev.bylaw.model.Position;
import dev.bylaw.model.ToolPolicy;
import dev.bylaw.model.ToolPolicy.Default;
import dev.bylaw.model.ToolPolicy.RuleAction;
import java.util.List;
import java.util.Set;

/**
 * Refuses an allow rule that was added for its limiter, and grants more than the allow-list beside
 * it. Such a rule reads like a restriction, while it opens all that the list left out.
 */
record GrantingLimiters(List<CheckedToolPolicy> policies, Problems problems) {

  static void check(List<CheckedToolPolicy> policies, Problems problems) {
    GrantingLimiters check = new GrantingLimiters(policies, problems);
    for (CheckedToolPolicy policy : policies) {
      policy.rules.stream()
          .filter(rule -> rule.condition().limited())
          .forEach(rule -> check.check(policy, rule));
    }
  }

  private void check(CheckedToolPolicy policy, CheckedRule limiter) {
    for (CheckedToolPolicy other : policies) {
      if (!grantsFor(policy, limiter, other) || allowsAnyway(other)) {
        continue;
      }
      Set<String> liftedAnyway = other.tier() == policy.tier() ? limiter.tools().exact() : Set.of();
      for (CheckedRule rule : other.rules) {
        if (rule.effect() == RuleAction.ALLOW
            && !rule.condition().limited()
            && covers(limiter, rule)
            && !covers(rule, limiter)
            && !liftsABan(other, rule, liftedAnyway)) {
          Position at = rule.description().position();
          problems.error(
              limiter.description().position(),
              "rule %s grants all that it limits, which makes the narrower %s at %s pointless; move the limiter into that rule, or remove that rule"
                  .formatted(Messages.quote(limiter.id()), Messages.quote(rule.id()), at));
          return;
        }
      }
    }
  }

  /** Whether the rule's grant counts for every call to which the other policy applies. */
  private static boolean grantsFor(
      CheckedToolPolicy policy, CheckedRule rule, CheckedToolPolicy other) {
    ToolPolicy broad = policy.description();
    ToolPolicy narrow = other.description();
    if (policy.tier() == other.tier()) {
      return broad.agents().containsAll(narrow.agents())
          && broad.channels().containsAll(narrow.channels());
    }
    return policy.tier() == Tier.GLOBAL
        && narrow.defaultAction() == Default.INHERIT
        && !narrow.overrides().contains("*")
        && !narrow.overrides().contains(rule.id());
  }

  /** Where every call is allowed by default, no grant opens anything. */
  private boolean allowsAnyway(CheckedToolPolicy policy) {
    boolean inherits = policy.description().defaultAction() == Default.INHERIT;
    Tier tier = policy.tier();
    return policies.stream()
        .filter(other -> other.tier() == tier || (inherits && other.tier().compareTo(tier) > 0))
        .allMatch(other -> other.description().defaultAction().compareTo(Default.ALLOW) <= 0);
  }

  /** A grant that names a tool has a point of its own where a broader level bans that tool. */
  private boolean liftsABan(CheckedToolPolicy policy, CheckedRule rule, Set<String> liftedAnyway) {
    List<String> named =
        rule.tools().exact().stream().filter(tool -> !liftedAnyway.contains(tool)).toList();
    return policies.stream()
        .filter(broader -> broader.tier().compareTo(policy.tier()) > 0)
        .flatMap(broader -> broader.rules.stream())
        .filter(ban -> ban.effect() == RuleAction.DENY && ban.onToolNameAlone())
        .anyMatch(ban -> named.stream().anyMatch(ban.tools()::covers));
  }

  /** Whether one rule, its limiters aside, surely grants whatever the other does. */
  private static boolean covers(CheckedRule broad, CheckedRule narrow) {
    return broad.tools().coversAll(narrow.tools())
        && (broad.terms().labelled().coversAll(narrow.terms().labelled())
            || broad.terms().labelled().coversAll(narrow.tools()))
        && covers(broad.senders(), narrow.senders())
        && covers(broad.channels(), narrow.channels())
        && covers(broad.risks(), narrow.risks())
        && (broad.command() == null
            || (narrow.command() != null && broad.command().grantsAllOf(narrow.command())))
        && new Premise(withoutLimiters(narrow.condition().tree()), Work.unlimited())
            .implies(withoutLimiters(broad.condition().tree()));
  }

  private static <T> boolean covers(Set<T> broad, Set<T> narrow) {
    return broad.isEmpty() || (!narrow.isEmpty() && broad.containsAll(narrow));
  }
}
