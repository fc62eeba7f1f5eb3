package dev.bylaw.internal.condition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.expr.Operator;
import dev.bylaw.internal.expr.Shape;
import dev.bylaw.internal.support.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PremiseTests {
  private static Expr listOf(int items) {
    List<Expr> operands = new ArrayList<>();
    operands.add(new Expr.Name("action", List.of(), Shape.SCALAR, Expr.NOWHERE));
    IntStream.range(0, items).forEach(i -> operands.add(new Expr.Literal("v" + i, Expr.NOWHERE)));
    return new Expr.Apply(
        new Operator.Comparison(Operator.Relation.IN, false), operands, Expr.NOWHERE);
  }

  @Test
  void aQuestionCostsAsMuchAsTheFactsThatItIsComparedWith() {
    Premise small = new Premise(listOf(2), new Work());
    Premise large = new Premise(listOf(5_000), new Work());
    Expr question = listOf(3);

    assertThat(IntStream.range(0, 1_000).filter(i -> small.implies(question))).isEmpty();
    assertThatThrownBy(() -> IntStream.range(0, 1_000).forEach(i -> large.implies(question)))
        .isInstanceOf(Work.Spent.class);
  }
}
