package dev.bylaw.benchmarks;

import dev.bylaw.Decision;
import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.ToolCall;
import dev.cel.common.types.MapType;
import dev.cel.common.types.SimpleType;
import dev.cel.compiler.CelCompilerFactory;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import dev.cel.runtime.CelRuntimeFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;
import org.springframework.expression.EvaluationContext;
import org.springframework.expression.Expression;
import org.springframework.expression.spel.standard.SpelExpressionParser;
import org.springframework.expression.spel.support.MapAccessor;
import org.springframework.expression.spel.support.SimpleEvaluationContext;

/**
 * A violation's two-term expression. SpEL and CEL only evaluate it. Bylaw has no way to do only
 * that, so its time is what the expression adds to a decision.
 */
@SuppressWarnings("NullAway.Init")
public class ExpressionBenchmark extends Timed {
  static final String EXPRESSION = "toolName == 'pay' && arguments.amount > 1000";
  static final String POLICY =
      "{id: p, violations: [{id: big, severity: critical, message: Too much, condition: \""
          + EXPRESSION
          + "\"}]}";

  private final PolicyPrincipal caller = PolicyPrincipal.builder("user").build();

  private final ToolCall[] calls = calls();
  private final List<Map<String, Object>> variables = new ArrayList<>();
  private final EvaluationContext readOnly =
      SimpleEvaluationContext.forPropertyAccessors(new MapAccessor(false)).build();
  private PolicyEngine engine;
  private PolicyEngine withoutExpression;
  private Expression spel;

  private CelRuntime.Program cel;

  static ToolCall[] calls() {
    Random random = new Random(5);
    return IntStream.range(0, INPUTS)
        .mapToObj(i ->
            ToolCall.of(
                    "main",
                    random.nextInt(10) < 7 ? "pay" : "search",
                    new ToolCall.Sender("chat", "u" + i))
                .withArguments(Map.of("amount", (long) random.nextInt(1500))))
        .toArray(ToolCall[]::new);
  }

  @Setup
  public void prepare() throws Exception {
    engine = load(POLICY);
    withoutExpression = load(POLICY.replace(EXPRESSION, "false"));
    spel = new SpelExpressionParser().parseExpression(EXPRESSION);

    var compiler =
        CelCompilerFactory.standardCelCompilerBuilder()
            .addVar("toolName", SimpleType.STRING)
            .addVar("arguments", MapType.create(SimpleType.STRING, SimpleType.INT))
            .build();
    cel =
        CelRuntimeFactory.plannerRuntimeBuilder()
            .build()
            .createProgram(compiler.compile(EXPRESSION).getAst());
    for (int i = 0; i < INPUTS; i++) {
      variables.add(Map.of("toolName", calls[i].toolName(), "arguments", calls[i].arguments()));
      boolean violated = !engine.decide(caller, calls[i]).permitted();

      agree(Boolean.TRUE.equals(spel.getValue(readOnly, variables.get(i))), violated, i);
      agree(Boolean.TRUE.equals(cel.eval(variables.get(i))), violated, i);
    }
  }

  @Benchmark
  public Decision bare() {
    return withoutExpression.decide(caller, calls[next()]);
  }

  @Benchmark
  public Decision decision() {
    return engine.decide(caller, calls[next()]);
  }

  @Benchmark
  public @Nullable Object spel() {
    return spel.getValue(readOnly, variables.get(next()));
  }

  @Benchmark
  public Object cel() throws CelEvaluationException {
    return cel.eval(variables.get(next()));
  }
}
