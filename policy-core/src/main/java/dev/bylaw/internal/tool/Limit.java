package dev.bylaw.internal.tool;

import dev.bylaw.Outcome;
import dev.bylaw.internal.condition.CheckedValue;
import dev.bylaw.internal.condition.DecisionState;
import dev.bylaw.internal.condition.Unknowns;
import dev.bylaw.internal.condition.Values;
import dev.bylaw.internal.conversation.Quota;
import dev.bylaw.internal.conversation.Visit;
import dev.bylaw.internal.expr.Expr;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What makes a rule a limit: it stops the calls that it matches only once they pass a total.
 *
 * @param sum null if each call counts as one
 */
record Limit(Quota quota, List<CheckedValue> by, @Nullable CheckedValue sum, Outcome exceeded) {

  /** Adding a number takes time that grows with its exponent. */
  private static final int MOST_DIGITS = 40;

  /** Claims the call's share, and adds what follows from that to the findings. */
  void check(CheckedRule rule, DecisionState state, @Nullable Visit visit, Findings findings) {
    if (visit == null) {
      // Analysis, to which a limit may or may not have room.
      Unknowns unknowns = Objects.requireNonNull(state.unknowns());
      unknowns.lacks(Unknowns.LIMITER);
      values()
          .flatMap(tree -> tree.nodes().stream())
          .filter(Expr.Name.class::isInstance)
          .forEach(name -> unknowns.lacks(((Expr.Name) name).text()));
      return;
    }
    BigDecimal amount = sum == null ? BigDecimal.ONE : amountOf(sum.read(state));
    if (amount == null) {
      findings.stop(rule, Outcome.DENY, "its 'sum' is absent, negative or no number");
      return;
    }
    List<String> keys = new ArrayList<>();
    for (CheckedValue part : by) {
      String key = keyOf(part, state, visit);
      if (key == null) {
        findings.stop(rule, Outcome.DENY, "its 'by' is absent, or no single value");
        return;
      }
      keys.add(key);
    }
    Visit.Room room = visit.claim(quota, keys, amount);
    if (room.exceeded()) {
      if (room.retryAfter() != null) {
        state.limited(room.retryAfter());
      }
      findings.stop(rule, exceeded, null);
    }
  }

  Stream<Expr> values() {
    return Stream.concat(by.stream(), Stream.ofNullable(sum)).map(CheckedValue::tree);
  }

  /** Null unless it is a number that is not negative, and of a size that can be summed. */
  static @Nullable BigDecimal amountOf(@Nullable Object value) {
    BigDecimal amount = decimalOf(value);
    return amount != null && amount.signum() >= 0 ? amount : null;
  }

  private static @Nullable BigDecimal decimalOf(@Nullable Object value) {
    Number number = Values.number(value);
    BigDecimal decimal = number == null ? null : Values.decimal(number);
    return decimal != null
            && decimal.scale() <= MOST_DIGITS
            && (long) decimal.precision() - decimal.scale() <= MOST_DIGITS
        ? decimal
        : null;
  }

  /** A model chooses how to spell an argument, so no spelling of one gets a total of its own. */
  private static @Nullable String keyOf(CheckedValue part, DecisionState state, Visit visit) {
    if (part.tree().reads(Expr.Name.CONVERSATION)) {
      return visit.key();
    }
    Object value = part.read(state);
    String text = Values.text(value);
    if (text == null || text.isBlank()) {
      return null;
    }
    boolean sent = part.tree().comesFrom(Expr.Name.ARGUMENTS);
    BigDecimal number = sent || value instanceof Number ? decimalOf(text.strip()) : null;
    if (number != null) {
      return number.stripTrailingZeros().toPlainString();
    }
    return sent ? text.strip().toLowerCase(Locale.ROOT) : text;
  }
}
