package dev.bylaw;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.load.LoadedPolicies;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class EvaluationTests {
  private static final PolicyPrincipal CALLER = PolicyPrincipal.builder("user123").build();
  private static final List<ToolCall> PAY = List.of(Policies.tool("pay"));

  private final AtomicInteger asked = new AtomicInteger();
  private final LoadedPolicies engine =
      Policies.loader(
              """
              id: p
              rules:
                - id: once
                  action: allow
                  match: {toolName: pay, condition: {bool: {and: [asked(), {rateLimiter: {permits: 1, per: 1d}}]}}}
                - {id: ask, action: require_approval, match: {toolName: pay}}
              """)
          .extension(registry ->
              registry.function("asked", 0, (context, none) -> asked.incrementAndGet() > 0))
          .load();

  @Test
  void chargingEvaluatesNothingAgain() {
    asked.set(0);
    Evaluation evaluation = engine.evaluate(CALLER, PAY);

    assertThat(evaluation.charge())
        .extracting(Decision::outcome)
        .containsExactly(Outcome.REQUIRE_APPROVAL);
    assertThat(asked).hasValue(1);
    assertThat(engine.preview(CALLER, PAY.get(0)).outcome()).isEqualTo(Outcome.RATE_LIMITED);
  }

  @Test
  void ofTwoEvaluationsThatSawTheLastPermitOnlyOneGetsIt() {
    Evaluation first = engine.evaluate(CALLER, PAY);
    Evaluation second = engine.evaluate(CALLER, PAY);
    assertThat(second.refused()).isFalse();

    first.charge();
    Decision late = second.charge().get(0);

    assertThat(late.outcome()).isEqualTo(Outcome.RATE_LIMITED);
    assertThat(late.by()).isEqualTo("once");
    assertThat(late.retryAfter()).isPositive();
  }

  @Test
  void aStoreThatFailsWhenChargedRefusesTheCall() {
    RateLimitStore.Buckets broken =
        new RateLimitStore.Buckets() {
          @Override
          public Duration take(String key) {
            throw new IllegalStateException("down");
          }

          @Override
          public Duration peek(String key) {
            return Duration.ZERO;
          }
        };
    Decision decision =
        Policies.loader(
                "{id: p, statements: {action: a, condition: {rateLimiter: {permitsPerSecond: 9}}}}")
            .rateLimitStore(limit -> broken)
            .load()
            .evaluate(CALLER, List.of(new Action("a", null)))
            .charge()
            .get(0);

    assertThat(decision.outcome()).isEqualTo(Outcome.RATE_LIMITED);
    assertThat(decision.cause()).contains("down");
  }
}
