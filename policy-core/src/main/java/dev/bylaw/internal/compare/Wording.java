package dev.bylaw.internal.compare;

import dev.bylaw.internal.compare.Atom.Topic;
import dev.bylaw.internal.compare.Atom.Words;
import dev.bylaw.internal.compare.Formula.Fact;
import dev.bylaw.internal.condition.Truth;
import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.expr.Operator;
import dev.bylaw.internal.syntax.Messages;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Puts facts into words: {@code to role SUPPORT, when resource.total is over 100 and at most 500}.
 */
final class Wording {
  static final String SIGNED_IN = "callers who have signed in";
  static final String WITHOUT = "callers without ";

  private static final int MOST_PHRASES = 6;

  private Wording() {}

  /** The words for a test of one value against a literal. */
  static Words of(Expr test, Expr subject, @Nullable Object literal) {
    String name = Conditions.AS_WRITTEN.of(subject);
    String value = ExprText.literal(literal);
    if (test instanceof Expr.Apply(Operator.Order order, List<Expr> sides, var _)) {
      boolean above = order.holds(sides.getFirst().equals(subject) ? 1 : -1);
      List<String> signs =
          order.holds(0) == above ? List.of("at least ", "under ") : List.of("over ", "at most ");
      return new Words(
          Topic.CONDITION,
          name,
          signs.get(above ? 0 : 1) + value,
          signs.get(above ? 1 : 0) + value);
    }
    return test.equals(subject) || test.is(new Operator.Comparison(Operator.Relation.EQUALS, false))
        ? new Words(
            Topic.CONDITION,
            name,
            value,
            literal instanceof Boolean flag ? String.valueOf(!flag) : "not " + value)
        : Words.ofCondition(Conditions.AS_WRITTEN.of(test));
  }

  /**
   * Takes the truths that the facts leave to each atom, which tell whether "not true" means false.
   */
  static String of(List<Fact> facts, Function<Atom, Set<Truth>> truthsOf) {
    Set<String> callers = new LinkedHashSet<>();
    Map<String, Set<String>> conditions = new LinkedHashMap<>();
    for (Fact fact : facts) {
      Atom atom = fact.atom();
      Words words = atom.words;
      Set<Truth> truths = truthsOf.apply(atom);
      if (words.topic() == Topic.UNSAID
          || (words.topic() == Topic.COMMAND && truths.contains(Truth.FALSE))) {
        continue;
      }
      if (atom.hidden) {
        conditions.put("a condition that is not shown allows it", Set.of());
      } else if (words.topic() == Topic.CALLER) {
        callers.add(truths.contains(Truth.TRUE) ? words.ifTrue() : words.ifFalse());
      } else if (words.topic() == Topic.COMMAND) {
        conditions.put(words.ifTrue(), Set.of());
      } else if (words.subject().isEmpty()) {
        conditions.put(sentence(words, truths), Set.of());
      } else {
        conditions
            .computeIfAbsent(words.subject(), _ -> new TreeSet<>(Wording::lowerBoundsFirst))
            .add(predicate(words, truths));
      }
    }
    if (callers.stream()
        .anyMatch(
            it -> !it.equals(SIGNED_IN) && !it.startsWith(WITHOUT) && !it.contains("tenant"))) {
      callers.remove(SIGNED_IN);
    }
    List<String> phrases = new ArrayList<>();

    conditions.forEach(
        (subject, said) -> phrases.add(said.isEmpty() ? subject : subject + " is " + list(said)));
    return ", to "
        + (callers.isEmpty() ? "anyone" : callers(callers))
        + (phrases.isEmpty() ? "" : ", when " + list(phrases));
  }

  private static String callers(Set<String> callers) {
    List<String> with = callers.stream().filter(it -> !it.startsWith(WITHOUT)).toList();
    List<String> without =
        callers.stream()
            .filter(it -> it.startsWith(WITHOUT))
            .map(it -> it.substring(WITHOUT.length()))
            .toList();
    return without.isEmpty()
        ? list(with)
        : (with.isEmpty() ? WITHOUT : list(with) + ", without ") + list(without, " or ");
  }

  private static String sentence(Words words, Set<Truth> truths) {
    if (truths.contains(Truth.FALSE)) {
      return words.ifFalse();
    }
    return words.ifTrue()
        + (!truths.contains(Truth.UNDECIDED)
            ? ""
            : truths.size() > 1 ? " (or undecided)" : " is undecided");
  }

  private static String predicate(Words words, Set<Truth> truths) {
    if (truths.equals(Set.of(Truth.UNDECIDED))) {
      return "missing or unreadable";
    }
    return (truths.contains(Truth.TRUE) ? words.ifTrue() : words.ifFalse())
        + (truths.contains(Truth.UNDECIDED) ? " (or unreadable)" : "");
  }

  private static int lowerBoundsFirst(String one, String other) {
    return Comparator.comparing((String it) -> it.startsWith("at most") || it.startsWith("under"))
        .thenComparing(it -> it)
        .compare(one, other);
  }

  private static String list(Collection<String> phrases) {
    return list(phrases, " and ");
  }

  private static String list(Collection<String> phrases, String and) {
    String shown =
        phrases.stream()
            .limit(MOST_PHRASES)
            .map(Messages::shorten)
            .collect(Collectors.joining(and));
    return phrases.size() > MOST_PHRASES
        ? shown + and + (phrases.size() - MOST_PHRASES) + " more"
        : shown;
  }
}
