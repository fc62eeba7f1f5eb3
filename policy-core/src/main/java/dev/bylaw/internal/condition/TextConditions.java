package dev.bylaw.internal.condition;

import dev.bylaw.internal.condition.Operand.Literal;
import dev.bylaw.internal.condition.Operand.Unknown;
import dev.bylaw.internal.path.CanonicalPath;
import dev.bylaw.internal.path.SpringPattern;
import dev.bylaw.internal.regex.Regex;
import dev.bylaw.object.ObjectReader;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/** Conditions on text. As in {@link Comparisons}, absent is empty only against a literal. */
public final class TextConditions {
  private static final String[] NO_HOLES = {};

  private TextConditions() {}

  /** Membership if the subject is a list, and otherwise a search in its text. */
  public static Condition contains(Operand subject, Operand sought, boolean ignoreCase) {
    return contains(subject, sought, ignoreCase, (text, part) -> Truth.of(text.contains(part)));
  }

  /**
   * The method {@code contains}. Issuers send a list of one as text, and scopes as words, so in a
   * claim's text it holds only for a whole item.
   */
  public static Condition containsItem(Operand subject, Operand sought) {
    return subject.sources().stream().anyMatch(Names.Name::isClaim)
        ? contains(subject, sought, false, TextConditions::hasWord)
        : contains(subject, sought, false);
  }

  private static Truth hasWord(String text, String word) {
    if (!text.contains(word)) {
      return Truth.FALSE;
    }
    return text.equals(word)
            || List.of(StringUtils.tokenizeToStringArray(text, ", \t")).contains(word)
        ? Truth.TRUE
        : Truth.UNDECIDED;
  }

  private static Condition contains(
      Operand subject,
      Operand sought,
      boolean ignoreCase,
      BiFunction<String, String, Truth> search) {
    if (subject instanceof Operand.ListOf list) {
      return Comparisons.in(sought, list.items(), ignoreCase);
    }
    if (!ignoreCase
        && subject.toString().equals("principal.roles")
        && sought instanceof Literal role
        && role.constant() instanceof String) {
      // The principal may know other spellings of a role, such as Spring's with its prefix.
      return PrincipalConditions.hasRole(role);
    }
    Comparisons.requireScalar(sought);
    Function<Boolean, Condition> test =
        anyCase -> new Contains(new Search(subject, sought, anyCase, search));
    boolean fold =
        ignoreCase || Comparisons.ignoresCase(subject) || Comparisons.ignoresCase(sought);
    return subject.shape() == Operand.Shape.SCALAR
        ? Doubt.ofPart(test, fold, List.of(subject, sought))
        : Doubt.ofWhole(test, fold, List.of(subject, sought));
  }

  public static Condition startsWith(Operand subject, Operand prefix, boolean ignoreCase) {
    return affix(subject, prefix, ignoreCase, String::startsWith);
  }

  public static Condition endsWith(Operand subject, Operand suffix, boolean ignoreCase) {
    return affix(subject, suffix, ignoreCase, String::endsWith);
  }

  /** Whether the whole value matches a regex. */
  public static Condition matches(
      Operand subject, String regex, boolean ignoreCase, int timeoutMillis, Regex.Trust trust) {
    return Doubt.ofWhole(
        fold -> {
          Regex compiled = Regex.compile(regex, fold, timeoutMillis, trust);
          return onText(subject, (state, text) -> matches(state, subject, compiled, text));
        },
        ignoreCase || Comparisons.ignoresCase(subject),
        List.of(subject));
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

  /** Whether the value matches a path pattern whose holes are filled from the operands. */
  public static Condition path(
      Operand subject,
      SpringPattern pattern,
      boolean decode,
      List<Operand> holes,
      Regex.Trust trust) {
    return Doubt.ofWhole(
        fold -> onPath(subject, fold ? pattern.ignoringCase() : pattern, decode, holes, trust),
        false,
        List.of(subject));
  }

  private static Condition onPath(
      Operand subject,
      SpringPattern pattern,
      boolean decode,
      List<Operand> holes,
      Regex.Trust trust) {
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
          if (trust != Regex.Trust.CONFIGURED) {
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
    Comparisons.requireScalar(subject);
    return state -> {
      Object value = subject.value(state);
      String text = value == null ? "" : Values.text(value);
      return text == null ? state.undecided(subject, value, "text") : test.apply(state, text);
    };
  }

  private static Condition affix(
      Operand subject, Operand affix, boolean ignoreCase, BiPredicate<String, String> test) {
    Comparisons.requireScalar(subject);
    Comparisons.requireScalar(affix);
    boolean fold = ignoreCase || Comparisons.ignoresCase(subject) || Comparisons.ignoresCase(affix);

    return Doubt.ofPart(
        anyCase ->
            new Search(subject, affix, anyCase, (text, part) -> Truth.of(test.test(text, part))),
        fold,
        List.of(subject, affix));
  }

  private record Search(
      Operand subject, Operand sought, boolean fold, BiFunction<String, String, Truth> search)
      implements OnValues {
    @Override
    public List<Operand> operands() {
      return List.of(subject, sought);
    }

    @Override
    public Truth test(DecisionState state) {
      return inText(state, subject.value(state));
    }

    Truth inText(DecisionState state, @Nullable Object read) {
      Object value =
          sought instanceof Literal
              ? Objects.requireNonNullElse(read, "")
              : state.unlessEmpty(subject, read);
      String text = Values.text(value);
      if (text == null) {
        return state.undecided(subject, value, "text");
      }
      Object wanted = state.unlessEmpty(sought, sought.value(state));
      String part = Values.text(wanted);
      if (part == null) {
        return state.undecided(sought, wanted, "text");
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
      Object wanted = state.unlessEmpty(sought, sought.value(state));
      if (wanted == null || wanted instanceof Unknown) {
        return state.undecided(sought, wanted, "known");
      }
      state.spendOn(4L * items.size());
      Truth found = Truth.FALSE;
      for (Object wrapped : items) {
        Object item = ObjectReader.plain(wrapped);
        found = item == null ? found : found.or(Values.equal(item, wanted, fold));
        if (found == Truth.TRUE) {
          return found;
        }
      }
      return found == Truth.FALSE
          ? found
          : state.undecided("an item of " + subject + " cannot be compared with " + sought);
    }
  }

  private record Contains(Search search) implements OnValues {
    @Override
    public List<Operand> operands() {
      return search.operands();
    }

    @Override
    public Truth test(DecisionState state) {
      Object value = search.subject().value(state);
      Collection<? extends @Nullable Object> items =
          value instanceof String || search.subject().shape() == Operand.Shape.SCALAR
              ? null
              : ObjectReader.items(value);
      return items == null ? search.inText(state, value) : search.among(state, items);
    }
  }
}
