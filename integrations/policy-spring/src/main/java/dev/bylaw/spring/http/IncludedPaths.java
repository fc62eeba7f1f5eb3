package dev.bylaw.spring.http;

import dev.bylaw.spring.enforce.PolicySetupException;
import java.util.Collections;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.springframework.http.server.PathContainer;
import org.springframework.web.util.pattern.PathPattern;
import org.springframework.web.util.pattern.PathPatternParser;

/** The paths of {@code policy.http.include}. No spelling of an included path falls outside them. */
public final class IncludedPaths {
  private final boolean all;
  private final List<PathPattern> exact;
  private final List<PathPattern> anyCase;
  private final VersionSpellings versions;
  private final BooleanSupplier ignoresCase;

  /** Parses the patterns; with none, nothing is included. */
  public IncludedPaths(List<String> patterns, BooleanSupplier ignoresCase) {
    this.all = patterns.contains("/**");
    this.exact = parse(patterns, true);
    this.anyCase = parse(patterns, false);
    this.versions = new VersionSpellings(patterns);
    this.ignoresCase = ignoresCase;
  }

  /** Whether every request is decided. */
  public boolean containsAll() {
    return all;
  }

  /** Whether a request is decided. Its path is asked for only if that matters. */
  public boolean contains(Supplier<SentPath> sent) {
    if (all || exact.isEmpty()) {
      return all;
    }
    SentPath path = sent.get();
    VersionedPath versioned = path.versioned();
    return contains(path.value())
        || ProxiedPaths.otherReadings(path).stream().anyMatch(this::contains)
        || (versioned != null && versions.written(versioned).stream().anyMatch(this::contains));
  }

  private boolean contains(String encoded) {
    PathContainer path;
    try {
      path = PathContainer.parsePath(encoded);
    } catch (IllegalArgumentException badEscape) {
      return true;
    }
    int size = path.elements().size();
    boolean trailingSlash = size > 1 && path.value().endsWith("/");
    return isAmbiguous(path)
        || matches(path)
        || (trailingSlash && matches(path.subPath(0, size - 1)));
  }

  private boolean matches(PathContainer path) {
    return (ignoresCase.getAsBoolean() ? anyCase : exact)
        .stream().anyMatch(pattern -> pattern.matches(path));
  }

  /** A container may resolve such a path to an included one, so the engine must get to deny it. */
  private static boolean isAmbiguous(PathContainer path) {
    return path.value().contains("//")
        || !Collections.disjoint(VersionedPath.decoded(path), List.of("", ".", ".."));
  }

  private static List<PathPattern> parse(List<String> patterns, boolean caseSensitive) {
    PathPatternParser parser = new PathPatternParser();
    parser.setCaseSensitive(caseSensitive);
    for (String pattern : patterns) {
      if (!pattern.startsWith("/")) {
        throw new PolicySetupException(
            "'" + pattern + "' in policy.http.include would match no request.",
            "Write a path pattern that starts with '/', such as /api/**.");
      }
    }
    return patterns.stream().map(parser::parse).toList();
  }
}
