package dev.bylaw.spring.servlet;

import dev.bylaw.spring.enforce.PolicySetupException;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Collections;
import java.util.List;
import org.springframework.http.server.PathContainer;
import org.springframework.web.util.pattern.PathPattern;
import org.springframework.web.util.pattern.PathPatternParser;

/** The paths of {@code policy.http.include}. No spelling of an included path falls outside them. */
final class IncludedPaths {
  private final boolean all;
  private final List<PathPattern> exact;
  private final List<PathPattern> anyCase;
  private final VersionSpellings versions;
  private final Routing routing;

  /** Parses the patterns; with none, nothing is included. */
  IncludedPaths(List<String> patterns, Routing routing) {
    this.all = patterns.contains("/**");
    this.exact = parse(patterns, true);
    this.anyCase = parse(patterns, false);
    this.versions = new VersionSpellings(patterns);
    this.routing = routing;
  }

  boolean containsAll() {
    return all;
  }

  boolean contains(HttpServletRequest request) {
    if (all || exact.isEmpty()) {
      return all;
    }
    if (contains(ServletRequestView.path(request))) {
      return true;
    }
    VersionedPath versioned = routing.versionedPath(request);
    return versioned != null && versions.written(versioned).stream().anyMatch(this::contains);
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
    return (routing.ignoresCase() ? anyCase : exact)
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
