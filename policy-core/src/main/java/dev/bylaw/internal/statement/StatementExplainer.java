package dev.bylaw.internal.statement;

import dev.bylaw.Explanation;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.internal.condition.Condition;
import dev.bylaw.internal.condition.DecisionState;
import dev.bylaw.internal.condition.Truth;
import dev.bylaw.internal.language.Verdict;
import dev.bylaw.internal.syntax.Messages;
import dev.bylaw.model.Policy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Tells what every statement makes of a call, also those that the index would not offer. */
final class StatementExplainer {
  private StatementExplainer() {}

  /** Takes policies in load order, and lists denies before allows, and global policies first. */
  static List<Explanation.Step> explain(DecisionState state, Stream<CheckedPolicy> policies) {
    PolicyPrincipal principal = state.principal();
    List<Explanation.Step> denies = new ArrayList<>();
    List<Explanation.Step> allows = new ArrayList<>();
    policies
        .filter(policy -> applies(policy.description(), principal))
        .sorted(Comparator.comparing(policy -> !policy.isGlobal()))
        .forEach(
            policy -> {
              state.workForTenant(
                  policy.statements.stream().anyMatch(it -> it.outOfBounds() != null));
              Verdict own = Verdict.of(state, policy.condition, "the policy's condition");
              for (CheckedStatement statement : policy.statements) {
                Verdict verdict = judge(state, statement, own);
                boolean matched =
                    statement.denies()
                        ? verdict.truth() != Truth.FALSE
                        : verdict.truth() == Truth.TRUE || verdict.truth() == Truth.LIMITED;
                (statement.denies() ? denies : allows)
                    .add(
                        new Explanation.Step(
                            policy.description().id(),
                            statement.description().name(),
                            Messages.label(statement.description().effect()),
                            matched,
                            verdict.detail()));
              }
            });
    denies.addAll(allows);
    return denies;
  }

  private static boolean applies(Policy policy, PolicyPrincipal principal) {
    String id = principal.id();
    return (policy.tenantId() == null || policy.tenantId().equals(principal.tenantId()))
        && (policy.type() == Policy.Type.GLOBAL
            || principal.policies().contains(policy.id())
            || !Collections.disjoint(policy.attachedRoles(), principal.roles())
            || (id != null && policy.attachedPrincipals().contains(id)));
  }

  private static boolean isOutOfBounds(DecisionState state, CheckedStatement statement) {
    state.workForTenant(false);
    Condition outOfBounds = statement.outOfBounds();
    boolean outside = outOfBounds != null && state.evaluate(outOfBounds) == Truth.TRUE;
    state.workForTenant(outOfBounds != null);
    return outside;
  }

  private static Verdict judge(DecisionState state, CheckedStatement statement, Verdict policy) {
    Verdict verdict = new Verdict(Truth.FALSE, "the action does not cover the call");
    for (Target target : statement.targets()) {
      Truth covers = state.evaluate(target);
      if (covers == Truth.FALSE) {
        continue;
      }
      if (isOutOfBounds(state, statement)) {
        return new Verdict(Truth.FALSE, "the platform gives the tenant no say on this call");
      }
      Truth excepted =
          statement.except() == null ? Truth.FALSE : state.evaluate(statement.except());
      if (excepted == Truth.TRUE) {
        return new Verdict(Truth.FALSE, "'except' covers the call");
      }
      if (policy.truth() == Truth.FALSE) {
        return policy;
      }
      Verdict action =
          new Verdict(covers.and(excepted.not()), "the action is undecided: " + state.takeCause());
      state.setVariables(target);
      Verdict own = Verdict.of(state, statement.condition(), "the condition");
      verdict =
          Stream.of(action, policy)
              .filter(v -> own.truth() != Truth.FALSE && v.truth() != Truth.TRUE)
              .findFirst()
              .orElse(own);
      if (!statement.denies() || verdict.truth() != Truth.FALSE) {
        break;
      }
    }
    return verdict;
  }
}
