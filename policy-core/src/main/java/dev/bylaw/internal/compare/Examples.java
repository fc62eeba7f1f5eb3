package dev.bylaw.internal.compare;

import dev.bylaw.internal.compare.Formula.Fact;
import dev.bylaw.internal.condition.Condition;
import dev.bylaw.internal.condition.DecisionState;
import dev.bylaw.internal.condition.Truth;
import dev.bylaw.internal.support.Work;
import java.time.DateTimeException;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds a real call of which some facts hold, by trying their atoms' proposals one by one. */
final class Examples {

  private static final int TRY = 1_000;

  /** Each takes some frames of the stack. */
  private static final int MOST_CHOICES = 40;

  private final Version version;
  private final List<Fact> facts;
  private final Function<Variable, List<Object>> samples;
  private final Predicate<Draft> confirms;
  private final Work work;
  private int triesLeft;

  /** The most facts that one draft has met. */
  private int furthest;

  /** Takes the samples that the facts leave, and what has the last word on a draft. */
  Examples(
      Version version,
      List<Fact> facts,
      Function<Variable, List<Object>> samples,
      Predicate<Draft> confirms,
      Work work) {
    this.version = version;
    this.samples = samples;
    this.confirms = confirms;
    this.work = work;
    // The place first, since conditions read its parts; then what must be there.
    this.facts =
        facts.stream()
            .filter(it -> it.isPositive() || it.atom().words.topic() != Atom.Topic.COMMAND)
            .sorted(
                Comparator.comparing((Fact it) -> it.atom().words.topic())
                    .thenComparing(it -> !it.isPositive()))
            .toList();
  }

  /** Null if none is found. */
  @Nullable Draft from(Draft start, int tries) {
    triesLeft = tries + facts.size();
    return complete(start, 0, 0);
  }

  private @Nullable Draft complete(Draft draft, int from, int choices) {
    DecisionState state = choices > MOST_CHOICES ? null : stateOf(draft);
    if (state == null
        || !facts.subList(0, from).stream()
            .allMatch(it -> it.atom().onCall == null || holds(it, state))) {
      return null;
    }
    furthest = Math.max(furthest, from);
    int next = from;
    while (next < facts.size() && holds(facts.get(next), state)) {
      next++;
    }
    if (next == facts.size()) {
      return confirms.test(draft) ? draft : null;
    }
    Atom atom = facts.get(next).atom();
    int rest = next + 1;
    Stream<Draft> proposals = atom.proposals.of(draft, samples.apply(atom.variable));
    if (atom.onCall == null) {
      // Nothing but the decision can tell, so the draft may be right as it is.
      boolean sampled = !(atom.variable.samples().getFirst() instanceof Truth);
      proposals =
          sampled || facts.get(next).isPositive()
              ? Guesses.lazily(proposals, Stream.of(draft)).limit(sampled ? 1 : Long.MAX_VALUE)
              : Guesses.lazily(Stream.of(draft), proposals);
    }
    Draft found =
        proposals
            .takeWhile(_ -> triesLeft-- > 0)
            .map(it -> complete(it, rest, choices + 1))
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    // No other choice before it would help a fact that has never been met.
    triesLeft = found == null && furthest < rest ? 0 : triesLeft;
    return found;
  }

  private boolean holds(Fact fact, DecisionState state) {
    Condition test = fact.atom().onCall;
    work.spend(8);
    return test != null && fact.admits(state.evaluate(test));
  }

  private @Nullable DecisionState stateOf(Draft draft) {
    work.spend(TRY);
    try {
      return version.stateOf(draft);
    } catch (IllegalArgumentException | DateTimeException unfit) {
      // A guess may put text where a time or a risk belongs.
      return null;
    }
  }
}
