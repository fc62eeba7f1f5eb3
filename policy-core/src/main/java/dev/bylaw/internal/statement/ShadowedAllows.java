package dev.bylaw.internal.statement;

import dev.bylaw.PolicyPrincipal;
import dev.bylaw.internal.condition.PartialEvaluator;
import dev.bylaw.internal.condition.Premise;
import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.expr.Expr.Literal;
import dev.bylaw.internal.expr.Operator;
import dev.bylaw.internal.support.Work;
import dev.bylaw.internal.syntax.Problems;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds allows that grant nothing new, because a broader allow grants all that they do. That fails
 * the load where it is the first-match habit: a narrow rule with a condition, and after it a wide
 * one. Its author expects the narrow rule to win, and so has opened what it was meant to guard.
 */
final class ShadowedAllows {
  /** Keeps the check linear where very many statements share one action. */
  private static final int MOST_RIVALS = 256;

  private final CheckedPolicy policy;
  private final List<Candidate> allows;
  private final StatementPlan plan;
  private final PolicyPrincipal holder;
  private final Work work;
  private final IdentityHashMap<Expr, Expr> unlimited = new IdentityHashMap<>();
  private final Map<Candidate, Premise> premises = new HashMap<>();

  ShadowedAllows(CheckedPolicy policy, List<Candidate> candidates, StatementPlan plan, Work work) {
    this.work = work;
    this.policy = policy;
    this.allows = candidates.stream().filter(it -> it.is(Candidate.Stage.ALLOW)).toList();
    this.plan = plan;
    String tenant = policy.description().tenantId();
    Set<String> held = Set.of(policy.description().id());
    this.holder = PolicyPrincipal.builder(null).tenantId(tenant).policies(held).build();
  }

  void report(Problems problems) {
    int first = 0;
    try {
      for (CheckedStatement statement : policy.statements) {
        int end = first + (statement.denies() ? 0 : statement.targets().size());
        // An allow with a limiter has its effect whatever else matches.
        if (!statement.condition().limited() && end > first) {
          report(statement, allows.subList(first, end), problems);
        }
        first = end;
      }
    } catch (Work.Spent e) {
      // This is advice to the policy's author, on which no bound of a tenant rests.
    }
  }

  private void report(CheckedStatement statement, List<Candidate> targets, Problems problems) {
    premises.clear();
    Candidate habit = null;
    Candidate broader = null;
    for (Candidate target : targets) {
      Candidate[] rivals = rivalsOf(target.target);
      work.spend(rivals.length);
      Candidate later =
          statement.condition().summary() != null ? laterAndWider(target, rivals) : null;
      habit = habit == null && later != null && opens(later, target, rivals) ? later : habit;
      broader = later != null ? later : anyBroader(target, rivals);
      if (broader == null) {
        return;
      }
    }
    Candidate rival = habit != null ? habit : Objects.requireNonNull(broader);
    String message =
        "%s has no effect, because %s (%s) allows all that it does; allows add up, so give the broader one an 'except', or remove this one"
            .formatted(
                targets.get(0).decision.by(), rival.decision.by(), rival.target.description());
    if (habit != null) {
      problems.slip(Problems.Slip.FIRST_MATCH, statement.description().position(), message);
    } else {
      problems.warn(statement.description().position(), message);
    }
  }

  private Candidate[] rivalsOf(Target target) {
    return target instanceof Target.Http http
        ? plan.candidates(holder, http.pattern().example(work), KeyKind.PATH, null)
        : plan.candidates(holder, target.description().pattern(), KeyKind.NAME, null);
  }

  /** From the policy's end, which is where a first-match list keeps its widest rules. */
  private @Nullable Candidate laterAndWider(Candidate narrow, Candidate[] rivals) {
    int last = allows.get(allows.size() - 1).placeIn(rivals);
    for (int i = last; i >= 0 && i > last - MOST_RIVALS && narrow.precedes(rivals[i]); i--) {
      if (!rivals[i].target.equals(narrow.target)
          && shadows(rivals[i], narrow)
          && !includes(narrow, rivals[i])) {
        return rivals[i];
      }
    }
    return null;
  }

  /** False if the wide allow asks as much as the narrow one, or a deny refuses all that it adds. */
  private boolean opens(Candidate wide, Candidate narrow, Candidate[] rivals) {
    Premise unmet = new Premise(Expr.not(narrow.condition.tree()), work);
    return !implies(wide, narrow)
        && Arrays.stream(rivals)
            .limit(MOST_RIVALS)
            .filter(it -> it.is(Candidate.Stage.DENY) && it.policy == policy)
            .filter(deny -> deny.except == null && unmet.implies(deny.condition.tree()))
            .noneMatch(deny -> includes(deny, narrow));
  }

  private @Nullable Candidate anyBroader(Candidate narrow, Candidate[] rivals) {
    for (int i = 0; i < Math.min(rivals.length, MOST_RIVALS / 4); i++) {
      // Of two that say the same, only the later is named, or heeding both would remove both.
      if (rivals[i].is(Candidate.Stage.ALLOW)
          && shadows(rivals[i], narrow)
          && !(narrow.precedes(rivals[i])
              && rivals[i].policy == policy
              && !rivals[i].limited
              && shadows(narrow, rivals[i]))) {
        return rivals[i];
      }
    }
    return null;
  }

  private boolean shadows(Candidate rival, Candidate narrow) {
    CheckedStatement statement = rival.statement;
    if (statement == null || narrow.isOf(statement) || !implies(narrow, rival)) {
      return false;
    }
    work.spend(128L * statement.except().size());
    return includes(rival, narrow)
        && statement.except().stream().noneMatch(except -> except.overlaps(narrow.target, work));
  }

  private boolean includes(Candidate wide, Candidate narrow) {
    work.spend(
        (8L + wide.target.description().pattern().length())
            * (8 + narrow.target.description().pattern().length()));
    return wide.target.includes(narrow.target, Map.of(), work);
  }

  /** Whether the conditions of one allow hold only where those of the other do. */
  private boolean implies(Candidate allow, Candidate other) {
    return premises
        .computeIfAbsent(allow, it -> new Premise(conditionsOf(it), work))
        .implies(conditionsOf(other));
  }

  /** An exhausted limiter refuses the call whatever else allows it, so it narrows nothing. */
  private Expr conditionsOf(Candidate allow) {
    Expr own =
        allow.limited
            ? unlimited.computeIfAbsent(allow.condition.tree(), PartialEvaluator::withoutLimiters)
            : allow.condition.tree();
    Expr shared = allow.policy.condition.tree();
    return shared.equals(Literal.TRUE)
        ? own
        : Expr.join(Operator.Connective.AND, List.of(shared, own), own.position());
  }
}
