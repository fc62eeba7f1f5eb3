package dev.bylaw.spring.internal.observe;

import static java.util.stream.Collectors.toUnmodifiableSet;

import dev.bylaw.Call;
import dev.bylaw.Decision;
import dev.bylaw.PolicyEngine;
import dev.bylaw.Request;
import dev.bylaw.ToolCall;
import dev.bylaw.VerifyContext;
import dev.bylaw.model.Policy;
import dev.bylaw.model.PolicySet;
import dev.bylaw.spring.enforce.DecisionObserver;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.util.function.SingletonSupplier;

/** Makes each decision an observation, which handlers turn into a timer and a span. */
public final class ObservedDecisions implements DecisionObserver {
  static final String NAME = "policy.decisions";
  static final int MOST_NAMED = 100;
  private static final String NONE = "(none)";

  private final SingletonSupplier<ObservationRegistry> registry;
  private final PolicyEngine engine;
  private final Set<String> named = ConcurrentHashMap.newKeySet();
  private volatile Shared shared = new Shared("", Set.of());

  /** The ids of the policies that belong to no tenant, in one version. */
  private record Shared(String version, Set<String> ids) {}

  /** Looks up the registry on first use, since its handlers may need a guarded bean. */
  public ObservedDecisions(Supplier<ObservationRegistry> registry, PolicyEngine engine) {
    this.registry = SingletonSupplier.of(registry);
    this.engine = engine;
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
      tag(observation, decision.outcome().toString(), policyTag(call, decision));
      String by = decision.by();
      if (by != null) {
        observation.highCardinalityKeyValue("policy.by", by);
      }
      return decision;
    } catch (RuntimeException | Error e) {
      // Prometheus drops a meter whose tags differ from those of its namesakes.
      tag(observation, "error", NONE).error(e);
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

  /**
   * A meter lives as long as the process, so the number of values is bounded over all reloads, and
   * no tenant can add one.
   */
  private String policyTag(Call call, Decision decision) {
    String id = decision.policyId();
    if (id == null) {
      return NONE;
    }
    VerifyContext statement = decision.verifyContext();
    boolean tenants =
        statement != null
            ? statement.policy().tenantId() != null
            : !(call instanceof ToolCall) && !sharedIds().contains(id);
    if (tenants) {
      return "(tenant)";
    }
    return named.contains(id) || (named.size() < MOST_NAMED && admit(id)) ? id : "(other)";
  }

  private synchronized boolean admit(String id) {
    if (named.size() < MOST_NAMED) {
      named.add(id);
    }
    return named.contains(id);
  }

  /** For when a policy's own limiter decides: the decision then has only the policy's id. */
  private Set<String> sharedIds() {
    PolicySet policies = engine.policies();
    Shared known = shared;
    if (!known.version().equals(policies.version())) {
      Stream<Policy> ofAll = policies.policies().stream().filter(it -> it.tenantId() == null);
      known = new Shared(policies.version(), ofAll.map(Policy::id).collect(toUnmodifiableSet()));
      shared = known;
    }
    return known.ids();
  }
}
