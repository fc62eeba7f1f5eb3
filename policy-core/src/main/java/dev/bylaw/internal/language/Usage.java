package dev.bylaw.internal.language;

import dev.bylaw.internal.condition.Condition;
import dev.bylaw.internal.condition.Names;
import dev.bylaw.internal.condition.Operand;
import dev.bylaw.internal.condition.PrincipalConditions;
import dev.bylaw.internal.condition.TextConditions;
import dev.bylaw.internal.condition.ValueSlips;
import dev.bylaw.internal.path.PathSlips;
import dev.bylaw.internal.syntax.Messages;
import dev.bylaw.internal.syntax.Problems;
import dev.bylaw.model.ConditionSummary;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Resolves the names of one condition, and notes what the condition turns out to use. */
final class Usage {
  private static final Pattern STEP =
      Pattern.compile("\\G(?:(?:^|\\.)([^.\\[\\]\\s]+)|\\['([^']+)']|\\[\"([^\"]+)\"]|\\[(\\d+)])");

  private final Names vocabulary;
  final Allowance allowance;
  private final BiConsumer<Problems.Slip, String> slips;
  private final Set<String> names = new HashSet<>();
  private final Set<String> roles = new HashSet<>();
  private int limiters;
  private boolean extended;

  Usage(Names vocabulary, Allowance allowance, BiConsumer<Problems.Slip, String> slips) {
    this.allowance = allowance;
    this.slips = slips;
    this.vocabulary = vocabulary;
  }

  Operand name(List<String> steps) {
    Operand name = vocabulary.resolve(steps);
    names.add(name.toString());
    if (!allowance.isTenants() || !name.toString().startsWith("request.attributes.")) {
      return name;
    }
    String why = "a stored policy cannot read request.attributes, which are the server's own";
    slips.accept(Problems.Slip.OUT_OF_BOUNDS, why);
    return frame -> {
      frame.undecided(why);
      return Operand.Unknown.UNDECIDED;
    };
  }

  /** Notes that a value is to be some text, which it may never be. */
  void compares(Operand subject, Operand other) {
    comparesStart(subject, other);
    if (other instanceof Operand.Literal literal && literal.constant() instanceof String text) {
      String slip = ValueSlips.of(subject, text);
      if (slip != null) {
        slips.accept(Problems.Slip.MATCHES_NOTHING, "for " + subject + ", " + other + slip);
      }
    }
  }

  /** Notes that a value is to start with some text, which a path may never do. */
  void comparesStart(Operand subject, Operand start) {
    if (start instanceof Operand.Literal literal
        && literal.constant() instanceof String text
        && !text.isEmpty()) {
      matches(subject, text);
    }
  }

  /** The same for a pattern. */
  void matches(Operand subject, String pattern) {
    String slip = subject.toString().equals("request.path") ? PathSlips.of(pattern) : null;
    if (slip != null) {
      slips.accept(
          Problems.Slip.MATCHES_NOTHING, "for request.path, " + Messages.quote(pattern) + slip);
    }
  }

  /**
   * Resolves a name as a {@code part} or a {@code #{name}} spells it, where keys may hold dashes.
   */
  Operand name(String text) {
    List<String> steps = new ArrayList<>();
    Matcher step = STEP.matcher(text);
    int end = 0;
    while (step.find()) {
      IntStream.rangeClosed(1, 4)
          .mapToObj(step::group)
          .filter(Objects::nonNull)
          .forEach(steps::add);
      end = step.end();
    }
    if (steps.isEmpty() || end < text.length()) {
      throw new IllegalArgumentException(
          Messages.quote(text) + " is not a name; write one such as principal.id");
    }
    return name(steps);
  }

  Condition hasRole(Operand role) {
    if (role instanceof Operand.Literal literal) {
      roles.add(String.valueOf(literal.constant()));
    }
    return PrincipalConditions.hasRole(role);
  }

  Condition regex(Operand subject, String regex, boolean ignoreCase, int timeoutMillis) {
    allowance.regex(regex);
    return TextConditions.matches(subject, regex, ignoreCase, timeoutMillis, allowance.trust());
  }

  boolean isExtended() {
    return extended;
  }

  void addLimiter(boolean grouped) {
    allowance.limiter(grouped);
    limiters++;
  }

  int limiters() {
    return limiters;
  }

  void addExtension() {
    extended = true;
  }

  CheckedCondition finish(Condition condition, String text) {
    return new CheckedCondition(
        condition,
        new ConditionSummary(text, Set.copyOf(names), Set.copyOf(roles), limiters > 0),
        limiters > 0 || extended);
  }
}
