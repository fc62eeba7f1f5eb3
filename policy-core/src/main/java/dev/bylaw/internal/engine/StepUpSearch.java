package dev.bylaw.internal.engine;

import dev.bylaw.Call;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.StepUp;
import dev.bylaw.ToolCall;
import dev.bylaw.internal.condition.DecisionState;
import dev.bylaw.internal.condition.Permits;
import dev.bylaw.internal.condition.SignInDemands;
import dev.bylaw.internal.engine.SignedInAgain.Changes;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the least sign-in with which a refused call would be allowed. It has no rules of its own:
 * it tries the caller with all that the policies ask of a sign-in, and then takes away whatever the
 * call can do without. Nothing is granted by the answer.
 */
final class StepUpSearch {
  /** Of each kind of demand, no more than this many are tried. */
  private static final int MOST = 16;

  /** Stands for a factor whose age does not matter. */
  private static final Duration LONG_AGO = Duration.ofDays(36_500);

  private final Engine engine;
  private final PolicyPrincipal caller;
  private final Call call;
  private final SignInDemands demands;
  private final Instant now;
  private @Nullable DecisionState previous;

  private StepUpSearch(Engine engine, PolicyPrincipal caller, Call call, SignInDemands demands) {
    this.engine = engine;
    this.caller = caller;
    this.call = call;
    this.demands = demands;
    this.now = engine.clock().instant();
  }

  static Optional<StepUp> find(Engine engine, PolicyPrincipal caller, Call call) {
    if (!caller.authenticated() || call instanceof ToolCall) {
      return Optional.empty();
    }
    SignInDemands demands = engine.statements().demandsOn(caller.tenantId());
    return demands.isEmpty()
        ? Optional.empty()
        : new StepUpSearch(engine, caller, call, demands).find();
  }

  private Optional<StepUp> find() {
    Map<String, Instant> factors = new TreeMap<>();
    demands.factors().stream().limit(MOST).forEach(factor -> factors.put(factor, now));
    Set<String> methods = new TreeSet<>(demands.methods().stream().limit(MOST).toList());
    Changes all = new Changes(factors, null, methods, demands.authTime() ? now : null);
    // A policy may also refuse a factor or a method, such as a mere password.
    Stream<Changes> fewer =
        Stream.concat(
            factors.keySet().stream().map(factor -> all.withFactor(factor, null)),
            methods.stream().map(method -> all.withMethods(Set.of(method))));
    return allows(Changes.NONE)
        ? Optional.empty()
        : Stream.concat(Stream.of(all), fewer)
            .flatMap(changes -> withLevel(changes).stream())
            .findFirst()
            .map(this::least);
  }

  /** The changes as they are if that will do, or else with the first level that does. */
  private Optional<Changes> withLevel(Changes changes) {
    return Stream.concat(Stream.of(changes), levels().map(changes::withLevel))
        .filter(this::allows)
        .findFirst();
  }

  private Stream<String> levels() {
    return demands.levels().stream().limit(MOST);
  }

  private StepUp least(Changes sufficient) {
    Changes changes = sufficient;
    for (String factor : sufficient.factors().keySet()) {
      changes = orElse(changes.withFactor(factor, null), changes);
    }
    changes = orElse(changes.withAuthTime(null), changes);
    Changes needed = orElse(changes.withLevel(null), changes);

    List<StepUp.Factor> factors = new ArrayList<>();
    for (String factor : needed.factors().keySet()) {
      Duration age = longestAge(time -> needed.withFactor(factor, time));
      factors.add(
          new StepUp.Factor(
              PolicyPrincipal.FACTOR_PREFIX + factor, age.equals(LONG_AGO) ? null : age));
    }
    // A new sign-in starts without the level that the caller has now, so it must be asked for too.
    boolean signsInAgain = needed.authTime() != null || !factors.isEmpty();
    boolean needsLevel = needed.level() != null || (signsInAgain && !allows(needed.withLevel("")));
    List<String> levels =
        needsLevel ? levels().filter(it -> allows(needed.withLevel(it))).toList() : List.of();
    return new StepUp(
        factors, levels, needed.authTime() == null ? null : longestAge(needed::withAuthTime));
  }

  private Changes orElse(Changes fewer, Changes sufficient) {
    return allows(fewer) ? fewer : sufficient;
  }

  /** The longest of the policies' durations that may have all but passed; zero if none may. */
  private Duration longestAge(Function<Instant, Changes> passedAt) {

    return Stream.concat(demands.ages().stream().limit(MOST), Stream.of(LONG_AGO))
        .filter(age -> !age.isNegative() && age.compareTo(LONG_AGO) <= 0)
        .filter(age -> allows(passedAt.apply(now.minus(age).plusMillis(1))))
        .max(Comparator.naturalOrder())
        .orElse(Duration.ZERO);
  }

  /** All trials share the budget of one decision. */
  private boolean allows(Changes changes) {
    DecisionState state = engine.newState(new SignedInAgain(caller, changes), call, Permits.ASSUME);
    state.at(now);
    if (previous != null) {
      state.follow(previous);
    }
    previous = state;
    return engine.decide(state).permitted();
  }
}
