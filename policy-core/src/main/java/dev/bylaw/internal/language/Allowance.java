package dev.bylaw.internal.language;

import dev.bylaw.internal.regex.Regex;
import java.util.stream.Stream;

/**
 * The memory and limiters that one tenant's policies may take. Each part is weighed before it is
 * built, by what it can grow to once it is in use, so that a policy past the budget is never built.
 * The weights are bytes, and err on the heavy side.
 */
public final class Allowance {
  /** The most keys that a tenant's grouped limiter keeps, in 16 bytes each. */
  public static final int LIMITER_KEYS = 1 << 14;

  private final long mostBytes;
  private final int mostLimiters;
  private long bytes;
  private int limiters;

  public Allowance(long mostBytes, int mostLimiters) {
    this.mostBytes = mostBytes;
    this.mostLimiters = mostLimiters;
  }

  /** That of the application's own policies, whose size only their files' limits. */
  static Allowance unlimited() {
    return new Allowance(Long.MAX_VALUE, Integer.MAX_VALUE);
  }

  public boolean isTenants() {
    return mostBytes != Long.MAX_VALUE;
  }

  Regex.Trust trust() {
    return isTenants() ? Regex.Trust.STORED : Regex.Trust.CONFIGURED;
  }

  /** The bytes taken so far. */
  public long bytes() {
    return bytes;
  }

  /** A policy's descriptions, which may hold all its text. */
  public void policy(int characters) {
    take(2_000 + 2L * characters);
  }

  public void statement(int actions) {
    take(400 + 200L * actions);
  }

  /** One action's place in an index, and in the second that a server without letter case needs. */
  public void indexed(String pattern, int indexes) {
    take(indexes * (200 + 200 * count(pattern, "/")));
  }

  public void pattern(String text) {
    if (!isTenants()) {
      return;
    }
    take(400 + 8L * text.length() + 200 * count(text, "/."));
    if (count(text, "?*{") > 0) {
      // Such segments become regexes, here and in Spring.
      Stream.of(text.split("/", -1))
          .filter(it -> count(it, "?*{") > 0 && !it.matches("\\*\\*?|\\{\\*?\\w+}"))
          .forEach(this::regex);
    }
  }

  /** Each sign or blank may stand for a node of the tree, and its code. */
  void condition(String text) {
    take(200 + 4L * text.length() + 140 * count(text, "+-*/%,.:?!=<>&|({[' "));
  }

  /** Nodes that a condition repeats, which its text does not show. */
  void nodes(int count) {
    take(200L * count);
  }

  void regex(String source) {
    take(6_000 + 300L * source.length() + 3_000 * count(source, "[\\"));
  }

  void limiter(boolean grouped) {
    if (++limiters > mostLimiters) {
      throw new Exceeded(
          "the tenant's policies pass the limit of %s rate limiters; share one among statements in a policy's own condition"
              .formatted(mostLimiters));
    }
    take(2_500 + (grouped ? 16L * LIMITER_KEYS : 0));
  }

  private void take(long more) {
    bytes += more;
    if (bytes > mostBytes) {
      throw new Exceeded(
          "the tenant's policies pass their budget of %s KB of memory; shorten or delete some"
              .formatted(mostBytes >> 10));
    }
  }

  private static long count(String text, String characters) {
    return text.chars().filter(c -> characters.indexOf(c) >= 0).count();
  }

  /** Ends the whole load at once, where other errors let it go on to find more. */
  public static final class Exceeded extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private Exceeded(String message) {
      super(message, null, false, false);
    }
  }
}
