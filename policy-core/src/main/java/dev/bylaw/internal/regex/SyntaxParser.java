package dev.bylaw.internal.regex;

import dev.bylaw.internal.regex.Syntax.Isolated.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads a regex that {@link Pattern} has accepted. */
final class SyntaxParser {
  private static final int MOST_LEVELS = 64;
  private static final Pattern QUOTE_OR_ESCAPE =
      Pattern.compile("(?s)\\\\Q(.*?)(?:\\\\E|\\z)|\\\\.");
  private static final Pattern BLANK = Pattern.compile("(?:\\s|#.*+)*+");
  private static final Pattern QUANTIFIER = Pattern.compile("[*?+]|\\{([0-9]+)(,([0-9]*))?}");
  private static final Pattern OPENING =
      Pattern.compile(
          "\\?(?:(?<kind><?[=!]|>)|<(?<name>[a-zA-Z0-9]+)>|(?<on>[a-zA-Z]*)(?:-(?<off>[a-zA-Z]*))?(?<end>[:)]))");
  private static final Pattern ESCAPE =
      Pattern.compile(
          "(?s)\\\\(?:[pPxN]\\{[^}]*}|[pPc].|x..|u[dD][89abAB]..\\\\u[dD][c-fC-F]..|u....|0(?:[0-3][0-7]{2}|[0-7]{1,2})|k<\\w+>|b\\{g}|.)");
  private static final Map<Character, Integer> FLAGS =
      Map.ofEntries(
          Map.entry('i', Pattern.CASE_INSENSITIVE),
          Map.entry('d', Pattern.UNIX_LINES),
          Map.entry('m', Pattern.MULTILINE),
          Map.entry('s', Pattern.DOTALL),
          Map.entry('u', Pattern.UNICODE_CASE),
          Map.entry('x', Pattern.COMMENTS),
          Map.entry('U', Pattern.UNICODE_CHARACTER_CLASS | Pattern.UNICODE_CASE));
  private static final Syntax NOTHING = new Syntax.Sequence(List.of());

  private static final Syntax LINE_BREAK = parse("\\r\\n|\\v", 0);

  private final String regex;
  private final Map<String, Integer> names = new HashMap<>();
  private int flags;
  private int at;
  private int groups;
  private int level;

  private SyntaxParser(String regex, int flags) {
    Function<MatchResult, String> unquoted =
        it -> Matcher.quoteReplacement(it.group(1) == null ? it.group() : escaped(it.group(1)));
    this.regex = QUOTE_OR_ESCAPE.matcher(regex).replaceAll(unquoted);
    this.flags = flags;
  }

  /**
   * Throws IllegalArgumentException, with words that follow "the regex", for what it cannot read.
   */
  static Syntax parse(String regex, int flags) {
    SyntaxParser parser = new SyntaxParser(regex, flags);
    Syntax whole = parser.choice();
    parser.require(parser.at == parser.regex.length());
    return whole;
  }

  private static String escaped(String text) {
    return text.codePoints()
        .mapToObj(c -> "\\x{" + Integer.toHexString(c) + "}")
        .collect(Collectors.joining());
  }

  private Syntax choice() {
    List<Syntax> parts = new ArrayList<>(List.of(sequence()));
    while (accept('|')) {
      parts.add(sequence());
    }
    return parts.size() == 1 ? parts.get(0) : new Syntax.Choice(parts);
  }

  private Syntax sequence() {
    List<Syntax> parts = new ArrayList<>();
    while (skipBlanks() && regex.charAt(at) != '|' && regex.charAt(at) != ')') {
      Syntax part = accept('(') ? group() : atom();
      if (part != null) {
        parts.add(quantified(part));
      }
    }
    return parts.size() == 1 ? parts.get(0) : new Syntax.Sequence(parts);
  }

  private Syntax quantified(Syntax body) {
    Matcher count = skipBlanks() && "*?+{".indexOf(regex.charAt(at)) >= 0 ? take(QUANTIFIER) : null;
    if (count == null) {
      return body;
    }
    int least = count.group().equals("+") ? 1 : 0;
    int most = count.group().equals("?") ? 1 : Syntax.UNBOUNDED;
    if (count.group(1) != null) {
      least = Integer.parseInt(count.group(1));
    }
    if (count.group(1) != null && !"".equals(count.group(3))) {
      most = count.group(2) == null ? least : Integer.parseInt(count.group(3));
    }
    boolean lazy = accept('?');
    // Java never splits a repeated \R in two.
    Syntax part = body.equals(LINE_BREAK) ? new Syntax.Isolated(Kind.ATOMIC, false, body) : body;
    Syntax repeat = new Syntax.Repeat(part, least, most, lazy);
    return !lazy && accept('+') ? new Syntax.Isolated(Kind.ATOMIC, false, repeat) : repeat;
  }

