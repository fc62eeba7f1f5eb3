package dev.bylaw.internal.conversation;

import dev.bylaw.internal.condition.History;
import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.expr.Operator;
import dev.bylaw.internal.syntax.Messages;
import dev.bylaw.internal.syntax.Problems;
import dev.bylaw.model.Position;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds conditions to the uses of {@code history} from which it can be told what to keep. A
 * misspelt label is refused too, since a rule that waits for it would never match.
 *
 * @param labels those that the catalog gives
 */
public record HistoryChecks(Set<String> labels, Problems problems) {

  public void checkLabel(String label, Position position) {
    if (!labels.contains(label.toLowerCase(Locale.ROOT))) {
      String unknown = "no catalog entry has the label " + Messages.quote(label);
      problems.slip(
          Problems.Slip.MATCHES_NOTHING, position, Messages.suggest(unknown, label, labels));
    }
  }

  void check(Expr tree) {
    checkOperand(Expr.Literal.TRUE, tree);
    for (Expr node : tree.nodes()) {
      node.operands().forEach(operand -> checkOperand(node, operand));
      List<String> keys = node.pastField();
      if (keys != null) {
        checkField(keys, node.position());
      }
    }
  }

  private void checkOperand(Expr node, Expr operand) {
    Operator operator = node instanceof Expr.Apply apply ? apply.operator() : null;
    if (operand.reads(Expr.Name.HISTORY)
        && !(operator instanceof Operator.Quantifier
            || node.is(Operator.Value.SIZE)
            || node.is(Operator.Content.IS_EMPTY))) {
      problems.error(
          operand.position(),
          "history takes any(), all(), size() and isEmpty(), as in history.any(c, c.toolName == 'quote')");
    } else if (operand.isPastCall() && !(operator instanceof Operator.Field)) {
      problems.error(
          operand.position(),
          "read a field of the call, as in %s.toolName; it has %s"
              .formatted(operand, String.join(", ", History.FIELDS)));
    } else if (operand.isPastLabel() && comparesWhole(operator)) {
      node.operands().stream()
          .flatMap(it -> it.is(Operator.Value.LIST) ? it.operands().stream() : Stream.of(it))
          .map(Expr::literalText)
          .filter(Objects::nonNull)
          .forEach(label -> checkLabel(label, node.position()));
    }
  }

  private static boolean comparesWhole(@Nullable Operator operator) {
    return operator instanceof Operator.Content
        || (operator instanceof Operator.Comparison(Operator.Relation relation, _)
            && relation != Operator.Relation.STARTS_WITH
            && relation != Operator.Relation.ENDS_WITH);
  }

  private void checkField(List<String> keys, Position position) {
    String field = keys.getFirst();
    if (!History.FIELDS.contains(field)) {
      problems.error(position, Messages.unknown("field of a call", field, History.FIELDS));
    } else if (keys.size() > 1 && !List.of(History.ARGUMENTS, History.RESULT).contains(field)) {
      problems.error(position, "a call's " + field + " has no " + Messages.quote(keys.get(1)));
    }
  }
}
