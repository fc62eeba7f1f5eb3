package dev.bylaw.internal.path;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.web.util.UriUtils;

/**
 * The one spelling of a request's path that patterns are matched against: decoded, and without
 * {@code ;} parameters. It is a plain string, and for most requests the very string that came in.
 */
public final class CanonicalPath {
  /**
   * Stands for a slash that was sent as {@code %2F}, and so is data within its segment. No decoded
   * text holds this non-character, because paths with it are refused.
   */
  private static final char ENCODED_SLASH = '\uFFFF';

  private CanonicalPath() {}

  /** Returns the canonical path, or null if servers could disagree on what the path names. */
  public static @Nullable String of(String raw) {
    if (raw.isEmpty() || raw.charAt(0) != '/') {
      return null;
    }
    // Each of these searches is vectorised; together they take a third of the time of one loop.
    boolean plain =
        raw.indexOf('%') < 0
            && raw.indexOf(';') < 0
            && raw.indexOf(ENCODED_SLASH) < 0
            && !raw.contains("//")
            && (raw.indexOf('.') < 0 || !raw.contains("/."));
    return plain ? raw : rewrite(raw);
  }

  private static @Nullable String rewrite(String raw) {
    StringJoiner path = new StringJoiner("/");
    for (String segment : raw.split("/", -1)) {
      int parameters = segment.indexOf(';');
      String value = decode(parameters < 0 ? segment : segment.substring(0, parameters));
      if (value == null || value.indexOf(ENCODED_SLASH) >= 0) {
        return null;
      }
      if (parameters >= 0 && decode(segment.substring(parameters)) == null) {
        return null;
      }
      path.add(value.replace('/', ENCODED_SLASH));
    }
    String canonical = path.toString();
    // Checked with encoded slashes as slashes too, since a handler may pass them on as such.
    return isAmbiguous(decoded(canonical)) ? null : canonical;
  }

  /** Whether a path has {@code //}, or a {@code .} or {@code ..} segment. */
  static boolean isAmbiguous(String path) {
    String closed = path + "/";
    return path.contains("//") || closed.contains("/./") || closed.contains("/../");
  }

  /** Spring's own decoder turns bytes that are no UTF-8 into U+FFFD, where we must refuse them. */
  private static @Nullable String decode(String text) {
    StringBuilder out = new StringBuilder(text.length());
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      for (int i = 0; i < text.length(); ) {
        if (text.charAt(i) != '%') {
          out.append(text.charAt(i++));
          continue;
        }
        bytes.reset();
        for (; i < text.length() && text.charAt(i) == '%'; i += 3) {
          bytes.write(HexFormat.fromHexDigits(text, i + 1, i + 3));
        }
        out.append(
            StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes.toByteArray())));
      }
      return out.toString();
    } catch (CharacterCodingException | IllegalArgumentException | IndexOutOfBoundsException e) {
      return null;
    }
  }

  /** A canonical path, or part of one, as handlers and conditions see it. */
  public static String decoded(String canonical) {
    return canonical.replace(ENCODED_SLASH, '/');
  }

  /** A value as it would stand in one segment of a canonical path. */
  static String asSegment(String value) {
    return value.replace('/', ENCODED_SLASH);
  }

  /** A canonical path, encoded just enough that Spring's parser finds the same segments. */
  static String encoded(String canonical) {
    return canonical.replace("%", "%25").replace(";", "%3B").replace("" + ENCODED_SLASH, "%2F");
  }

  /** A canonical path as a client would send it. */
  public static String sent(String canonical) {
    return Arrays.stream(canonical.split("/", -1))
        .map(segment -> UriUtils.encode(decoded(segment), StandardCharsets.UTF_8))
        .collect(Collectors.joining("/"));
  }

  /** Gives the same text for all that {@link String#equalsIgnoreCase} calls equal. */
  public static String foldCase(String text) {
    StringBuilder out = new StringBuilder(text.length());
    text.codePoints()
        .forEach(c -> out.appendCodePoint(Character.toLowerCase(Character.toUpperCase(c))));
    return out.toString();
  }
}
