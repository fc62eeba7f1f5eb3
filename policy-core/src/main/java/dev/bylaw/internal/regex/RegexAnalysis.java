package dev.bylaw.internal.regex;

import dev.bylaw.internal.regex.Syntax.Isolated.Kind;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Learns what text the matches of a regex must have. Knowing too little only costs time, while
 * claiming too much would drop a deny. So whatever is not listed here is unknown.
 */
final class RegexAnalysis {
  /** Under any other flag, a letter, a class or an anchor matches more than its folded self. */
  private static final int HARMLESS_FLAGS = Pattern.CASE_INSENSITIVE | Pattern.DOTALL;

  private RegexAnalysis() {}

  static Part of(Syntax syntax) {
    if (syntax instanceof Syntax.Symbol it && (it.flags() & ~HARMLESS_FLAGS) == 0) {
      return symbol(it.source());
    }
    if (syntax instanceof Syntax.Probe it && (it.flags() & ~HARMLESS_FLAGS) == 0) {
      return switch (it.source()) {
        case "^", "\\A" -> Part.of(Part.START);
        case "\\b", "\\B" -> Part.EMPTY;
        default -> Part.UNKNOWN;
      };
    }
    if (syntax instanceof Syntax.Choice) {
      return syntax.parts().stream().map(RegexAnalysis::of).reduce(Part::or).orElseThrow();
    }
    if (syntax instanceof Syntax.Repeat it && it.least() == 0) {
      return it.most() == 1 ? of(it.body()).or(Part.EMPTY) : Part.UNKNOWN;
    }
    if (syntax instanceof Syntax.Sequence || syntax instanceof Syntax.Capture) {
      return Part.sequence(syntax.parts().stream().flatMap(it -> pieces(it).stream()).toList());
    }
    return syntax instanceof Syntax.Repeat || isAtomic(syntax)
        ? Part.sequence(pieces(syntax))
        : Part.UNKNOWN;
  }

  /** A repeated character ends one run of literals and begins the next. */
  private static List<Part> pieces(Syntax syntax) {
    if (syntax instanceof Syntax.Repeat it && it.least() > 0) {
      Part once = of(it.body());
      return List.of(once, Part.UNKNOWN, it.body() instanceof Syntax.Symbol ? once : Part.UNKNOWN);
    }
    return isAtomic(syntax) ? pieces(syntax.parts().get(0)) : List.of(of(syntax));
  }

  private static boolean isAtomic(Syntax syntax) {
    return syntax instanceof Syntax.Isolated it && it.kind() == Kind.ATOMIC;
  }

  private static Part symbol(String source) {
    char last = source.charAt(source.length() - 1);
    boolean escaped = source.length() == 2 && source.charAt(0) == '\\';
    boolean literal = escaped ? !Character.isLetterOrDigit(last) : source.length() == 1;
    return switch (source) {
      case "\\s", "\\t", "\\n", "\\r", "\\f" -> Part.of(' ');
      case "\\d" -> Part.of('0');
      case "." -> Part.UNKNOWN;
      default -> literal && last != Part.START ? Part.of(last) : Part.UNKNOWN;
    };
  }
}
