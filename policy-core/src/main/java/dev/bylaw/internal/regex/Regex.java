package dev.bylaw.internal.regex;

import dev.bylaw.internal.support.Work;
import dev.bylaw.internal.syntax.Messages;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * A Java regex that gives up after a number of steps, so that the same input has the same fate
 * however busy or warm the JVM is.
 *
 * <p>{@code java.util.regex} runs it where the characters that it reads are a fair measure of its
 * work, and its stack stays small. A {@link Program} runs it elsewhere.
 */
public final class Regex {
  public static final int DEFAULT_TIMEOUT_MILLIS = 50;

  private static final int MAX_LENGTH = 1_000;
  private static final long STEPS_PER_MILLI = 200_000;
  private static final int MOST_IDLE_WAYS = 16;

  /** Under 200 KB, even before the JVM has compiled them. */
  private static final int MOST_FRAMES = 1_500;

  /** Who wrote a regex, which decides how closely its work is counted. */
  public enum Trust {
    /** The application's authors. */
    CONFIGURED,
    /** A tenant, who may be looking for work that Java does unseen. */
    STORED,
    /** The same, for a regex that another library is about to run. It stands in for that run. */
    FORESEEN
  }

  private final String shown;
  private final Pattern pattern;
  private final int flags;
  private final long budget;
  private final Trust trust;

  /** The longest text that Java is given; negative for none. */
  private final int longestForJava;

  private final List<Set<String>> required;
  private final @Nullable Beginnings beginnings;
  private volatile @Nullable Regex acrossLines;
  private volatile @Nullable Program program;

  private Regex(String searched, String shown, int flags, long budget, Trust trust) {
    this.shown = shown;
    this.flags = flags;
    this.budget = budget;
    this.trust = trust;
    Syntax syntax;
    try {
      this.pattern = Pattern.compile(searched, flags);
      syntax = SyntaxParser.parse(searched, flags);
    } catch (IllegalArgumentException e) {
      String problem =
          e instanceof PatternSyntaxException invalid
              ? "is not valid: %s; put a backslash before a character that stands for itself"
                  .formatted(invalid.getDescription())
              : e.getMessage();
      throw new IllegalArgumentException("the regex " + Messages.quote(shown) + " " + problem, e);
    }
    boolean trusted = trust == Trust.CONFIGURED;
    int frames = syntax.framesPerCharacter();
    this.longestForJava =
        !trusted || syntax.idleWays() > MOST_IDLE_WAYS
            ? -1
            : frames == 0 ? Integer.MAX_VALUE : MOST_FRAMES / frames;
    // A try that skips to a likely beginning would move the place that \G stands for.
    boolean analysed = flags == 0 && trusted && !searched.contains("\\G");
    Part known = analysed ? RegexAnalysis.of(syntax) : Part.UNKNOWN;
    this.required = known.required();
    this.beginnings = Beginnings.of(known);
  }

  /** Compiles a regex, or throws IllegalArgumentException with a message for its author. */
  public static Regex compile(String source, boolean ignoreCase, int timeoutMillis) {
    return compile(source, ignoreCase, timeoutMillis, Trust.CONFIGURED);
  }

  public static Regex compile(String source, boolean ignoreCase, int timeoutMillis, Trust trust) {
    if (source.length() > MAX_LENGTH && trust != Trust.FORESEEN) {
      throw new IllegalArgumentException("the regex is longer than the limit of 1,000 characters");
    }
    int flags = ignoreCase ? Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE : 0;
    return new Regex(source, source, flags, timeoutMillis * STEPS_PER_MILLI, trust);
  }

  public String source() {
    return pattern.pattern();
  }

  /** What else tells this from another regex; empty for the defaults. */
  public String settings() {
    return ((flags & Pattern.CASE_INSENSITIVE) == 0 ? "" : " in any letter case")
        + (budget == DEFAULT_TIMEOUT_MILLIS * STEPS_PER_MILLI
            ? ""
            : " within " + budget + " steps");
  }

  /** Returns a regex that searches for another spelling, and keeps this one's name and budget. */
  public Regex rewritten(String searched) {
    return new Regex(searched, shown, flags, budget, trust);
  }

  /** Returns the same regex, whose messages quote this text: its source may hold a secret. */
  public Regex shownAs(String written) {
    return written.equals(shown)
        ? this
        : new Regex(pattern.pattern(), written, flags, budget, trust);
  }

