package dev.bylaw.internal.statement;

import dev.bylaw.internal.condition.Condition;
import dev.bylaw.internal.condition.PartialEvaluator;
import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.expr.Operator;
import dev.bylaw.model.Policy;
import dev.bylaw.model.Position;
import java.util.List;

/**
 * A statement that may cover a named action, or a policy's condition that counts every call.
 *
 * @param covers whether it does, within its tenant's bounds. It also names whose budget pays next
 * @param condition its policy's and its own
 * @param secret whether a placeholder has put in what no message may quote
 */
public record Applicable(
    Kind kind,
    String name,
    Position position,
    Condition covers,
    Expr condition,
    boolean limited,
    boolean secret) {
  public enum Kind {
    GATE,
    DENY,
    ALLOW
  }

  static Applicable of(Candidate it) {
    Policy policy = it.policy.description();
    CheckedStatement statement = it.statement;
    Expr shared = it.policy.condition.tree();
    Condition covers = state -> StatementEvaluator.SILENT.covers(state, it);
    boolean secret = it.policy.condition.isSecret() || it.condition.isSecret();
    if (statement == null) {
      return new Applicable(
          Kind.GATE, policy.id(), policy.position(), covers, shared, it.limited, secret);
    }
    Expr both =
        Expr.join(
            Operator.Connective.AND,
            List.of(PartialEvaluator.withoutLimiters(shared), it.condition.tree()),
            shared.position());
    return new Applicable(
        statement.denies() ? Kind.DENY : Kind.ALLOW,
        String.valueOf(it.decision.by()),
        statement.description().position(),
        covers,
        both,
        it.limited,
        secret);
  }
}
