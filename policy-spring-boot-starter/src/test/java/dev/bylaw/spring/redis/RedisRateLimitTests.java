package dev.bylaw.spring.redis;

import static dev.bylaw.spring.cluster.Races.race;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.springframework.aot.hint.predicate.RuntimeHintsPredicates.reflection;

import dev.bylaw.Action;
import dev.bylaw.Decision;
import dev.bylaw.Outcome;
import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.spring.autoconfigure.PolicyAutoConfiguration;
import dev.bylaw.spring.autoconfigure.RedisAutoConfiguration;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.aot.hint.RuntimeHints;
import org.springframework.aot.hint.RuntimeHintsRegistrar;
import org.springframework.beans.factory.aot.AotServices;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.data.redis.autoconfigure.DataRedisAutoConfiguration;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.ApplicationContext;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;

class RedisRateLimitTests {
  private static final String LIMITER =
      "policy.policies[0].statements[0].condition.redisGroupedRateLimiter.";
  private static final PolicyPrincipal STAFF = PolicyPrincipal.builder("staff").build();
  private static final Action EXPORT = new Action("report:export", null);

  @AutoClose private final StandInRedis redis = new StandInRedis();

  private final ApplicationContextRunner withoutClient =
      new ApplicationContextRunner()
          .withConfiguration(
              AutoConfigurations.of(PolicyAutoConfiguration.class, RedisAutoConfiguration.class))
          .withPropertyValues(
              "policy.rate-limit.store=redis",
              "policy.rate-limit.timeout=2s",
              "policy.policies[0].id=reports",
              "policy.policies[0].statements[0].action=report:export",
              LIMITER + "part=principal.id",
              LIMITER + "permits=5",
              LIMITER + "per=1d");

  private final ApplicationContextRunner runner =
      withoutClient
          .withConfiguration(AutoConfigurations.of(DataRedisAutoConfiguration.class))
          .withPropertyValues(
              "spring.data.redis.host=127.0.0.1", "spring.data.redis.port=" + redis.port());

  RedisRateLimitTests() throws IOException {}

  @Test
  void instancesShareTheirCounts() {
    runner.run(first ->
        runner.run(second -> {
          awaitHealth(first, "UP");
          awaitHealth(second, "UP");
          PolicyEngine engine = first.getBean(PolicyEngine.class);
          assertThat(engine.preview(STAFF, EXPORT).permitted()).isTrue();

          assertThat(race(16, i -> export(i % 2 == 0 ? first : second)))
              .filteredOn(Decision::permitted)
              .hasSize(5);

          assertThat(engine.preview(STAFF, EXPORT).outcome()).isEqualTo(Outcome.RATE_LIMITED);
          assertThat(export(first).retryAfter()).isGreaterThan(Duration.ofHours(4));
          assertThat(redis.debts.keySet()).noneMatch(key -> key.contains("staff"));
        }));
  }

  @Test
  void anOutageLeavesWhatThisInstanceHasNotUsedAndShows() {
    runner.run(context -> {
      MeterRegistry meters = new SimpleMeterRegistry();
      context.getBean(MeterBinder.class).bindTo(meters);
      awaitHealth(context, "UP");
      export(context);

      redis.silent = true;
      assertThat(IntStream.range(0, 100).filter(i -> export(context).permitted())).hasSize(4);
      assertThat(meters.get("policy.ratelimit.shared").gauge().value()).isZero();
      assertThat(meters.get("policy.ratelimit.fallbacks").functionCounter().count()).isEqualTo(100);
      awaitHealth(context, "DEGRADED");

      redis.silent = false;
      awaitHealth(context, "UP");
    });
  }

  @Test
  void aStrictLimiterRefusesDuringAnOutage() {
    runner
        .withPropertyValues(LIMITER + "strict-failure=true")
        .run(context -> {
          awaitHealth(context, "UP");
          assertThat(export(context).permitted()).isTrue();

          redis.silent = true;

          assertThat(export(context).outcome()).isEqualTo(Outcome.RATE_LIMITED);
          assertThat(context.getBean(PolicyEngine.class).preview(STAFF, EXPORT).permitted())
              .isFalse();
        });
  }

  @Test
  void anInterruptedCallerMeetsTheSharedLimit() {
    runner.run(first ->
        runner.run(second -> {
          awaitHealth(first, "UP");
          awaitHealth(second, "UP");
          IntStream.range(0, 5).forEach(i -> export(first));

          Thread.currentThread().interrupt();
          Decision decision = export(second);

          assertThat(Thread.interrupted()).isTrue();
          assertThat(decision.outcome()).isEqualTo(Outcome.RATE_LIMITED);
        }));
  }

  @Test
  void aNativeImageCanReadTheFactorysServers() {
    RuntimeHints hints = new RuntimeHints();
    AotServices.factories()
        .load(RuntimeHintsRegistrar.class)
        .forEach(registrar -> registrar.registerHints(hints, getClass().getClassLoader()));

    assertThat(hints)
        .matches(reflection().onFieldAccess(LettuceConnectionFactory.class, "configuration"));
  }

  @Test
  void anApplicationStartsAndLimitsWithoutRedis() throws IOException {
    redis.close();

    runner.run(context -> {
      assertThat(IntStream.range(0, 9).filter(i -> export(context).permitted())).hasSize(5);
      awaitHealth(context, "DEGRADED");
    });
  }

  @Test
  @ExtendWith(OutputCaptureExtension.class)
  void stoppingIsNoOutageAndStartingSharesAgain(CapturedOutput output) {
    runner.run(context -> {
      awaitHealth(context, "UP");

      context.stop();
      assertThat(export(context).permitted()).isTrue();
      context.start();

      awaitHealth(context, "UP");
    });
    assertThat(output).doesNotContain("Redis is unavailable");
  }

  @Test
  void whatWouldLeaveLimitsLocalStopsStartUp() {
    assertFails(withoutClient, "RedisConnectionFactory");
    assertFails(
        withoutClient.withClassLoader(new FilteredClassLoader("org.springframework.data.redis")),
        "spring-boot-starter-data-redis");
    assertFails(
        new ApplicationContextRunner()
            .withConfiguration(AutoConfigurations.of(RedisAutoConfiguration.class))
            .withPropertyValues("policy.rate-limit.store=reddis"),
        "reddis");
    assertFails(
        runner.withPropertyValues("policy.rate-limit.store=local"), "redisGroupedRateLimiter");
  }

  private static void assertFails(ApplicationContextRunner runner, String problem) {
    runner.run(context -> assertThat(context).getFailure().hasStackTraceContaining(problem));
  }

  private static Decision export(ApplicationContext context) {
    return context.getBean(PolicyEngine.class).decide(STAFF, EXPORT);
  }

  private static void awaitHealth(ApplicationContext context, String status) {
    HealthIndicator health = context.getBean(HealthIndicator.class);
    await()
        .atMost(Duration.ofSeconds(30))
        .until(() -> health.health().getStatus().getCode(), status::equals);
  }
}
