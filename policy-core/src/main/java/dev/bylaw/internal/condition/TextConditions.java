package dev.bylaw.internal.condition;

import dev.bylaw.internal.condition.Operand.Literal;
import dev.bylaw.internal.condition.Operand.Unknown;
import dev.bylaw.internal.path.CanonicalPath;
import dev.bylaw.internal.path.SpringPattern;
import dev.bylaw.internal.regex.Regex;
import java.util.Collection;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Conditions on text. As in {@link Comparisons}, absent is empty only against a literal. */
public final class TextConditions {
  private static final String[] NO_HOLES = {};

  private TextConditions() {}

  /** Membership if the subject is a list, and otherwise a search in its text. */
  public static Condition contains(Operand subject, Operand sought, boolean ignoreCase) {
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
    boolean fold =
        ignoreCase || Comparisons.ignoresCase(subject) || Comparisons.ignoresCase(sought);
    return frame -> {
      Object value = subject.value(frame);
      Collection<? extends @Nullable Object> items =
          value instanceof String || subject.shape() == Operand.Shape.SCALAR
              ? null
              : Values.items(value);
      return items == null
          ? compare(frame, subject, value, sought, fold, String::contains)
          : hasItem(frame, subject, items, sought, fold);
    };
  }

  public static Condition startsWith(Operand subject, Operand prefix, boolean ignoreCase) {
    return affix(subject, prefix, ignoreCase, String::startsWith);
  }

  public static Condition endsWith(Operand subject, Operand suffix, boolean ignoreCase) {
    return affix(subject, suffix, ignoreCase, String::endsWith);
  }

  /** Whether the whole value matches a regex. */
  public static Condition matches(
      Operand subject, String regex, boolean ignoreCase, int timeoutMillis) {
    Regex compiled =
        Regex.compile(regex, ignoreCase || Comparisons.ignoresCase(subject), timeoutMillis);
    return onText(subject, (frame, text) -> Truth.of(compiled.matches(text)));
  }

  /** Whether the value matches a path pattern whose holes are filled from the operands. */
  public static Condition path(
      Operand subject, SpringPattern pattern, boolean decode, List<Operand> holes) {
    return onText(
        subject,
        (frame, text) -> {
          if (pattern.isAmbiguous(text, decode)) {
            return frame.undecided(subject + " has //, a . or .. segment, or a bad escape");
          }
          @Nullable String[] values = holeValues(holes, frame);
          for (int i = 0; i < values.length; i++) {
            if (values[i] == null) {
              return frame.undecided(holes.get(i) + " is absent");
            }
          }
          return Truth.of(pattern.matches(text, decode, values, true));
        });
  }

  /**
   * The text of each hole in a pattern. Empty counts as absent, or {@code #{x}*} would match all.
   */
  public static @Nullable String[] holeValues(List<Operand> holes, Frame frame) {
    @Nullable String[] values = holes.isEmpty() ? NO_HOLES : new String[holes.size()];
    for (int i = 0; i < values.length; i++) {
      String text = Values.text(holes.get(i).value(frame));
      values[i] = text == null || text.isEmpty() ? null : text;
    }
    return values;
  }

  /** Tests an operand's text against something that the policy spells out. */
  static Condition onText(Operand subject, BiFunction<Frame, String, Truth> test) {
    Comparisons.requireScalar(subject);
    return frame -> {
      Object value = subject.value(frame);
      String text = value == null ? "" : Values.text(value);
      return text == null ? frame.undecided(subject, value, "text") : test.apply(frame, text);
    };
  }

  private static Condition affix(
      Operand subject, Operand affix, boolean ignoreCase, BiPredicate<String, String> test) {
    Comparisons.requireScalar(subject);
    Comparisons.requireScalar(affix);
    boolean fold = ignoreCase || Comparisons.ignoresCase(subject) || Comparisons.ignoresCase(affix);
    return frame -> compare(frame, subject, subject.value(frame), affix, fold, test);
  }

  private static Truth compare(
      Frame frame,
      Operand subject,
      @Nullable Object value,
      Operand other,
      boolean fold,
      BiPredicate<String, String> test) {
    String text = value == null && other instanceof Literal ? "" : Values.text(value);
    if (text == null) {
      return frame.undecided(subject, value, "text");
    }
    Object otherValue = other.value(frame);
    String part = Values.text(otherValue);
    if (part == null) {
      return frame.undecided(other, otherValue, "text");
    }
    return Truth.of(
        fold
            ? test.test(CanonicalPath.foldCase(text), CanonicalPath.foldCase(part))
            : test.test(text, part));
  }

  private static Truth hasItem(
      Frame frame,
      Operand subject,
      Collection<? extends @Nullable Object> items,
      Operand sought,
      boolean fold) {
    Object wanted = sought.value(frame);
    if (wanted == null || wanted instanceof Unknown) {
      return frame.undecided(sought, wanted, "known");
    }
    Truth found = Truth.FALSE;
    for (Object item : items) {
      found = item == null ? found : found.or(Values.equal(item, wanted, fold));
      if (found == Truth.TRUE) {
        return found;
      }
    }
    return found == Truth.FALSE
        ? found
        : frame.undecided("an item of " + subject + " cannot be compared with " + sought);
  }
}
