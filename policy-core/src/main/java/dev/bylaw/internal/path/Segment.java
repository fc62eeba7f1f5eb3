package dev.bylaw.internal.path;

import com.github.benmanes.caffeine.cache.Interner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One slash-separated part of a pattern.
 *
 * @param text the literal or glob, or the variable's name; empty when there is none
 */
record Segment(Kind kind, String text) {
  /** Marks where a {@code #{name}} stood. */
  static final String HOLE = "\u0000";

  /** What follows a trailing slash. */
  static final Segment EMPTY = new Segment(Kind.LITERAL, "");

  static final Segment REST = new Segment(Kind.REST, "");

  private static final Pattern VARIABLE = Pattern.compile("\\{(\\*?)([^:{}*]+)}");

  private static final Interner<Segment> SHARED = Interner.newWeakInterner();

  enum Kind {
    LITERAL,
    /** {@code {name}}: any segment that is not empty. */
    VARIABLE,
    /** {@code *}: the same, and also the nothing after a trailing slash. */
    STAR,
    /** A {@code #{name}} that is the whole segment. */
    HOLE,
    /** Text with {@code *} or {@code #{name}} in it. */
    GLOB,
    /** {@code **} or {@code {*name}}: all that is left. */
    REST,
    /** Anything else, which only Spring can match. */
    OTHER
  }

  /** Patterns repeat few segments many times, so equal segments are one object. */
  static Segment of(String text) {
    return SHARED.intern(parse(text));
  }

  private static Segment parse(String text) {
    if (text.equals(HOLE)) {
      return new Segment(Kind.HOLE, "");
    }
    if (text.equals("*") || text.equals("**")) {
      return text.length() == 1 ? new Segment(Kind.STAR, "") : REST;
    }
    if (text.indexOf('?') < 0 && text.indexOf('{') < 0 && !text.contains("**")) {
      return new Segment(
          text.contains("*") || text.contains(HOLE) ? Kind.GLOB : Kind.LITERAL, text);
    }
    Matcher variable = VARIABLE.matcher(text);
    if (!variable.matches()) {
      return new Segment(Kind.OTHER, "");
    }
    Kind kind = variable.group(1).isEmpty() ? Kind.VARIABLE : Kind.REST;
    return new Segment(kind, variable.group(2));
  }

  /** Whether this can match the nothing after a trailing slash, as well as real segments. */
  boolean mayBeEmpty() {
    return kind == Kind.STAR || kind == Kind.HOLE || kind == Kind.OTHER;
  }
}
