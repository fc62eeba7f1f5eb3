package dev.bylaw.internal.compare;

import dev.bylaw.internal.condition.Truth;
import java.util.ArrayList;
import java.util.List;

/** A statement about a call, which is true or false. What is undecided is a fact like any other. */
sealed interface Formula {

  Formula not();

  /** All of some parts, or else any of them. */
  record Join(boolean all, List<Formula> parts) implements Formula {
    private static final Formula TRUE = new Join(true, List.of());
    private static final Formula FALSE = new Join(false, List.of());

    @Override
    public Formula not() {
      return new Join(!all, parts.stream().map(Formula::not).toList());
    }
  }

  /** That an atom comes to one truth, or else that it does not. */
  record Fact(Atom atom, Truth truth, boolean holds) implements Formula {
    @Override
    public Fact not() {
      return new Fact(atom, truth, !holds);
    }

    /** Whether it says that the atom is true, or that it is not false. */
    boolean isPositive() {
      return (truth == Truth.FALSE) != holds;
    }

    /** Whether it sets the scene, and is neither put into words nor ever left out. */
    boolean isBackground() {
      Atom.Topic topic = atom.words.topic();
      return topic == Atom.Topic.PLACE || (topic == Atom.Topic.COMMAND && !isPositive());
    }

    boolean admits(Truth actual) {
      return (actual == truth) == holds;
    }
  }

  static Formula of(boolean truth) {
    return truth ? Join.TRUE : Join.FALSE;
  }

  static Formula all(Formula... parts) {
    return join(true, List.of(parts));
  }

  static Formula any(Formula... parts) {
    return join(false, List.of(parts));
  }

  /** Joins parts, and folds those that are settled or are joined in the same way. */
  static Formula join(boolean all, List<? extends Formula> parts) {
    List<Formula> open = new ArrayList<>();
    for (Formula part : parts) {
      if (part instanceof Join inner && inner.all == all) {
        open.addAll(inner.parts);
      } else if (part.is(!all)) {
        return part;
      } else {
        open.add(part);
      }
    }
    return open.size() == 1 ? open.getFirst() : new Join(all, open);
  }

  /** Whether this is plainly true, or else plainly false. */
  default boolean is(boolean truth) {
    return this instanceof Join join && join.all == truth && join.parts.isEmpty();
  }

  /** The parts that must all hold. */
  default List<Formula> conjuncts() {
    return this instanceof Join(boolean all, List<Formula> parts) && all ? parts : List.of(this);
  }
}
