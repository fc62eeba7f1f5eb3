package dev.bylaw.internal.compare;

import dev.bylaw.internal.compare.Formula.Fact;
import dev.bylaw.internal.compare.Formula.Join;
import dev.bylaw.internal.condition.Truth;
import dev.bylaw.internal.support.Work;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds facts that make a formula true, by propagating what must hold and trying both sides of the
 * rest. Every step is paid for, so a hard formula ends in {@link Work.Spent}.
 */
final class Solver {
  private static final int MOST_LEVELS = 1_000;
  private static final int STEP = 8;

  /** The samples of which a fact holds, and those of which it does not. */
  private record Split(BitSet meeting, BitSet failing) {}

  private final Work work;

  /** What is given, so that no atom is ever tried on a sample that is ruled out. */
  private final Map<Variable, BitSet> possible = new HashMap<>();

  private final List<Fact> given = new ArrayList<>();
  private final Map<Fact, Split> splits = new HashMap<>();

  /** Takes what all the formulas that it will be asked about imply. */
  Solver(Formula premise, Work work) {
    this.work = work;
    for (Formula part : premise.conjuncts()) {
      if (part instanceof Fact fact) {
        possible.put(fact.atom().variable, split(fact).meeting);
        given.add(fact);
      }
    }
  }

  /** Facts that can hold together, and then make the formula true; null if there are none. */
  @Nullable List<Fact> solve(Formula formula) {
    boolean empty = possible.values().stream().anyMatch(BitSet::isEmpty);
    State solved =
        empty
            ? null
            : solve(formula, new State(new HashMap<>(possible), new ArrayList<>(given)), 0);
    return solved == null ? null : solved.facts;
  }

  /** What is left of a formula where these facts and the premise hold. */
  Formula reduce(Formula formula, List<Fact> facts) {
    return given(facts).reduce(formula);
  }

  /** Returns the samples that some facts leave of each variable. */
  Function<Variable, List<Object>> samplesUnder(List<Fact> facts) {
    State state = given(facts);
    return variable -> state.left(variable).stream().mapToObj(variable.samples()::get).toList();
  }

  /** Returns the truths that some facts leave to each atom. */
  Function<Atom, Set<Truth>> truthsUnder(List<Fact> facts) {
    State state = given(facts);
    return atom ->
        Atom.THREE_TRUTHS.stream()
            .filter(truth -> !state.reduce(new Fact(atom, truth, true)).is(false))
            .collect(Collectors.toSet());
  }

  private State given(List<Fact> facts) {
    State state = new State(new HashMap<>(possible), new ArrayList<>());
    facts.forEach(state::assume);
    return state;
  }

  private @Nullable State solve(Formula formula, State state, int level) {
    if (level > MOST_LEVELS) {
      work.spend(work.left() + 1);
    }
    for (Formula left = state.reduce(formula); !left.is(false); left = state.reduce(left)) {
      List<Formula> units = left.conjuncts().stream().filter(Fact.class::isInstance).toList();
      if (!units.isEmpty()) {
        if (!units.stream().allMatch(unit -> state.assume((Fact) unit))) {
          return null;
        }
        continue;
      }
      // Most formulas are loose, and one pass then spares a level for each of their clauses.
      State lucky = state.copy();
      Formula stuck =
          left.conjuncts().stream().filter(it -> !lucky.satisfy(it)).findFirst().orElse(null);
      if (stuck == null) {
        return lucky;
      }
      Formula simpler = withoutContradictions(left, Set.of());
      if (!simpler.equals(left)) {
        left = simpler;
        continue;
      }
      Fact choice = firstFact(stuck);
      State chosen = state.copy();
      chosen.assume(choice);
      State solved = solve(left, chosen, level + 1);
      if (solved != null) {
        return solved;
      }
      state.assume(choice.not());
    }
    return null;
  }

  /**
   * Leaves out each alternative whose opposite is required around it. A rule that both versions
   * have stands once in each sense, and to find that out fact by fact would take exponential time.
   */
  private Formula withoutContradictions(Formula formula, Set<Formula> refuted) {
    work.spend(4L * STEP);
    if (!(formula instanceof Join(boolean all, List<Formula> parts))) {
      return formula;
    }
    if (!all) {
      return Formula.join(
          false,
          parts.stream()
              .filter(it -> !refuted.contains(it))
              .map(it -> withoutContradictions(it, refuted))
              .toList());
    }
    if (parts.stream().allMatch(Fact.class::isInstance)) {
      return formula;
    }
    work.spend(refuted.size());
    Set<Formula> within = new HashSet<>(refuted);
    parts.forEach(part -> within.add(part.not()));
    return Formula.join(
        true,
        parts.stream()
            .map(it -> refuted.contains(it) ? Formula.of(false) : withoutContradictions(it, within))
            .toList());
  }

  private static Fact firstFact(Formula formula) {
    return switch (formula) {
      case Fact fact -> fact;
      case Join join -> firstFact(join.parts().getFirst());
    };
  }

  private Split split(Fact fact) {
    Split split = splits.get(fact);
    if (split == null) {
      BitSet among = possible.getOrDefault(fact.atom().variable, fact.atom().variable.all());
      BitSet giving = fact.atom().samplesGiving(fact.truth(), among, work);
      BitSet others = (BitSet) among.clone();
      others.andNot(giving);
      split = fact.holds() ? new Split(giving, others) : new Split(others, giving);
      splits.put(fact, split);
    }
    return split;
  }

  /** The samples that are left, and the facts that have ruled out the others. No set is changed. */
  private final class State {
    private final Map<Variable, BitSet> samples;
    private final List<Fact> facts;

    State(Map<Variable, BitSet> samples, List<Fact> facts) {
      this.samples = samples;
      this.facts = facts;
    }

    State copy() {
      work.spend((long) STEP * facts.size());
      return new State(new HashMap<>(samples), new ArrayList<>(facts));
    }

    BitSet left(Variable variable) {
      return samples.getOrDefault(variable, variable.all());
    }

    /** Tells whether the fact can hold. */
    boolean assume(Fact fact) {
      BitSet left = left(fact.atom().variable);
      Split split = split(fact);
      if (left.intersects(split.failing)) {
        left = (BitSet) left.clone();
        left.and(split.meeting);
        facts.add(fact);
      }
      samples.put(fact.atom().variable, left);
      return !left.isEmpty();
    }

    /** The formula, without the facts that are settled. */
    Formula reduce(Formula formula) {
      work.spend(STEP);
      if (!(formula instanceof Join(boolean all, List<Formula> parts))) {
        Fact fact = (Fact) formula;
        BitSet left = samples.get(fact.atom().variable);
        if (left == null) {
          // If no sample meets it, or each does, that comes out once it is assumed.
          return fact;
        }
        Split split = split(fact);
        return !left.intersects(split.meeting)
            ? Formula.of(false)
            : left.intersects(split.failing) ? fact : Formula.of(true);
      }
      List<Formula> open = new ArrayList<>();
      for (Formula part : parts) {
        Formula left = reduce(part);
        if (left.is(!all)) {
          return left;
        }
        if (!left.is(all)) {
          open.add(left);
        }
      }
      return Formula.join(all, open);
    }

    /** Takes the first way through each choice, and tells whether that has worked. */
    boolean satisfy(Formula formula) {
      return switch (reduce(formula)) {
        case Fact fact -> assume(fact);
        case Join join when join.all() -> join.parts().stream().allMatch(this::satisfy);
        case Join join -> !join.parts().isEmpty() && satisfy(join.parts().getFirst());
      };
    }
  }
}
