package dev.bylaw.spring.redis;

import static org.awaitility.Awaitility.await;

import dev.bylaw.Action;
import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.spring.autoconfigure.PolicyAutoConfiguration;
import dev.bylaw.spring.autoconfigure.RedisAutoConfiguration;
import dev.bylaw.spring.cluster.Redis;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.stream.IntStream;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.autoconfigure.ssl.SslAutoConfiguration;
import org.springframework.boot.data.redis.autoconfigure.DataRedisAutoConfiguration;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.test.util.TestPropertyValues;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;

/** An instance in this JVM, with a lenient and a strict limiter for each user. */
final class Application implements AutoCloseable {
  static final Action LENIENT = new Action("report:read", null);
  static final Action STRICT = new Action("report:export", null);

  private final AnnotationConfigApplicationContext context =
      new AnnotationConfigApplicationContext();
  private final MeterRegistry meters = new SimpleMeterRegistry();
  private final PolicyEngine engine;

  /** Each limiter has these permits, and gains no other while a test runs. */
  Application(int permits, String... settings) {
    String lenient = "policy.policies[0].statements[0].";
    String strict = "policy.policies[0].statements[1].";
    String limiter = "condition.redisGroupedRateLimiter.";
    TestPropertyValues values =
        TestPropertyValues.of(
            "spring.data.redis.host=" + Redis.HOST,
            "spring.data.redis.password=" + Redis.PASSWORD,
            "policy.rate-limit.store=redis",
            // A busy build machine must not be taken for an outage.
            "policy.rate-limit.timeout=2s",
            "policy.policies[0].id=reports",
            lenient + "action=report:read",
            strict + "action=report:export",
            strict + limiter + "strict-failure=true");
    for (String statement : new String[] {lenient, strict}) {
      values =
          values.and(
              statement + limiter + "part=principal.id",
              statement + limiter + "permits=" + permits,
              statement + limiter + "per=36500d");
    }
    values.and(settings).applyTo(context);
    context.register(Wiring.class);
    context.refresh();
    context.getBean(MeterBinder.class).bindTo(meters);
    engine = context.getBean(PolicyEngine.class);
  }

  boolean allows(Action action, String user) {
    return engine.decide(PolicyPrincipal.builder(user).build(), action).permitted();
  }

  /** Makes the calls one after another, and counts those allowed. */
  int allowed(int calls, Action action, String user) {
    return (int) IntStream.range(0, calls).filter(i -> allows(action, user)).count();
  }

  long fallbacks() {
    return (long) meters.get("policy.ratelimit.fallbacks").functionCounter().count();
  }

  Health health() {
    return context.getBean(HealthIndicator.class).health();
  }

  Application awaitHealth(String status) {
    await()
        .atMost(Duration.ofMinutes(1))
        .until(this::health, health -> health.getStatus().getCode().equals(status));
    return this;
  }

  @Override
  public void close() {
    context.close();
  }

  @ImportAutoConfiguration({
    PolicyAutoConfiguration.class,
    RedisAutoConfiguration.class,
    DataRedisAutoConfiguration.class,
    SslAutoConfiguration.class
  })
  static class Wiring {}
}
