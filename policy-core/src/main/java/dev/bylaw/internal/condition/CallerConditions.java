package dev.bylaw.internal.condition;

import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.expr.Operator;
import dev.bylaw.internal.expr.Operator.TenantKind;
import java.util.List;
import java.util.function.Function;

/** Conditions on who the caller is. */
final class CallerConditions {
  private CallerConditions() {}

  static Condition of(Operator.Caller test, List<Operand> operands) {
    return switch (test) {
      case AUTHENTICATED -> state -> Truth.of(state.principal().authenticated());
      case FULLY_AUTHENTICATED -> state -> Truth.of(state.principal().fullyAuthenticated());
      case HAS_ROLE ->
          granted(operands.get(0), role -> state -> Truth.of(state.principal().hasRole(role)));
      case HAS_AUTHORITY ->
          granted(operands.get(0), name -> state -> Truth.of(state.principal().hasAuthority(name)));
    };
  }

  static Condition inTenant(TenantKind kind) {
    return state -> Truth.of(kind == TenantKind.of(state.principal().tenantId()));
  }

  private static Condition granted(Operand name, Function<String, Condition> check) {
    if (name.node instanceof Expr.Literal literal) {
      return check.apply(String.valueOf(literal.value()).intern());
    }
    return state -> {
      Object value = name.unlessEmpty(state, name.value(state));
      String text = Values.text(value);
      return text == null ? name.undecided(state, value, "text") : check.apply(text).test(state);
    };
  }
}
