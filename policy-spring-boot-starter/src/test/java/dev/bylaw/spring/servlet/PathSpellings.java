package dev.bylaw.spring.servlet;

import java.util.List;
import java.util.Locale;
import java.util.Random;

/** Respells paths in the ways that servers, routers and filters are known to read differently. */
final class PathSpellings {
  private static final List<String> SLASHES =
      List.of("//", "///", "\\", "/\\", "%2f", "%2F", "%5c", "%252f", "%c0%af", "%e0%80%af");
  private static final List<String> DETOURS =
      List.of(
          "/.",
          "/%2e",
          "/.;a",
          "/;a",
          "/open/..",
          "/open/..;",
          "/open;a/..",
          "/open/%2e%2E",
          "/open/.%2e",
          "/open/%252e%252e",
          "/open/%c0%ae%c0%ae",
          "/open%2f..",
          "/open\\..",
          "/..");
  private static final List<String> PARAMETERS =
      List.of(";", ";a=b", ";jsessionid=1", ";a=%2f", ";a=..", ";;", "%3ba=b", ";%");
  private static final List<String> ENDINGS =
      List.of("/", "/", "//", "/.", "/;a", ".", ".json", "%20", "%00", "%0a", "?", "?/open", "#a");
  private static final List<String> ORIGINS =
      List.of("http://localhost", "HTTP://localhost", "http://open@localhost");

  private final Random random;

  PathSpellings(long seed) {
    this.random = new Random(seed);
  }

  /** Returns the method and target of a request for the path, with one to three changes. */
  String request(String path) {
    String target = path;
    for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
      target = change(target);
    }
    return (random.nextInt(4) == 0 ? "HEAD " : "GET ")
        + (random.nextInt(6) == 0 ? oneOf(ORIGINS) : "")
        + target;
  }

  private String change(String path) {
    int at = random.nextInt(path.length());
    int letter = path.charAt(at);
    int slash = Math.max(0, path.lastIndexOf('/', at));
    int nextSlash = (path + "/").indexOf('/', at + 1);
    return switch (random.nextInt(12)) {
      case 0, 1 -> replace(path, at, "%%%02x".formatted(letter));
      case 2 -> replace(path, at, "%%%02X".formatted(letter));
      case 3 -> replace(path, at, "%%25%02x".formatted(letter));
      case 4 -> replace(path, at, overlongUtf8(letter));
      case 5 -> replace(path, at, Character.toString(letter).toUpperCase(Locale.ROOT));
      case 6 -> replace(path, slash, oneOf(SLASHES));
      case 7, 8 -> insert(path, slash, oneOf(DETOURS));
      case 9, 10 -> insert(path, nextSlash, oneOf(PARAMETERS));
      default -> path + oneOf(ENDINGS);
    };
  }

  private static String overlongUtf8(int letter) {
    return "%%%02x%%%02x".formatted(0xc0 | (letter >> 6), 0x80 | (letter & 0x3f));
  }

  private static String replace(String path, int at, String text) {
    return path.substring(0, at) + text + path.substring(at + 1);
  }

  private static String insert(String path, int at, String text) {
    return path.substring(0, at) + text + path.substring(at);
  }

  private String oneOf(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
