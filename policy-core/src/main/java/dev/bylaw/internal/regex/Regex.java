package dev.bylaw.internal.regex;

import dev.bylaw.internal.syntax.Messages;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * A Java regex that gives up after a number of steps. A step is one character read, so the same
 * input has the same fate however busy the machine is.
 */
public final class Regex {
  public static final int DEFAULT_TIMEOUT_MILLIS = 50;

  private static final int MAX_LENGTH = 1_000;
  private static final long STEPS_PER_MILLI = 200_000;

  private final String source;
  private final Pattern pattern;
  private final long budget;

  private Regex(String source, Pattern pattern, long budget) {
    this.source = source;
    this.pattern = pattern;
    this.budget = budget;
  }

  /** Compiles a regex, or throws IllegalArgumentException with a message for its author. */
  public static Regex compile(String source, boolean ignoreCase, int timeoutMillis) {
    if (source.length() > MAX_LENGTH) {
      throw new IllegalArgumentException("the regex is longer than the limit of 1,000 characters");
    }
    int flags = ignoreCase ? Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE : 0;
    return new Regex(source, parse(source, source, flags), timeoutMillis * STEPS_PER_MILLI);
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

  /** Returns a regex whose search succeeds only from the first character to the end of a word. */
  public Regex wholeWordsFromStart() {
    String anchored = "\\A(?:" + source + ")(?:(?!\\S)|(?<=\\s))";
    return new Regex(source, parse(anchored, source, pattern.flags()), budget);
  }

  public String source() {
    return source;
  }

  /** Whether the whole text matches. Throws {@link BudgetSpent}. */
  public boolean matches(String text) {
    return newSearch().run(text, true);
  }

  /** Starts searches that share one budget, so that many texts cost no more than one. */
  public Search newSearch() {
    return new Search();
  }

  /** Searches texts one after another. It is the text being read, and counts each read. */
  public final class Search implements CharSequence {
    private String text = "";
    private long stepsLeft = budget;
    private final Matcher matcher = pattern.matcher(this);

    private Search() {}

    /** Whether the regex is found in the text. Throws {@link BudgetSpent}. */
    public boolean find(String text) {
      return run(text, false);
    }

    private boolean run(String next, boolean whole) {
      text = next;
      matcher.reset();
      try {
        return whole ? matcher.matches() : matcher.find();
      } catch (StackOverflowError e) {
        // java.util.regex recurses once for each repetition of a group.
        throw new BudgetSpent(source);
      }
    }

    @Override
    public char charAt(int index) {
      if (--stepsLeft < 0) {
        throw new BudgetSpent(source);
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
