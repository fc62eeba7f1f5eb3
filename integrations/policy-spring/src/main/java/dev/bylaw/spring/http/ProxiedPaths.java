package dev.bylaw.spring.http;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What can become of a path between a gateway and the service behind it.
 *
 * <p>Routes match the decoded path, as policies do. Filters that rewrite it match text, some of
 * them decode it once more, and the service reads the outcome by rules of its own.
 */
public final class ProxiedPaths {

  /**
   * Matrix parameters, backslashes, double escapes, and escapes of a letter, a digit or {@code
   * -._}. With any of them a request can match its route and still miss that route's rewriting.
   */
  private static final Pattern UNUSUAL =
      Pattern.compile(
          "(?i)[;\\\\]|%(3B|5C|25\\p{XDigit}{2}|2[DE]|3\\d|[46][1-9A-F]|[57][0-9A]|5F)");

  private static final Pattern ENCODED_SLASH = Pattern.compile("%2[Ff]");
  private static final Pattern DETOUR = Pattern.compile("(?i)//|/(\\.|%2E){1,2}(/|;|$)");

  /** No route's prefix is longer, and the bound keeps the work linear. */
  private static final int MOST_PREFIX_SEGMENTS = 8;

  private ProxiedPaths() {}

  /** Returns the paths that must be allowed beside the one that was sent. Usually there is none. */
  static List<String> otherReadings(SentPath sent) {
    String path = sent.proxied();
    if (path == null) {
      return List.of();
    }
    List<String> readings = path.equals(sent.value()) ? List.of() : List.of(path);
    if (path.indexOf('%') < 0 && path.indexOf(';') < 0 && path.indexOf('\\') < 0) {
      return readings;
    }
    // The engine denies a path with "//".
    String other =
        UNUSUAL.matcher(path).find() ? "/" + path : ENCODED_SLASH.matcher(path).replaceAll("/");
    return Stream.concat(readings.stream(), Stream.of(other)).toList();
  }

  /**
   * Tells why a rewritten path may name something other than what was decided; null if it cannot.
   */
  public static @Nullable String faultOfRewriting(String received, String rewritten) {
    if (rewritten.equals(received)) {
      return null;
    }
    if (DETOUR.matcher(rewritten).find()) {
      return "The route's filters made a path with '//', '.' or '..'";
    }
    int end = received.indexOf('/', 1);
    for (int i = 0; i < MOST_PREFIX_SEGMENTS && end > 0; i++) {
      String prefix = received.substring(0, end);
      String rest = received.substring(end);
      if (!rewritten.endsWith(rest) && rest.contains(prefix) && lacks(rewritten, rest, prefix)) {
        return "The route's filters took its prefix out of the path more than once";
      }
      end = received.indexOf('/', end + 1);
    }
    return null;
  }

  /**
   * {@code RewritePath} replaces every match, which makes {@code /admin} of {@code /api/ad/apimin}.
   */
  private static boolean lacks(String rewritten, String rest, String prefix) {
    return rewritten.endsWith(rest.replace(prefix, ""))
        || rewritten.endsWith(rest.replace(prefix + "/", "/"));
  }
}
