package dev.bylaw.internal.regex;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds text that every match of a valid regex must contain: a list of clauses, each a set of
 * literals of which at least one occurs. Literals are {@linkplain #fold folded}.
 *
 * <p>Requiring too little only costs time, while requiring too much would drop a deny. So whatever
 * this parser is not sure of requires nothing, and syntax that it does not know makes the whole
 * regex require nothing.
 */
final class RequiredLiterals {
  /** One character is in almost every command, so it would filter nothing. */
  private static final int SHORTEST = 2;

  private static final int LONGEST = 12;
  private static final int MOST_CLAUSES = 3;
  private static final char NO_LITERAL = 0;
  private static final Pattern GROUP_OPENING =
      Pattern.compile("\\?(?:(?<around><?[=!])|>|<[a-zA-Z][a-zA-Z0-9]*>|[ismd-]*(?<end>[:)]))");
  private static final Pattern QUANTIFIER = Pattern.compile("(?:[*?+]|\\{(\\d+)(?:,\\d*)?})[?+]?");
  private static final Comparator<Set<String>> RAREST_FIRST =
      Comparator.comparingInt(clause -> -clause.stream().mapToInt(String::length).min().orElse(0));

  private final String regex;
  private int at;
  private boolean understood = true;

  private RequiredLiterals(String regex) {
    this.regex = regex;
  }

  static List<Set<String>> of(String regex) {
    RequiredLiterals parser = new RequiredLiterals(regex);
    List<Set<String>> clauses = parser.alternatives();
    return parser.understood && parser.at == regex.length()
        ? clauses.stream().distinct().sorted(RAREST_FIRST).limit(MOST_CLAUSES).toList()
        : List.of();
  }

  /** Lower-cases an ASCII character, and makes all that {@code \s} matches a space. */
  static char fold(char c) {
    return c >= '\t' && c <= '\r' ? ' ' : Character.toLowerCase(c);
  }

  private List<Set<String>> alternatives() {
    List<Set<String>> clauses = sequence();
    while (accept('|')) {
      Optional<Set<String>> left = clauses.stream().min(RAREST_FIRST);
      Optional<Set<String>> right = sequence().stream().min(RAREST_FIRST);
      if (left.isEmpty() || right.isEmpty()) {
        clauses = List.of();
      } else {
        Set<String> either = new TreeSet<>(left.get());
        either.addAll(right.get());
        clauses = List.of(either);
      }
    }
    return clauses;
  }

  private List<Set<String>> sequence() {
    List<Set<String>> clauses = new ArrayList<>();
    StringBuilder run = new StringBuilder();
    while (understood && at < regex.length() && peek() != '|' && peek() != ')') {
      boolean isGroup = accept('(');
      List<Set<String>> inner = isGroup ? group() : List.of();
      char literal = isGroup ? NO_LITERAL : atom();
      Matcher quantifier = QUANTIFIER.matcher(regex).region(at, regex.length());
      boolean repeated = quantifier.lookingAt();
      boolean needed = !repeated || atLeastOnce(quantifier);
      at = repeated ? quantifier.end() : at;
      if (needed) {
        clauses.addAll(inner);
      }
      if (needed && literal != NO_LITERAL) {
        run.append(literal);
      }
      if (repeated || literal == NO_LITERAL) {
        endRun(run, clauses);
      }
    }
    endRun(run, clauses);
    return clauses;
  }

  private static boolean atLeastOnce(Matcher quantifier) {
    String least = quantifier.group(1);
    return least == null ? quantifier.group().startsWith("+") : !least.matches("0+");
  }

  private static void endRun(StringBuilder run, List<Set<String>> clauses) {
    if (run.toString().strip().length() >= SHORTEST) {
      clauses.add(Set.of(run.substring(0, Math.min(run.length(), LONGEST))));
    }
    run.setLength(0);
  }

  private List<Set<String>> group() {
    boolean lookaround = false;
    if (peek() == '?') {
      Matcher opening = GROUP_OPENING.matcher(regex).region(at, regex.length());
      if (!opening.lookingAt()) {
        understood = false;
        return List.of();
      }
      at = opening.end();
      if (")".equals(opening.group("end"))) {
        return List.of();
      }
      lookaround = opening.group("around") != null;
    }
    List<Set<String>> clauses = alternatives();
    understood &= accept(')');
    return lookaround ? List.of() : clauses;
  }

  /** Reads one character's worth of regex, and returns the character if it is a known one. */
  private char atom() {
    char c = regex.charAt(at++);
    switch (c) {
      case '\\' -> {
        return escape();
      }
      case '[' -> skipClass();
      case '*', '+', '?', '{' -> understood = false;
      case '.', '^', '$' -> {}
      default -> {
        return c < 128 ? fold(c) : NO_LITERAL;
      }
    }
    return NO_LITERAL;
  }

  private char escape() {
    char c = peek();
    at++;
    if ("stnrf".indexOf(c) >= 0) {
      return ' ';
    }
    if (c < 128 && !Character.isLetterOrDigit(c)) {
      return fold(c);
    }
    understood &= "bBAzZdDwWSh".indexOf(c) >= 0;
    return NO_LITERAL;
  }

  private void skipClass() {
    accept('^');
    understood &= peek() != ']';
    while (understood && !accept(']')) {
      if (at >= regex.length() || accept('[')) {
        understood = false;
      } else if (accept('\\')) {
        escape();
      } else {
        at++;
      }
    }
  }

  private char peek() {
    return at < regex.length() ? regex.charAt(at) : NO_LITERAL;
  }

  private boolean accept(char c) {
    boolean found = peek() == c;
    at += found ? 1 : 0;
    return found;
  }
}