  /** Null for flags that hold until the enclosing group ends. */
  private @Nullable Syntax group() {
    int outer = flags;
    Matcher opening = skipBlanks() && regex.charAt(at) == '?' ? take(OPENING) : null;
    String kind = opening == null ? null : opening.group("kind");
    int group = opening == null || opening.group("name") != null ? ++groups : 0;
    if (opening != null && group > 0) {
      names.put(opening.group("name"), group);
    } else if (opening != null && kind == null) {
      String off = Objects.requireNonNullElse(opening.group("off"), "");
      flags = (flags | bits(opening.group("on"))) & ~bits(off);
      if (opening.group("end").equals(")")) {
        return null;
      }
    }
    if (++level > MOST_LEVELS) {
      throw new IllegalArgumentException("passes the limit of 64 levels of groups");
    }
    Syntax body = choice();
    require(accept(')'));
    level--;
    flags = outer;
    if (kind != null) {
      Kind how = kind.equals(">") ? Kind.ATOMIC : kind.startsWith("<") ? Kind.BEHIND : Kind.AHEAD;
      return new Syntax.Isolated(how, kind.endsWith("!"), body);
    }
    return group > 0 ? new Syntax.Capture(group, body) : body;
  }

  private static int bits(String letters) {
    return letters.chars().map(c -> FLAGS.getOrDefault((char) c, 0)).reduce(0, (a, b) -> a | b);
  }

  private Syntax atom() {
    int start = at;
    char c = regex.charAt(at);
    require("*+?".indexOf(c) < 0);
    if (c == '{') {
      // Java repeats nothing here.
      return NOTHING;
    }
    if (c == '\\') {
      return escape(take(ESCAPE).group());
    }
    at = c == '[' ? endOfClass() : regex.offsetByCodePoints(at, 1);
    String source = regex.substring(start, at);
    boolean anchor = c == '^' || c == '$';
    return anchor ? new Syntax.Probe(source, flags) : new Syntax.Symbol(source, flags);
  }

  private Syntax escape(String source) {
    char c = source.charAt(1);
    if (c >= '1' && c <= '9') {
      int group = c - '0';
      while (at < regex.length()
          && isDigit(regex.charAt(at))
          && group * 10 + regex.charAt(at) - '0' <= groups) {
        group = group * 10 + regex.charAt(at++) - '0';
      }
      return new Syntax.BackReference(group, flags);
    }
    return switch (c) {
      case 'k' ->
          new Syntax.BackReference(
              names.getOrDefault(source.substring(3, source.length() - 1), 0), flags);
      case 'G' -> new Syntax.Probe("\\A", flags);
      case 'A', 'b', 'B', 'X', 'z', 'Z' -> new Syntax.Probe(source, flags);
      case 'R' -> LINE_BREAK;
      default -> new Syntax.Symbol(source, flags);
    };
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  /** Classes nest, and a bracket may stand for itself, so Java is asked where this one is whole. */
  private int endOfClass() {
    for (int end = regex.indexOf(']', at + 2); end >= 0; end = regex.indexOf(']', end + 1)) {
      try {
        Pattern.compile(regex.substring(at, end + 1), flags);
        return end + 1;
      } catch (PatternSyntaxException unclosed) {
        require(end + 1 < regex.length());
      }
    }
    throw unreadable();
  }

  private Matcher take(Pattern token) {
    Matcher matcher = token.matcher(regex).region(at, regex.length());
    require(matcher.lookingAt());
    at = matcher.end();
    return matcher;
  }

  private boolean accept(char c) {
    boolean found = skipBlanks() && regex.charAt(at) == c;
    at += found ? 1 : 0;
    return found;
  }

  /** Returns whether anything is left. */
  private boolean skipBlanks() {
    if ((flags & Pattern.COMMENTS) != 0) {
      take(BLANK);
    }
    return at < regex.length();
  }

  private void require(boolean understood) {
    if (!understood) {
      throw unreadable();
    }
  }

  private static IllegalArgumentException unreadable() {
    return new IllegalArgumentException(
        "has white space or a comment within a count, an escape or the opening of a group; remove it");
  }
}
