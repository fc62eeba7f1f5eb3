package dev.bylaw.internal.compare;

import dev.bylaw.Outcome;
import dev.bylaw.analysis.Comparison.Change;
import dev.bylaw.analysis.Comparison.Kind;
import dev.bylaw.internal.compare.Atom.Topic;
import dev.bylaw.internal.compare.Formula.Fact;
import dev.bylaw.internal.support.Work;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Collects the calls on which one version is more generous than another. */
final class Search {
  private static final int MOST_CASES = 6;
  private static final int FEWEST_TRIES = 20;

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

  /** For each example. It falls with each that is not found, since those cost the most. */
  private int tries = 400;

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
    Formula sought = Formula.all(premise, solver.reduce(goal, List.of()));
    Formula left = sought;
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
      boolean anonymous = solution.contains((Fact) place.atoms.signedIn.not());
      List<Fact> usual = anonymous ? solver.solve(Formula.all(left, place.atoms.signedIn)) : null;
      List<Fact> facts = trimmed(usual != null ? usual : solution, sought);
      List<Fact> terms = facts.stream().filter(it -> !it.isBackground()).toList();
      Formula described =
          Formula.join(true, terms.stream().map(it -> it.atom().meets(it)).toList());
      // Any other rule on commands may settle some of them, which goes without saying.
      List<Fact> otherCommands =
          facts.stream()
              .filter(it -> it.isBackground() && it.atom().words.topic() == Topic.COMMAND)
              .toList();
      Formula within = Formula.all(place.whole, described, Formula.join(true, otherCommands));
      Solver everywhere = new Solver(within, work);
      Formula elsewhere = everywhere.reduce(Formula.all(premise, goal), List.of()).not();
      boolean partly = everywhere.solve(Formula.all(within, elsewhere)) != null;
      Function<Variable, List<Object>> samples = solver.samplesUnder(facts);
      String text =
          (partly ? "part of " : "") + place.name + Wording.of(terms, solver.truthsUnder(facts));
      Draft example =
          new Examples(generous, facts, samples, this::confirms, work).from(place.start, tries);
      if (example == null) {
        tries = Math.max(FEWEST_TRIES, tries * 3 / 4);
        unknown(text);
      } else {
        boolean hidden = place.hidden || facts.stream().anyMatch(it -> it.atom().variable.hidden);
        Outcome old = (kind == Kind.OPENED ? strict : generous).decide(example);
        Outcome now = (kind == Kind.OPENED ? generous : strict).decide(example);
        boolean asks = old == Outcome.REQUIRE_APPROVAL || now == Outcome.REQUIRE_APPROVAL;
        add(
            new Change(
                kind,
                asks ? text + " (" + old + " becomes " + now + ")" : text,
                hidden ? null : example.toCase(place.atoms.readTime)));
      }
      // One more command, or among very many facts one more that is false, is no case of its own.
      Stream<Fact> telling =
          terms.stream()
              .filter(it ->
                  it.atom().words.topic() != Topic.COMMAND
                      && (terms.size() <= MOST_TRIMMED || it.isPositive()));
      left =
          Formula.all(
              left, Formula.join(true, telling.map(it -> it.atom().meets(it)).toList()).not());
    }
  }

  /** Leaves out the facts that the formula does without. */
  private List<Fact> trimmed(List<Fact> solution, Formula formula) {
    List<Fact> background = solution.stream().distinct().filter(Fact::isBackground).toList();
    List<Fact> terms =
        new ArrayList<>(solution.stream().distinct().filter(it -> !it.isBackground()).toList());
    if (terms.size() <= MOST_TRIMMED) {
      Solver solver = new Solver(Formula.join(true, background), work);
      Formula open = solver.reduce(formula, List.of());
      for (int i = terms.size() - 1; i >= 0; i--) {
        Fact fact = terms.remove(i);
        if (!solver.reduce(open, terms).is(true)) {
          terms.add(i, fact);
        }
      }
    }
    return Stream.concat(background.stream(), terms.stream()).toList();
  }

  private boolean confirms(Draft draft) {
    return generous.decide(draft).compareTo(strict.decide(draft)) < 0;
  }
}
