package dev.bylaw.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.bylaw.PolicyEngine;
import java.util.function.IntPredicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The benchmarks compare like with like. Nothing here is timed. */
class AgreementTests {
  @ParameterizedTest
  @EnumSource
  void everyContenderDecidesRoutesAsExpected(Contender contender) throws Exception {
    RouteWorkload workload = RouteWorkload.of(100);
    IntPredicate decider = contender.prepare(workload);

    for (int i = 0; i < 300; i++) {
      assertThat(decider.test(i))
          .as("%s", workload.inputs().get(i))
          .isEqualTo(workload.inputs().get(i).allowed());
    }
  }

  @ParameterizedTest
  @EnumSource
  void indexedConditionsDecideAsTheirJavaDoes(ConditionWorkload workload) {
    ConditionWorkload.Prepared inputs = workload.prepare(1_000);
    PolicyEngine engine = Timed.load(inputs.policy());

    for (int i = 0; i < Timed.INPUTS; i++) {
      assertThat(engine.decide(inputs.principals()[i], inputs.calls()[i]).permitted())
          .as("%s", inputs.calls()[i])
          .isEqualTo(inputs.allowed()[i]);
    }
    assertThat(inputs.allowed()).contains(true, false);
  }

  @Test
  void fiveHundredRulesDecideCommandsAsTheRegexLoopDoes() {
    ToolBenchmark benchmark = new ToolBenchmark();
    benchmark.rules = 500;

    assertThatCode(benchmark::prepare).doesNotThrowAnyException();
  }

  @Test
  void theExpressionMeansTheSameInEveryLanguage() {
    assertThatCode(new ExpressionBenchmark()::prepare).doesNotThrowAnyException();
  }
}
