package dev.bylaw.reference;

import dev.bylaw.PolicyEngine;
import dev.bylaw.RateLimitStore;
import dev.bylaw.load.LoadedPolicies;
import dev.bylaw.load.LocalRateLimitStore;
import dev.bylaw.load.PolicyLoader;
import dev.bylaw.reference.Generator.Step;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The real engine, on a clock that the test moves and with its permits counted. */
final class Rig {
  private final Map<Duration, Integer> taken = new HashMap<>();
  private Instant now = Instant.parse("2027-03-22T00:00:00Z");
  private final RateLimitStore store = new LocalRateLimitStore(() -> now);

  LoadedPolicies load(Model model, Format format) {
    PolicyLoader loader =
        new PolicyLoader().clock(() -> now).rateLimitStore(this::counted).tolerateFirstMatch();
    return format.add(loader, model.written()).load();
  }

  /** Loads the policies afresh and makes the calls. */
  static List<Answer> answers(Model model, Format format, List<Step> steps) {
    Rig rig = new Rig();
    return rig.answers(rig.load(model, format), steps);
  }

  List<Answer> answers(PolicyEngine engine, List<Step> steps) {
    List<Answer> answers = new ArrayList<>();
    for (Step step : steps) {
      advance(step.pause());
      answers.add(Answer.of(engine.decide(step.principal(), step.call())));
    }
    return answers;
  }

  Instant advance(Duration time) {
    now = now.plus(time);
    return now;
  }

  /** The permits taken, as in {@link TokenBuckets#taken}. */
  Map<Duration, Integer> taken() {
    return taken;
  }

  private RateLimitStore.Buckets counted(RateLimitStore.Limit limit) {
    RateLimitStore.Buckets buckets = store.buckets(limit);
    return new RateLimitStore.Buckets() {
      @Override
      public Duration take(String key) {
        Duration wait = buckets.take(key);
        if (wait.isZero()) {
          taken.merge(limit.period(), 1, Integer::sum);
        }
        return wait;
      }

      @Override
      public Duration peek(String key) {
        return buckets.peek(key);
      }
    };
  }
}
