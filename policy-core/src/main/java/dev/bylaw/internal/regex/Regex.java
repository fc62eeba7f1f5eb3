package dev.bylaw.internal.regex;

import dev.bylaw.internal.syntax.Messages;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * A Java regex that gives up after a number of steps. A step is one character read, so the same
 * input has the same fate however busy the machine is.
 */
public final class Regex {
  public static final int DEFAULT_TIMEOUT_MILLIS = 50;

  private static final int MAX_LENGTH = 1_000;
  private static final long STEPS_PER_MILLI = 200_000;

  private final String source;
  private final String shown;
  private final Pattern pattern;
  private final int flags;
  private final long budget;
  private final List<Set<String>> required;
  private final @Nullable Beginnings beginnings;
  private volatile @Nullable Regex acrossLines;

  private Regex(String source, String shown, int flags, String searched, long budget) {
    this.shown = shown;

    this.flags = flags;
    this.source = source;
    this.pattern = parse(searched, source, flags);
    this.budget = budget;
    Part known = flags == 0 ? RegexAnalysis.of(searched) : Part.UNKNOWN;
    this.required = known.required();
    this.beginnings = Beginnings.of(known);
  }

  /** Compiles a regex, or throws IllegalArgumentException with a message for its author. */
  public static Regex compile(String source, boolean ignoreCase, int timeoutMillis) {
    if (source.length() > MAX_LENGTH) {
      throw new IllegalArgumentException("the regex is longer than the limit of 1,000 characters");
    }
    int flags = ignoreCase ? Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE : 0;
    return new Regex(source, source, flags, source, timeoutMillis * STEPS_PER_MILLI);
  }

  private static Pattern parse(String regex, String source, int flags) {
    try {
      return Pattern.compile(regex, flags);
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException(
          "the regex "
              + Messages.quote(source)
              + " is not valid: "
              + e.getDescription()
              + "; put a backslash before a character that stands for itself",
          e);
    }
  }

  /** Returns a regex that searches for another spelling, and keeps this one's name and budget. */
  public Regex rewritten(String searched) {
    return new Regex(source, shown, flags, searched, budget);
  }

  /** Returns the same regex, whose messages quote this text: its source may hold a secret. */
  public Regex shownAs(String written) {
    return written.equals(shown)
        ? this
        : new Regex(source, written, flags, pattern.pattern(), budget);
  }

  /** Returns the same regex, in which {@code .} also matches a line break. */
  public Regex acrossLines() {
    Regex regex = acrossLines;
    if (regex == null) {
      regex = new Regex(source, shown, flags | Pattern.DOTALL, pattern.pattern(), budget);
      acrossLines = regex;
    }
    return regex;
  }

  /** Whether the text has a character that {@code .} does not match. */
  public static boolean hasLineBreak(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '\n' || c == '\r' || c == '\u0085' || c == '\u2028' || c == '\u2029') {
        return true;
      }
    }
    return false;
  }

  /** Sets of folded literals, of each of which a match contains at least one. */
  List<Set<String>> required() {
    return required;
  }

  /** Whether the whole text matches. Throws {@link BudgetSpent}. */
  public boolean matches(String text) {
    return newSearch().run(text, 0, Matcher::matches);
  }

  /** Starts searches that share one budget, so that many texts cost no more than one. */
  public Search newSearch() {
    return new Search();
  }

  /** Searches texts one after another. It is the text being read, and counts each read. */
  public final class Search implements CharSequence {
    private String text = "";
    private long stepsLeft = budget;
    private @Nullable Matcher matcher;

    private Search() {}

    /** Whether the regex is found in the text. Throws {@link BudgetSpent}. */
    public boolean find(String text) {
      if (beginnings == null) {
        return run(text, 0, Matcher::find);
      }
      for (int at = beginnings.next(text, 0); at >= 0; at = beginnings.next(text, at + 1)) {
        if (run(text, at, Matcher::lookingAt)) {
          return true;
        }
      }
      return false;
    }

    /** Whether the last search looked at the end of its text, so that more text could change it. */
    public boolean hitEnd() {
      return matcher != null && matcher.hitEnd();
    }

    private boolean run(String next, int from, Predicate<Matcher> operation) {
      text = next;
      if (matcher == null) {
        // With these bounds, anchors and lookbehinds see the whole text wherever a try begins.
        matcher = pattern.matcher(this).useTransparentBounds(true).useAnchoringBounds(false);
      }
      try {
        return operation.test(matcher.region(from, next.length()));
      } catch (StackOverflowError e) {
        // java.util.regex recurses once for each repetition of a group.
        throw new BudgetSpent(shown);
      }
    }

    @Override
    public char charAt(int index) {
      if (--stepsLeft < 0) {
        throw new BudgetSpent(shown);
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.subSequence(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }

  /** The regex could not tell within its budget. */
  public static final class BudgetSpent extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private BudgetSpent(String source) {
      super("the regex " + Messages.quote(source) + " ran past its budget", null, false, false);
    }
  }
}
