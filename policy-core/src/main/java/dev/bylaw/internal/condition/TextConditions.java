package dev.bylaw.internal.condition;

import dev.bylaw.internal.condition.Operand.Unknown;
import dev.bylaw.internal.expr.Operator;
import dev.bylaw.internal.expr.Operator.Relation;
import dev.bylaw.internal.expr.Shape;
import dev.bylaw.internal.path.CanonicalPath;
import dev.bylaw.internal.path.SpringPattern;
import dev.bylaw.internal.regex.Regex;
import dev.bylaw.object.ObjectReader;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/** Conditions on text. As in {@link Comparisons}, absent is empty only against a literal. */
public final class TextConditions {
  /** What parts the items of a claim that arrives as text. */
  static final String WORD_SEPARATORS = ", \t";

  private static final String[] NO_HOLES = {};

  private TextConditions() {}

  static Condition search(Operand subject, Relation relation, Operand sought, boolean ignoreCase) {
    boolean fold = ignoreCase || sought.node.shape().ignoresCase();
    BiFunction<String, String, Truth> search =
        switch (relation) {
          case STARTS_WITH -> (text, part) -> Truth.of(text.startsWith(part));
          case ENDS_WITH -> (text, part) -> Truth.of(text.endsWith(part));
          case CONTAINS_ITEM -> TextConditions::hasWord;
          default -> (text, part) -> Truth.of(text.contains(part));
        };
    boolean contains = relation == Relation.CONTAINS || relation == Relation.CONTAINS_ITEM;
    return new Search(
        subject, sought, fold, contains && subject.node.shape() != Shape.SCALAR, search);
  }

  /** Issuers send a list of one as text, and scopes as words. */
  private static Truth hasWord(String text, String word) {
    if (!text.contains(word)) {
      return Truth.FALSE;
    }
    return text.equals(word)
            || List.of(StringUtils.tokenizeToStringArray(text, WORD_SEPARATORS)).contains(word)
        ? Truth.TRUE
        : Truth.UNDECIDED;
  }

  /** Whether the whole value matches a regex. */
  static Condition matches(Operand subject, Regex regex) {
    return onText(subject, (state, text) -> matches(state, subject, regex, text));
  }

  /** Whoever writes {@code .*drop.*} means any text, but Java's dot stops at a line break. */
  private static Truth matches(DecisionState state, Operand subject, Regex regex, String text) {
    if (regex.matches(text, state.work())) {
      return Truth.TRUE;
    }
    return Regex.hasLineBreak(text) && regex.acrossLines().matches(text, state.work())
        ? state.undecided(subject + " would match if . matched a line break")
        : Truth.FALSE;
  }

  static Condition path(Operator.MatchesPath path, boolean anyCase, List<Operand> operands) {
    Operand subject = operands.get(0);
    List<Operand> holes = operands.subList(1, operands.size());
    SpringPattern pattern = anyCase ? path.pattern().ignoringCase() : path.pattern();
    boolean decode = path.decode();
    return onText(
        subject,
        (state, text) -> {
          if (pattern.isAmbiguous(text, decode)) {
            return state.undecided(subject + " has //, a . or .. segment, or a bad escape");
          }
          @Nullable String[] values = holeValues(holes, state);
          for (int i = 0; i < values.length; i++) {
            if (values[i] == null) {
              return state.undecided(holes.get(i) + " is absent");
            }
          }
          if (path.trust() != Regex.Trust.CONFIGURED) {
            pattern.foresee(text, decode, values, state.work());
          }
          return Truth.of(pattern.matches(text, decode, values, true));
        });
  }

  /**
   * The text of each hole in a pattern. Empty counts as absent, or {@code #{x}*} would match all.
   */
  public static @Nullable String[] holeValues(List<Operand> holes, DecisionState state) {
    @Nullable String[] values = holes.isEmpty() ? NO_HOLES : new String[holes.size()];
    for (int i = 0; i < values.length; i++) {
      String text = Values.text(holes.get(i).value(state));
      values[i] = text == null || text.isEmpty() ? null : text;
    }
    return values;
  }

  /** Tests an operand's text against something that the policy spells out. */
  static Condition onText(Operand subject, BiFunction<DecisionState, String, Truth> test) {
    return state -> {
      Object value = subject.exactValue(state);
      if (value == Unknown.NULL) {
        return Truth.FALSE;
      }
      String text = value == null ? "" : Values.text(value);
      return text == null ? subject.undecided(state, value, "text") : test.apply(state, text);
    };
  }

  /** A search in text, or for membership where the subject may be a list and is one. */
  private record Search(
      Operand subject,
      Operand sought,
      boolean fold,
      boolean mayBeList,
      BiFunction<String, String, Truth> search)
      implements Condition {
    @Override
    public Truth test(DecisionState state) {
      Object value = subject.exactValue(state);
      if (value == Unknown.NULL) {
        return sought.isLiteral()
                || Values.text(sought.unlessEmpty(state, sought.value(state))) != null
            ? Truth.FALSE
            : sought.undecided(state, null, "known");
      }
      Collection<? extends @Nullable Object> items =
          !mayBeList || value instanceof String ? null : ObjectReader.items(value);
      return items == null ? inText(state, value) : among(state, items);
    }

    Truth inText(DecisionState state, @Nullable Object read) {
      Object value =
          sought.isLiteral()
              ? Objects.requireNonNullElse(read, "")
              : subject.unlessEmpty(state, read);
      String text = Values.text(value);
      if (text == null) {
        return subject.undecided(state, value, "text");
      }
      Object wanted = sought.unlessEmpty(state, sought.exactValue(state));
      if (wanted == Unknown.NULL) {
        return Truth.FALSE;
      }
      String part = Values.text(wanted);
      if (part == null) {
        return sought.undecided(state, wanted, "text");
      }
      // A search may compare the part at every place. For a short one, reading the text has paid.
      state.spendOn((long) text.length() * (part.length() - 32) / 8);
      Truth found =
          fold
              ? search.apply(CanonicalPath.foldCase(text), CanonicalPath.foldCase(part))
              : search.apply(text, part);
      return found == Truth.UNDECIDED
          ? state.undecided(
              subject + " is text, which holds " + sought + " but not as a whole item")
          : found;
    }

    Truth among(DecisionState state, Collection<? extends @Nullable Object> items) {
      Object wanted = sought.unlessEmpty(state, sought.exactValue(state));
      if (wanted == null || wanted instanceof Unknown) {
        return wanted == Unknown.NULL ? Truth.FALSE : sought.undecided(state, wanted, "known");
      }
      state.spendOn(4L * items.size());
      Truth found = Comparisons.among(state, items, wanted, fold);
      return found != Truth.UNDECIDED
          ? found
          : state.undecided("an item of " + subject + " cannot be compared with " + sought);
    }
  }
}
