package dev.bylaw.internal.compare;

import dev.bylaw.analysis.Comparison.Change;
import dev.bylaw.analysis.Comparison.Kind;
import dev.bylaw.internal.compare.Atom.Topic;
import dev.bylaw.internal.compare.Formula.Fact;
import dev.bylaw.internal.support.Work;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Collects the calls on which one version is more generous than another. */
final class Search {
  private static final int MOST_CASES = 6;

  /** Past this many facts, finding the ones that do not matter costs more than it tells. */
  private static final int MOST_TRIMMED = 32;

  /**
   * Where to look.
   *
   * @param hidden whether an example would give a secret away
   * @param whole holds for every call that the name stands for
   * @param start what every such call has
   */
  record Place(String name, boolean hidden, Atoms atoms, Formula whole, Draft start) {}

  private final Version strict;
  private final Version generous;
  private final Kind kind;
  private final Work work;
  private final Map<String, Change> found = new LinkedHashMap<>();

  /**
   * Takes what a find is called, which is {@code REFUSED} if the generous version is the old one.
   */
  Search(Version strict, Version generous, Kind kind, Work work) {
    this.strict = strict;
    this.generous = generous;
    this.kind = kind;
    this.work = work;
  }

  List<Change> changes() {
    return List.copyOf(found.values());
  }

  /** Notes what cannot be settled. If it can at most refuse more, it is no reason to worry. */
  void unknown(String text) {
    add(
        kind == Kind.OPENED
            ? new Change(Kind.UNKNOWN, text, null)
            : new Change(kind, "perhaps " + text, null));
  }

  /** Notes that a place has more cases than are worth listing. */
  void further(String place) {
    unknown(place + ", in further cases");
  }

  private void add(Change change) {
    found.putIfAbsent(change.text(), change);
  }

  /**
   * Reports the calls that meet both formulas, and tells whether there may be any.
   *
   * @param premise the smaller of the two, which narrows the search
   */
  boolean report(Place place, Formula premise, Formula goal) {
    Solver solver = new Solver(premise, work);
    Formula left = Formula.all(premise, goal);
    for (int cases = 0; ; cases++) {
      List<Fact> solution = solver.solve(left);
      if (solution == null) {
        return cases > 0;
      }
      if (cases == MOST_CASES) {
        further(place.name);
        return true;
      }
      // An anonymous caller lacks so much that such a case would stand in the way of the usual one.
      List<Fact> usual = solver.solve(Formula.all(left, place.atoms.signedIn));
      List<Fact> facts = trimmed(usual != null ? usual : solution, Formula.all(premise, goal));
      List<Fact> terms =
          facts.stream().filter(it -> it.atom().words.topic() != Topic.PLACE).toList();
      Formula described =
          Formula.join(true, terms.stream().map(it -> it.atom().meets(it)).toList());
      Formula within = Formula.all(place.whole, described);
      boolean partly =
          new Solver(within, work).solve(Formula.all(within, Formula.all(premise, goal).not()))
              != null;
      Function<Variable, List<Object>> samples = solver.samplesUnder(facts);
      String text = (partly ? "part of " : "") + place.name + Wording.of(terms, samples);
      Draft example =
          new Examples(generous, facts, samples, this::confirms, work).from(place.start);
      if (example == null) {
        unknown(text);
      } else {
        boolean hidden = place.hidden || facts.stream().anyMatch(it -> it.atom().variable.hidden);
        add(new Change(kind, text, hidden ? null : example.toCase(place.atoms.readTime)));
      }
      left = Formula.all(left, described.not());
    }
  }

  /** Leaves out the facts that the formula does without. */
  private List<Fact> trimmed(List<Fact> solution, Formula formula) {
    List<Fact> facts = new ArrayList<>(new LinkedHashSet<>(solution));
    if (facts.size() > MOST_TRIMMED) {
      return facts;
    }
    Solver solver =
        new Solver(
            Formula.join(
                true, facts.stream().filter(it -> it.atom().words.topic() == Topic.PLACE).toList()),
            work);
    Formula open = solver.reduce(formula, List.of());
    for (int i = facts.size() - 1; i >= 0; i--) {
      Fact fact = facts.remove(i);
      if (fact.atom().words.topic() == Topic.PLACE
          || !solver.reduce(open, facts).equals(Formula.TRUE)) {
        facts.add(i, fact);
      }
    }
    return facts;
  }

  private boolean confirms(Draft draft) {
    return generous.decide(draft).compareTo(strict.decide(draft)) < 0;
  }
}
