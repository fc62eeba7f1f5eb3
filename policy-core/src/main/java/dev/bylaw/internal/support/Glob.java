package dev.bylaw.internal.support;

/**
 * Matches names in which {@code *} stands for any text. Callers choose the names, and Spring's
 * {@code PatternMatchUtils} backtracks into every star; this only ever returns to the last.
 */
public final class Glob {
  private Glob() {}

  public static boolean matches(String glob, String name) {
    return matches(glob, name, '*');
  }

  /** Whether some name matches both. Between their first and last stars, two globs always meet. */
  public static boolean overlap(String one, String other) {
    if (one.indexOf('*') < 0 || other.indexOf('*') < 0) {
      return one.indexOf('*') < 0 ? matches(other, one) : matches(one, other);
    }
    int start = Math.min(one.indexOf('*'), other.indexOf('*'));
    int end =
        Math.min(one.length() - one.lastIndexOf('*'), other.length() - other.lastIndexOf('*')) - 1;
    return one.regionMatches(0, other, 0, start)
        && one.regionMatches(one.length() - end, other, other.length() - end, end);
  }

  /** Matches with another character for the star, where a real star must stand for itself. */
  public static boolean matches(String glob, String name, char star) {
    int g = 0;
    int n = 0;
    int afterStar = -1;
    int starEnd = 0;
    while (n < name.length()) {
      if (g < glob.length() && glob.charAt(g) == star) {
        afterStar = ++g;
        starEnd = n;
        if (g == glob.length()) {
          return true;
        }
      } else if (g < glob.length() && glob.charAt(g) == name.charAt(n)) {
        g++;
        n++;
      } else if (afterStar >= 0) {
        g = afterStar;
        n = ++starEnd;
      } else {
        return false;
      }
    }
    while (g < glob.length() && glob.charAt(g) == star) {
      g++;
    }
    return g == glob.length();
  }
}