  /** Returns the same regex, in which {@code .} also matches a line break. */
  public Regex acrossLines() {
    Regex regex = acrossLines;
    if (regex == null) {
      regex = new Regex(pattern.pattern(), shown, flags | Pattern.DOTALL, budget, trust);
      acrossLines = regex;
    }
    return regex;
  }

  /** Whether the text has a character that {@code .} does not match. */
  public static boolean hasLineBreak(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (isLineBreak(text.charAt(i))) {
        return true;
      }
    }
    return false;
  }

  /** Returns the text with a space for each such character. */
  public static String onOneLine(String text) {
    StringBuilder line = new StringBuilder(text.length());
    text.chars().forEach(c -> line.append(isLineBreak(c) ? ' ' : (char) c));
    return line.toString();
  }

  private static boolean isLineBreak(int c) {
    return c == '\n' || c == '\r' || c == '\u0085' || c == '\u2028' || c == '\u2029';
  }

  /** Sets of folded literals, of each of which a match contains at least one. */
  List<Set<String>> required() {
    return required;
  }

  /** Whether the whole text matches. Throws {@link Work.Spent}. */
  public boolean matches(String text, Work work) {
    return newSearch(work).run(text, true);
  }

  /** Starts searches that share one budget, so that many texts cost no more than one. */
  public Search newSearch(Work work) {
    if (budget > DEFAULT_TIMEOUT_MILLIS * STEPS_PER_MILLI) {
      work.allowAtLeast(budget);
    }
    return new Search(work);
  }

  private Program program() {
    Program compiled = program;
    if (compiled == null) {
      compiled = new Program(SyntaxParser.parse(pattern.pattern(), flags), trust != Trust.FORESEEN);
      program = compiled;
    }
    return compiled;
  }

  /** Searches texts one after another, within the regex's budget and the decision's. */
  public final class Search {
    private final Work work;
    private final MeteredText meter = new MeteredText(shown);
    private long stepsLeft = budget;
    private @Nullable Matcher matcher;
    private boolean hitEnd;

    private Search(Work work) {
      this.work = work;
    }

    /** Whether the regex is found in the text. Throws {@link Work.Spent}. */
    public boolean find(String text) {
      return run(text, false);
    }

    /** Whether the last search looked at the end of its text, so that more text could change it. */
    public boolean hitEnd() {
      return hitEnd;
    }

    private boolean run(String text, boolean whole) {
      long steps = Math.min(stepsLeft, work.left());
      meter.reset(text, steps);
      try {
        if (text.length() <= longestForJava) {
          try {
            return runInJava(text, whole);
          } catch (StackOverflowError e) {
            // The caller's stack was nearly full, which must not change the answer.
            meter.reset(text, steps);
          }
        }
        return runProgram(text, whole);
      } finally {
        long spent = steps - meter.stepsLeft();
        stepsLeft -= spent;
        work.spend(spent);
      }
    }

    @SuppressWarnings("JdkObsolete") // Only hitEnd tells whether more text could have matched.
    private boolean runInJava(String text, boolean whole) {
      Matcher java = matcher == null ? meter.matcher(pattern) : matcher.reset();
      matcher = java;
      boolean found;
      if (whole || beginnings == null) {
        found = whole ? java.matches() : java.find();
      } else {
        int at = nextStart(text, 0);
        while (at >= 0 && !java.region(at, text.length()).lookingAt()) {
          at = nextStart(text, at + 1);
        }
        found = at >= 0;
      }
      hitEnd = java.hitEnd();
      return found;
    }

    private boolean runProgram(String text, boolean whole) {
      Program steps = program();
      Machine machine = steps.start(meter, whole);
      int at = whole ? 0 : nextStart(text, 0);
      while (at >= 0 && !steps.matchesFrom(machine, at)) {
        at = whole || at == text.length() ? -1 : nextStart(text, text.offsetByCodePoints(at, 1));
      }
      hitEnd = machine.hitEnd;
      return at >= 0;
    }

    private int nextStart(String text, int from) {
      return beginnings != null ? beginnings.next(text, from) : from <= text.length() ? from : -1;
    }
  }

  /** The regex could not tell within its own budget. */
  public static final class BudgetSpent extends Work.Spent {
    private static final long serialVersionUID = 1L;

    BudgetSpent(String source) {
      // Short enough that a cause, which is cut too, keeps its end.
      super(
          "the regex "
              + Messages.quote(source.length() > 60 ? source.substring(0, 60) + "..." : source)
              + " ran past its budget");
    }
  }
}
