package dev.bylaw.spring.internal.observe;

import dev.bylaw.Call;
import dev.bylaw.Decision;
import dev.bylaw.PolicyEngine;
import dev.bylaw.Request;
import dev.bylaw.ToolCall;
import dev.bylaw.spring.enforce.DecisionObserver;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import java.util.function.Supplier;
import org.springframework.util.function.SingletonSupplier;

/** Makes each decision an observation, which handlers turn into a timer and a span. */
public final class ObservedDecisions implements DecisionObserver {
  static final String NAME = "policy.decisions";

  private final SingletonSupplier<ObservationRegistry> registry;
  private final PolicyTags policies;

  /** Looks up the registry on first use, since its handlers may need a guarded bean. */
  public ObservedDecisions(Supplier<ObservationRegistry> registry, PolicyEngine engine) {
    this.registry = SingletonSupplier.of(registry);
    this.policies = new PolicyTags(engine);
  }

  @Override
  public Decision observe(Call call, Supplier<Decision> decide) {
    Observation observation = Observation.createNotStarted(NAME, registry.obtain());
    if (observation.isNoop()) {
      return decide.get();
    }
    String kind =
        call instanceof Request ? "request" : call instanceof ToolCall ? "tool" : "action";
    observation.contextualName("policy decision").lowCardinalityKeyValue("kind", kind).start();
    // No scope is opened: that would cost more than most decisions do.
    try {
      Decision decision = decide.get();
      tag(observation, decision.outcome().toString(), policies.of(call, decision));
      String by = decision.by();
      if (by != null) {
        observation.highCardinalityKeyValue("policy.by", by);
      }
      return decision;
    } catch (RuntimeException | Error e) {
      // Prometheus drops a meter whose tags differ from those of its namesakes.
      tag(observation, "error", PolicyTags.NONE).error(e);
      throw e;
    } finally {
      observation.stop();
    }
  }

  private static Observation tag(Observation observation, String outcome, String policy) {
    return observation
        .lowCardinalityKeyValue("outcome", outcome)
        .lowCardinalityKeyValue("policy", policy);
  }
}
