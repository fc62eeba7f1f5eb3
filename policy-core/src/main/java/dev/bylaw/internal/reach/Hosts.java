package dev.bylaw.internal.reach;

import dev.bylaw.internal.condition.Locators;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads hosts, from the items of {@code hosts} and from the arguments of programs. */
public final class Hosts {
  private static final String HOST = "[\\w.-]{1,255}+|\\[[\\p{XDigit}:.]{1,45}+]";
  private static final Pattern LISTED = Pattern.compile("(?:\\*\\.)?+(?:" + HOST + ")");

  /** Only what every client reads alike: no braces, escapes, blanks or second {@code @}. */
  private static final Pattern LOCATOR =
      Pattern.compile(
          "(?:[a-zA-Z][a-zA-Z\\d+.-]*+://)?+(?:[\\w.~%:+-]*+@)?+("
              + HOST
              + ")(?::\\d*+)?+(?:/|\\z|[?#](?=[^@]*+\\z))");

  /** The {@code user@host:path} of scp, rsync and git. */
  private static final Pattern REMOTE = Pattern.compile("(?:[\\w.-]++@)?+(" + HOST + "):(?!:)");

  private Hosts() {}

  /**
   * Checks an item of {@code hosts}, and returns it in lower case.
   *
   * @throws IllegalArgumentException with a message for the policy's author
   */
  public static String parse(String text) {
    String host = LISTED.matcher(text).matches() ? usual(text) : null;
    if (host == null) {
      throw new IllegalArgumentException(
          "a host is a name such as docs.example.org or *.example.org, or an address in its usual form, without a scheme, port or path");
    }
    return host;
  }

  /** The host of a URL, whose scheme may be left out; null if clients may disagree on it. */
  static @Nullable String ofUrl(String url) {
    Matcher matcher = LOCATOR.matcher(url);
    return matcher.lookingAt() ? usual(matcher.group(1)) : null;
  }

  static @Nullable String ofRemote(String remote) {
    Matcher matcher = REMOTE.matcher(remote);
    return matcher.lookingAt() ? usual(matcher.group(1)) : null;
  }

  private static @Nullable String usual(String written) {
    String host = written.toLowerCase(Locale.ROOT);
    host = host.endsWith(".") ? host.substring(0, host.length() - 1) : host;
    return !host.isEmpty() && Locators.isUsual(host) ? host : null;
  }

  static boolean covers(String listed, String host) {
    return listed.startsWith("*") ? host.endsWith(listed.substring(1)) : listed.equals(host);
  }
}
