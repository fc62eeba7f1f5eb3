package dev.bylaw.reference;

import static java.util.stream.Collectors.joining;

import dev.bylaw.Action;
import dev.bylaw.Request;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.springframework.http.server.PathContainer;
import org.springframework.web.util.pattern.PathPattern;
import org.springframework.web.util.pattern.PathPatternParser;

/** One entry of a statement's {@code action} or {@code except}. */
sealed interface Target {
  /** Returns the captured variables if it covers the call, matching as a deny or an allow does. */
  Optional<Map<String, String>> match(Facts facts, boolean asDeny);

  Object written();

  /** Whether the whole text matches a pattern in which only {@code *} is special. */
  static boolean globMatches(String glob, String text) {
    return Pattern.matches(Pattern.quote(glob).replace("*", "\\E.*\\Q"), text);
  }

  /** A name, a glob of names, or {@code *}, which covers requests too. */
  record Named(String glob) implements Target {
    @Override
    public Optional<Map<String, String>> match(Facts facts, boolean asDeny) {
      boolean covered =
          facts.call() instanceof Action action
              ? globMatches(glob, action.name())
              : glob.equals("*");
      return covered ? Optional.of(Map.of()) : Optional.empty();
    }

    @Override
    public Object written() {
      return glob;
    }
  }

  /** Requests with one of the methods, or with any if none is listed. */
  record Http(List<String> methods, String pattern, boolean caseSensitive) implements Target {
    @Override
    public Optional<Map<String, String>> match(Facts facts, boolean asDeny) {
      if (!(facts.call() instanceof Request request) || !covers(request.method())) {
        return Optional.empty();
      }
      String filled = pattern;
      for (int i = 0; filled.contains("#{"); i++) {
        int start = filled.indexOf("#{");
        int end = filled.indexOf('}', start);
        String value = facts.value(filled.substring(start + 2, end)) instanceof String it ? it : "";
        if (value.isEmpty() && !asDeny) {
          return Optional.empty();
        }
        String anyText = filled.charAt(start - 1) == '/' ? "?*" : "*";
        String syntax = value.isEmpty() ? anyText : literal("template" + i, value, asDeny);
        filled = filled.substring(0, start) + syntax + filled.substring(end + 1);
      }
      String path = request.path();
      Optional<Map<String, String>> match = match(filled, path);
      return match.isEmpty() && asDeny && path.matches(".+/")
          ? match(filled, path.substring(0, path.length() - 1))
          : match;
    }

    Optional<Map<String, String>> match(String filled, String path) {
      PathPatternParser parser = new PathPatternParser();
      parser.setCaseSensitive(caseSensitive);
      return Optional.ofNullable(
              parser.parse(filled).matchAndExtract(PathContainer.parsePath(path)))
          .map(PathPattern.PathMatchInfo::getUriVariables);
    }

    private boolean covers(String method) {
      return methods.isEmpty()
          || methods.contains(method)
          || (method.equals("HEAD") && methods.contains("GET"));
    }

    /**
     * PathPattern cannot quote, but a variable's regex can spell any text in escapes. In an allow,
     * a value keeps its letter case whatever the options say: {@code BOB} is not {@code bob}.
     */
    private static String literal(String variable, String text, boolean asDeny) {
      return text.chars()
          .mapToObj("\\u%04x"::formatted)
          .collect(joining("", "{" + variable + (asDeny ? ":(?u:" : ":(?-i:"), ")}"));
    }

    @Override
    public Object written() {
      if (caseSensitive) {
        return (String.join(",", methods) + " " + pattern).strip();
      }
      return Tree.of(
          "path",
          Tree.of("pattern", pattern)
              .and("method", methods)
              .and("options", Tree.of("caseSensitive", false)));
    }
  }
}
