package dev.bylaw.internal.compare;

import dev.bylaw.internal.compare.Formula.Fact;
import dev.bylaw.internal.compare.Formula.Join;
import dev.bylaw.internal.support.Work;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finds facts that make a formula true, by propagating what must hold and trying both sides of the
 * rest. Every step is paid for, so a hard formula ends in {@link Work.Spent}.
 */
final class Solver {
  private static final int MOST_LEVELS = 1_000;
  private static final int SAMPLE = 4;

  private final Work work;

  /** What is given, so that no atom is ever tried on a sample that is ruled out. */
  private final Map<Variable, BitSet> possible = new HashMap<>();

  private final List<Fact> given = new ArrayList<>();
  private final Map<Fact, BitSet> meeting = new HashMap<>();

  /** Takes what all the formulas that it will be asked about imply. */
  Solver(Formula premise, Work work) {
    this.work = work;
    for (Formula part : premise.conjuncts()) {
      if (part instanceof Fact fact) {
        possible.put(fact.atom().variable, samplesMeeting(fact));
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

  private State given(List<Fact> facts) {
    State state = new State(new HashMap<>(possible), new ArrayList<>());
    facts.forEach(state::assume);
    return state;
  }

  private @Nullable State solve(Formula formula, State state, int level) {
    if (level > MOST_LEVELS) {
      work.spend(work.left() + 1);
    }
    for (Formula left = state.reduce(formula);
        !left.equals(Formula.FALSE);
        left = state.reduce(left)) {
      List<Formula> units = left.conjuncts().stream().filter(Fact.class::isInstance).toList();
      if (!units.isEmpty()) {
        if (!units.stream().allMatch(unit -> state.assume((Fact) unit))) {
          return null;
        }
        continue;
      }
      // Most formulas are loose, and one pass then spares a level for each of their clauses.
      State lucky = state.copy();
      if (lucky.satisfy(left)) {
        return lucky;
      }
      Fact choice =
          firstFact(
              Collections.min(
                  left.conjuncts(), Comparator.comparingInt(it -> ((Join) it).parts().size())));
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

  private static Fact firstFact(Formula formula) {
    return switch (formula) {
      case Fact fact -> fact;
      case Join join -> firstFact(join.parts().getFirst());
    };
  }

  private BitSet samplesMeeting(Fact fact) {
    BitSet found = meeting.get(fact);
    if (found == null) {
      List<Object> samples = fact.atom().variable.samples();
      BitSet among = possible.get(fact.atom().variable);
      found = new BitSet();
      for (int i = 0;
          i < samples.size() && i >= 0;
          i = among == null ? i + 1 : among.nextSetBit(i + 1)) {
        work.spend(SAMPLE);
        found.set(
            i,
            (among == null || among.get(i))
                && fact.admits(fact.atom().onSample.apply(samples.get(i))));
      }
      meeting.put(fact, found);
    }
    return found;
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
      work.spend(facts.size());
      return new State(new HashMap<>(samples), new ArrayList<>(facts));
    }

    BitSet left(Variable variable) {
      BitSet left = samples.get(variable);
      if (left == null) {
        left = new BitSet();
        left.set(0, variable.samples().size());
      }
      return left;
    }

    private BitSet leftWith(Fact fact) {
      BitSet both = (BitSet) samplesMeeting(fact).clone();
      both.and(left(fact.atom().variable));
      work.spend(SAMPLE + both.size() / Long.SIZE);
      return both;
    }

    /** Tells whether the fact can hold. */
    boolean assume(Fact fact) {
      BitSet both = leftWith(fact);
      if (!both.equals(left(fact.atom().variable))) {
        samples.put(fact.atom().variable, both);
        facts.add(fact);
      }
      return !both.isEmpty();
    }

    /** The formula, without the facts that are settled. */
    Formula reduce(Formula formula) {
      if (!(formula instanceof Join(boolean all, List<Formula> parts))) {
        Fact fact = (Fact) formula;
        BitSet both = leftWith(fact);
        return both.isEmpty()
            ? Formula.FALSE
            : both.equals(left(fact.atom().variable)) ? Formula.TRUE : fact;
      }
      List<Formula> open = new ArrayList<>();
      for (Formula part : parts) {
        Formula left = reduce(part);
        if (left.equals(Formula.of(!all))) {
          return left;
        }
        open.add(left);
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
