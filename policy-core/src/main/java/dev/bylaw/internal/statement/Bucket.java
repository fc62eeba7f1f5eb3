package dev.bylaw.internal.statement;

import dev.bylaw.internal.condition.CheckedCondition;
import dev.bylaw.internal.condition.Condition;
import dev.bylaw.internal.condition.ConditionIndex;
import dev.bylaw.internal.condition.DecisionState;
import dev.bylaw.internal.condition.IndexBuilder;
import dev.bylaw.internal.condition.Logic;
import dev.bylaw.internal.condition.Truth;
import dev.bylaw.internal.expr.Expr;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;

/**
 * The candidates at one place of an {@link ActionIndex}, indexed by their conditions. The place
 * then holds one candidate that stands for the bucket. Where no index pays, it holds the candidates
 * themselves, which saves each route a miss of the processor's cache.
 *
 * @param outOfBounds whether the call is one on which some of them, being stored, have no say
 */
@SuppressWarnings("ArrayRecordComponent")
record Bucket(Candidate[] all, ConditionIndex<Candidate[]> index, @Nullable Condition outOfBounds) {

  /** Returns what packs the candidates of a place. Those of one maker share what they can. */
  static Function<List<Candidate>, Candidate[]> maker() {
    Supplier<IndexBuilder<Candidate, Candidate[]>> builder =
        SingletonSupplier.of(() -> new IndexBuilder<>(new Filing()));
    return candidates -> {
      Candidate[] all = Candidate.sorted(candidates);
      ConditionIndex<Candidate[]> index = all.length < 2 ? null : builder.get().build(List.of(all));
      if (index == null) {
        return all;
      }
      Set<Condition> bounds = Collections.newSetFromMap(new IdentityHashMap<>());
      candidates.forEach(it -> Optional.ofNullable(it.outOfBounds).ifPresent(bounds::add));
      return new Candidate[] {
        all[0].standingFor(
            new Bucket(all, index, bounds.isEmpty() ? null : Logic.anyOf(List.copyOf(bounds))))
      };
    };
  }

  /**
   * Merges a place's candidates into those found so far.
   *
   * @param state the decision, for which those may be left out whose conditions are false; or null
   */
  static Candidate[] addTo(
      Candidate[] soFar, Candidate @Nullable [] place, @Nullable DecisionState state) {
    if (place == null) {
      return soFar;
    }
    Bucket bucket = place[0].bucket;
    return Candidate.merge(
        soFar, bucket == null ? place : state == null ? bucket.all : bucket.select(state));
  }

  private Candidate[] select(DecisionState state) {
    state.workForTenant(false);
    // Outside its bounds, a tenant does not even get to call a getter.
    if (outOfBounds != null && state.evaluate(outOfBounds) != Truth.FALSE) {
      state.takeCause();
      return all;
    }
    state.workForTenant(outOfBounds != null);
    Candidate[] found = index.select(state, Candidate::merge);
    return found == null ? Candidate.NONE : found;
  }

  private static final class Filing implements IndexBuilder.Items<Candidate, Candidate[]> {
    /** A gate is evaluated on every call. */
    @Override
    public CheckedCondition conditionOf(Candidate it) {
      return it.statement == null ? CheckedCondition.NONE : it.condition;
    }

    @Override
    public CheckedCondition guardOf(Candidate it) {
      return Objects.requireNonNullElse(it.policyCondition, CheckedCondition.NONE);
    }

    @Override
    public boolean isBarrier(Expr node) {
      return node.isLimiter();
    }

    @Override
    public Candidate given(Candidate it, Supplier<CheckedCondition> rest) {
      return it.given(rest.get());
    }

    @Override
    public boolean isUntrusted(Candidate it) {
      return it.stored;
    }

    @Override
    public Candidate[] pack(List<Candidate> candidates) {
      return Candidate.sorted(candidates);
    }
  }
}
