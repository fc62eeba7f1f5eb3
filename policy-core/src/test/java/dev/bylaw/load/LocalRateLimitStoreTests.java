package dev.bylaw.load;

import static dev.bylaw.Policies.ANONYMOUS;
import static dev.bylaw.Policies.loader;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.Outcome;
import dev.bylaw.PolicyEngine;
import dev.bylaw.RateLimitStore;
import dev.bylaw.Request;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.time.Instant;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LocalRateLimitStoreTests {
  private static final Request REQUEST = Request.of("GET", "/a");
  private static final String LIMITED =
      "{action: /a, condition: {rateLimiter: {permits: 1, per: 1m}}}";

  private Instant now = Instant.parse("2027-01-04T10:00:00Z");
  private final RateLimitStore store = new LocalRateLimitStore(() -> now);

  private PolicyEngine engine(String statements) {
    return loader("{id: p, statements: [" + statements + "]}").rateLimitStore(store).load();
  }

  @Test
  void loadingAndPreviewingTakeNoPermitAndARefusalSaysHowLongToWait() {
    PolicyEngine engine = engine(LIMITED);

    assertThat(engine.preview(ANONYMOUS, REQUEST).permitted()).isTrue();
    assertThat(engine.decide(ANONYMOUS, REQUEST).permitted()).isTrue();
    now = now.plusSeconds(20);
    assertThat(engine.decide(ANONYMOUS, REQUEST).retryAfter()).isEqualTo(Duration.ofSeconds(40));
    assertThat(engine.explain(ANONYMOUS, REQUEST).steps().get(0).detail())
        .contains("past its rate limit");
  }

  @Test
  void anUnchangedRuleKeepsItsCountAcrossAReloadAndAChangedOneStartsAfresh() {
    PolicyEngine before = engine(LIMITED);
    before.decide(ANONYMOUS, REQUEST);

    assertThat(engine("{action: /new}, " + LIMITED).decide(ANONYMOUS, REQUEST).outcome())
        .isEqualTo(Outcome.RATE_LIMITED);
    assertThat(engine(LIMITED.replace("1m", "2m")).decide(ANONYMOUS, REQUEST).outcome())
        .isEqualTo(Outcome.ALLOW);
    assertThat(before.decide(ANONYMOUS, REQUEST).outcome()).isEqualTo(Outcome.RATE_LIMITED);
  }

  @Test
  void aStoreThatFailsRefusesEvenBesideABroaderAllow() {
    RateLimitStore broken =
        limit ->
            new RateLimitStore.Buckets() {
              @Override
              public Duration take(String key) {
                throw new IllegalStateException("down");
              }

              @Override
              public Duration peek(String key) {
                return take(key);
              }
            };
    PolicyEngine engine =
        loader("{id: p, statements: [{action: /**}, " + LIMITED + "]}")
            .rateLimitStore(broken)
            .load();

    assertThat(engine.decide(ANONYMOUS, REQUEST).outcome()).isEqualTo(Outcome.RATE_LIMITED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "caller"})
  void racingThreadsGetExactlyThePermits(String key) {
    RateLimitStore.Buckets buckets =
        store.buckets(new RateLimitStore.Limit("id", 1_000, 1_000, Duration.ofDays(1), false));

    assertThat(
            IntStream.range(0, 20_000).parallel().filter(i -> buckets.take(key).isZero()).count())
        .isEqualTo(1_000);
  }

  @Test
  void aMillionKeysNeitherFillTheHeapNorResetAnExhaustedLimit() {
    RateLimitStore.Buckets buckets =
        store.buckets(new RateLimitStore.Limit("id", 3, 3, Duration.ofDays(1), false));
    long before = usedHeap();

    for (int i = 0; i < 1_000_000; i++) {
      buckets.take("flood" + i);
      for (int permit = 0; i % 10_000 == 0 && permit < 3; permit++) {
        buckets.take("victim" + i);
      }
    }

    assertThat(usedHeap() - before).isLessThan(48L << 20);
    for (int i = 0; i < 1_000_000; i += 10_000) {
      assertThat(buckets.peek("victim" + i)).isPositive();
      assertThat(buckets.take("victim" + i)).isPositive();
    }
    assertThat(IntStream.range(0, 1_000).filter(i -> buckets.take("newcomer" + i).isZero()).count())
        .isEqualTo(1_000);
  }

  @Test
  void pastItsCapacityAStoreRefusesNewKeysRatherThanForgiveOldOnes() {
    RateLimitStore.Buckets buckets =
        store.buckets(new RateLimitStore.Limit("id", 1, 1, Duration.ofDays(1), false));
    BitSet admitted = new BitSet();

    IntStream.range(0, 2_300_000).forEach(i -> admitted.set(i, buckets.take("key" + i).isZero()));

    assertThat(admitted.get(0, 500_000).cardinality()).isEqualTo(500_000);
    assertThat(admitted.cardinality()).isLessThan(2_300_000);
    assertThat(admitted.stream().filter(i -> buckets.peek("key" + i).isZero()).count()).isZero();
    now = now.plus(Duration.ofDays(1));
    assertThat(buckets.take("later")).isZero();
  }

  private static long usedHeap() {
    ManagementFactory.getMemoryMXBean().gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
