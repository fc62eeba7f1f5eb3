package dev.bylaw.internal.statement;

import dev.bylaw.Action;
import dev.bylaw.Call;
import dev.bylaw.Request;
import dev.bylaw.internal.syntax.Messages;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Sets of HTTP methods, as bits. */
final class HttpMethods {
  static final int ANY = -1;

  private static final int STANDARD = 9;
  private static final List<String> NAMES =
      List.of(
          "GET",
          "HEAD",
          "POST",
          "PUT",
          "PATCH",
          "DELETE",
          "OPTIONS",
          "TRACE",
          "CONNECT",
          "QUERY",
          "PROPFIND",
          "PROPPATCH",
          "MKCOL",
          "COPY",
          "MOVE",
          "LOCK",
          "UNLOCK",
          "REPORT",
          "SEARCH");
  private static final int UNKNOWN = 1 << NAMES.size();
  private static final Map<String, Integer> BITS = new HashMap<>();

  static {
    NAMES.forEach(name -> BITS.put(name, 1 << NAMES.indexOf(name)));
  }

  private HttpMethods() {}

  static int of(Call call) {
    return call instanceof Action ? ANY : bitOf(((Request) call).method());
  }

  /** The bit of a request's method. A method that no policy can name is covered only by ANY. */
  static int bitOf(String method) {
    Integer bit = BITS.get(method);
    return bit != null ? bit : BITS.getOrDefault(method.toUpperCase(Locale.ROOT), UNKNOWN);
  }

  /** Reads {@code PUT,DELETE}; throws IllegalArgumentException for an unknown method. */
  static int parse(String methods) {
    int bits = 0;
    for (String method : methods.split(",", -1)) {
      int bit = method.strip().equals("*") ? ANY : bitOf(method.strip());
      if (bit == UNKNOWN) {
        throw new IllegalArgumentException(Messages.unknown("HTTP method", method.strip(), NAMES));
      }
      // Servers run the GET handler for HEAD.
      bits |= bit == bitOf("GET") ? bit | bitOf("HEAD") : bit;
    }
    return bits;
  }

  /** Whether a word is one of HTTP's own methods. WebDAV's, such as {@code copy}, may be names. */
  static boolean isStandard(String word) {
    return bitOf(word) < 1 << STANDARD;
  }

  static Set<String> namesOf(int bits) {
    Stream<String> names = NAMES.stream().filter(name -> (bitOf(name) & bits) != 0);
    return bits == ANY ? Set.of() : names.collect(Collectors.toUnmodifiableSet());
  }
}
