package dev.bylaw.internal.statement;

import dev.bylaw.PolicyPrincipal;
import dev.bylaw.VerifyContext;
import dev.bylaw.internal.condition.Condition;
import dev.bylaw.internal.condition.Logic;
import dev.bylaw.internal.syntax.Problems;
import dev.bylaw.model.ActionPattern;
import dev.bylaw.model.Policy;
import dev.bylaw.model.Statement;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds allows that grant nothing new, because a broader allow grants all that they do. It is the
 * usual slip when first-match rules are ported: there the narrow rule came first, and won.
 */
final class ShadowedAllows {
  /** Keeps the check linear where very many statements share one action. */
  private static final int MOST_RIVALS = 64;

  private final CheckedPolicy policy;
  private final CheckedStatement statement;

  private ShadowedAllows(CheckedPolicy policy, CheckedStatement statement) {
    this.policy = policy;
    this.statement = statement;
  }

  static void report(CheckedPolicy policy, StatementPlan plan, Problems problems) {
    Policy description = policy.description();
    PolicyPrincipal holder =
        PolicyPrincipal.builder(null)
            .tenantId(description.tenantId())
            .policies(Set.of(description.id()))
            .build();
    for (CheckedStatement statement : policy.statements) {
      // An allow with a limiter has its effect whatever else matches.
      if (statement.denies() || statement.condition().limited() || statement.targets().isEmpty()) {
        continue;
      }
      ShadowedAllows check = new ShadowedAllows(policy, statement);
      Candidate broader = null;
      for (Target target : statement.targets()) {
        broader = check.broaderThan(target, plan, holder);
        if (broader == null) {
          break;
        }
      }
      if (broader != null) {
        problems.warn(
            statement.description().position(),
            description.id()
                + "/"
                + statement.description().name()
                + " has no effect, because "
                + broader.decision.by()
                + " ("
                + broader.target.description()
                + ") allows all that it does; allows add up, so give the"
                + " broader one an 'except', or add a deny");
      }
    }
  }

  private @Nullable Candidate broaderThan(
      Target target, StatementPlan plan, PolicyPrincipal holder) {
    List<String> keys =
        target instanceof Target.Http http
            ? http.pattern().representatives()
            : List.of(target.description().pattern());
    Candidate[] rivals = plan.candidates(holder, keys.get(0), target instanceof Target.Http);
    for (int i = 0; i < Math.min(rivals.length, MOST_RIVALS); i++) {
      Candidate rival = rivals[i];
      VerifyContext context = rival.decision.verifyContext();
      if (context != null
          && rival.stage == Candidate.Stage.ALLOW
          && !context.statement().equals(statement.description())
          && includes(rival.target, target)
          && !mayExcept(context.statement(), target)
          && Logic.implies(
              both(policy, statement.condition().condition()),
              both(rival.policy, rival.condition))) {
        return rival;
      }
    }
    return null;
  }

  private static Condition both(CheckedPolicy policy, Condition condition) {
    return Logic.allOf(List.of(policy.condition.condition(), condition));
  }

  private static boolean includes(Target broad, Target narrow) {
    if (broad instanceof Target.Http wide && narrow instanceof Target.Http http) {
      return (http.methods() & ~wide.methods()) == 0
          && wide.pattern().isExactInTree()
          && !http.pattern().ignoresCase()
          && http.pattern().representatives().stream()
              .allMatch(path -> wide.pattern().matches(path, path, new String[0], false));
    }
    if (broad instanceof Target.Named wide && narrow instanceof Target.Named named) {
      return wide.covers(named.description().pattern());
    }
    return broad.equals(Target.Unindexed.ANY);
  }

  /** False only if each exception and the target start with different text. */
  private static boolean mayExcept(Statement broad, Target narrow) {
    String start = fixedStart(narrow.description());
    return broad.except().stream()
        .map(ShadowedAllows::fixedStart)
        .anyMatch(other -> other.startsWith(start) || start.startsWith(other));
  }

  private static String fixedStart(ActionPattern action) {
    return action.kind() == ActionPattern.Kind.CUSTOM
        ? ""
        : action.pattern().split("/?[*?{#]", 2)[0];
  }
}
