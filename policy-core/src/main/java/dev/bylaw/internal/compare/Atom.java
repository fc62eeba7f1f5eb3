package dev.bylaw.internal.compare;

import dev.bylaw.internal.compare.Formula.Fact;
import dev.bylaw.internal.condition.Condition;
import dev.bylaw.internal.condition.Truth;
import dev.bylaw.internal.support.Work;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A test that is not looked into. It is equal only to itself, and shared by both versions. */
final class Atom {
  /** What a test is about, which decides where it is put into words. */
  enum Topic {
    /** The route, action or tool. */
    PLACE,
    CALLER,
    CONDITION,
    /** What is said only where it holds. */
    COMMAND,
    /** What no words would help a reader with. */
    UNSAID
  }

  /** Ways to change a draft, of which one may give the test the truth that is wanted. */
  @FunctionalInterface
  interface Proposals {
    /** Takes the variable's samples that are still possible. */
    Stream<Draft> of(Draft draft, List<Object> samples);
  }

  /**
   * How to say that a test is true, and that it is false.
   *
   * @param subject what both are said of; empty if they are whole sentences
   */
  record Words(Topic topic, String subject, String ifTrue, String ifFalse) {
    static final Words OF_PLACE = new Words(Topic.PLACE, "", "", "");
    static final Words UNSAID = new Words(Topic.UNSAID, "", "", "");

    static Words ofCaller(String ifTrue, String ifFalse) {
      return new Words(Topic.CALLER, "", ifTrue, ifFalse);
    }

    static Words ofCondition(String text) {
      return new Words(Topic.CONDITION, "", text, "not (" + text + ")");
    }
  }

  static final List<Truth> TWO_TRUTHS = List.of(Truth.FALSE, Truth.TRUE);
  static final List<Truth> THREE_TRUTHS = List.of(Truth.FALSE, Truth.TRUE, Truth.UNDECIDED);

  final Variable variable;
  final Function<Object, Truth> onSample;

  /** Null if only the decision itself can tell whether a call is as the test says. */
  final @Nullable Condition onCall;

  final Proposals proposals;
  final Words words;

  /** Whether its words may not be shown. */
  boolean hidden;

  /** The samples that it has been tried on, by what it came to. */
  private final Map<Truth, BitSet> tried = new EnumMap<>(Truth.class);

  private Formula anonymous = Formula.of(false);
  private @Nullable Truth ifAnonymous;

  Atom(
      Variable variable,
      Function<Object, Truth> onSample,
      @Nullable Condition onCall,
      Proposals proposals,
      Words words) {
    this.variable = variable;
    this.onSample = onSample;
    this.onCall = onCall;
    this.proposals = proposals;
    this.words = words;
  }

  /** Returns an atom of which nothing is known but that it has one of some truths. */
  static Atom free(
      List<Truth> truths, @Nullable Condition onCall, Proposals proposals, Words words) {
    return new Atom(Variable.of(truths), Truth.class::cast, onCall, proposals, words);
  }

  /** Notes what this comes to for a caller who has not signed in, whatever its variable is. */
  Atom forAnonymous(Formula caller, @Nullable Truth truth) {
    anonymous = caller;
    ifAnonymous = truth;
    return this;
  }

  /** Those among some samples for which it comes to this. */
  BitSet samplesGiving(Truth truth, BitSet among, Work work) {
    BitSet untried = (BitSet) among.clone();
    tried.values().forEach(untried::andNot);
    work.spend(32 + among.size() / Long.SIZE + 8L * untried.cardinality());
    for (int i = untried.nextSetBit(0); i >= 0; i = untried.nextSetBit(i + 1)) {
      tried.computeIfAbsent(onSample.apply(variable.samples().get(i)), _ -> new BitSet()).set(i);
    }
    BitSet giving = (BitSet) among.clone();
    giving.and(tried.getOrDefault(truth, new BitSet(0)));
    return giving;
  }

  Formula is(Truth truth) {
    return meets(new Fact(this, truth, true));
  }

  Formula meets(Fact fact) {
    if (ifAnonymous == null) {
      return fact;
    }
    return fact.admits(ifAnonymous)
        ? Formula.any(fact, anonymous)
        : Formula.all(fact, anonymous.not());
  }
}
