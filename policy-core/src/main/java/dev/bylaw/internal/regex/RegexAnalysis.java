package dev.bylaw.internal.regex;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a valid regex that was compiled without flags, to learn what text its matches must have.
 *
 * <p>Knowing too little only costs time, while claiming too much would drop a deny. So whatever
 * this parser is not sure of is unknown, and syntax that it does not know makes the whole regex
 * unknown.
 */
final class RegexAnalysis {
  private static final Pattern GROUP_OPENING =
      Pattern.compile("\\?(?:(?<around><?[=!])|>|<[a-zA-Z][a-zA-Z0-9]*>|[is-]*(?<end>[:)]))");
  private static final Pattern QUANTIFIER = Pattern.compile("(?:[*?+]|\\{(\\d+)(?:,\\d*)?})[?+]?");

  private final String regex;
  private int at;
  private boolean understood;

  private RegexAnalysis(String regex) {
    this.regex = regex;
    this.understood = regex.indexOf(Part.START) < 0;
  }

  static Part of(String regex) {
    RegexAnalysis parser = new RegexAnalysis(regex);
    Part whole = parser.alternatives();
    return parser.understood && parser.at == regex.length() ? whole : Part.UNKNOWN;
  }

  private Part alternatives() {
    Part part = sequence();
    while (accept('|')) {
      part = part.or(sequence());
    }
    return part;
  }

  private Part sequence() {
    List<Part> parts = new ArrayList<>();
    while (understood && at < regex.length() && peek() != '|' && peek() != ')') {
      boolean isGroup = accept('(');
      parts.addAll(quantified(isGroup ? group() : atom(), isGroup));
    }
    return Part.sequence(parts);
  }

  /** A repeated character ends one run of literals and begins the next. */
  private List<Part> quantified(Part part, boolean isGroup) {
    Matcher quantifier = QUANTIFIER.matcher(regex).region(at, regex.length());
    if (!quantifier.lookingAt()) {
      return List.of(part);
    }
    at = quantifier.end();
    if (quantifier.group().startsWith("?")) {
      return List.of(part.or(Part.EMPTY));
    }
    String least = quantifier.group(1);
    if (least == null ? quantifier.group().startsWith("*") : least.matches("0+")) {
      return List.of(Part.UNKNOWN);
    }
    return List.of(part, Part.UNKNOWN, isGroup ? Part.UNKNOWN : part);
  }

  private Part group() {
    boolean lookaround = false;
    if (peek() == '?') {
      Matcher opening = GROUP_OPENING.matcher(regex).region(at, regex.length());
      if (!opening.lookingAt()) {
        understood = false;
        return Part.UNKNOWN;
      }
      at = opening.end();
      if (")".equals(opening.group("end"))) {
        // What looks like a quantifier of the flags is not one.
        understood &= !QUANTIFIER.matcher(regex).region(at, regex.length()).lookingAt();
        return Part.EMPTY;
      }
      lookaround = opening.group("around") != null;
    }
    Part inner = alternatives();
    understood &= accept(')');
    return lookaround ? Part.UNKNOWN : inner;
  }

  private Part atom() {
    char c = regex.charAt(at++);
    understood &= "*+?{".indexOf(c) < 0;
    return switch (c) {
      case '\\' -> escape();
      case '[' -> characterClass();
      case '^' -> Part.of(Part.START);
      case '.', '$' -> Part.UNKNOWN;
      default -> Part.of(c);
    };
  }

  private Part escape() {
    char c = peek();
    at++;
    return switch (c) {
      case 's', 't', 'n', 'r', 'f' -> Part.of(' ');
      case 'd' -> Part.of('0');
      case 'A' -> Part.of(Part.START);
      case 'b', 'B' -> Part.EMPTY;
      case 'z', 'Z', 'D', 'w', 'W', 'S', 'h' -> Part.UNKNOWN;
      default -> {
        understood &= c < 128 && !Character.isLetterOrDigit(c);
        yield Part.of(c);
      }
    };
  }

  private Part characterClass() {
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
    return Part.UNKNOWN;
  }

  private char peek() {
    return at < regex.length() ? regex.charAt(at) : 0;
  }

  private boolean accept(char c) {
    boolean found = peek() == c;
    at += found ? 1 : 0;
    return found;
  }
}
