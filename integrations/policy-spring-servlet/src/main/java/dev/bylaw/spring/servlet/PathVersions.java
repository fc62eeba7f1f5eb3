package dev.bylaw.spring.servlet;

import dev.bylaw.spring.http.VersionedPath;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Collections;
import java.util.Enumeration;
import org.jspecify.annotations.Nullable;
import org.springframework.http.server.RequestPath;
import org.springframework.web.accept.ApiVersionStrategy;
import org.springframework.web.util.ServletRequestPathUtils;

/** Asks Spring MVC's strategy where a path holds its API version. */
record PathVersions(ApiVersionStrategy strategy) implements VersionedPath.Parser {

  @Override
  public Comparable<?> parse(String text) {
    return strategy.parseVersion(text);
  }

  /** Returns null if the path has no version, or one that Spring will answer with an error. */
  @Nullable VersionedPath of(HttpServletRequest request) {
    try {
      HttpServletRequest probe = new Probe(request);
      RequestPath path = ServletRequestPathUtils.parseAndCache(probe);
      String routed = path.pathWithinApplication().value();
      String base = path.value().substring(0, path.value().length() - routed.length());
      HttpServletRequest pathOnly = new PathOnly(probe);
      return VersionedPath.find(
          ServletRequestView.path(request),
          routed,
          other -> {
            ServletRequestPathUtils.setParsedRequestPath(
                RequestPath.parse(base + other, base), pathOnly);
            return strategy.resolveVersion(pathOnly);
          },
          () -> routedBy(probe),
          this);
    } catch (RuntimeException notRouted) {
      return null;
    }
  }

  private @Nullable Comparable<?> routedBy(HttpServletRequest request) {
    String text = strategy.resolveVersion(request);
    if (text == null) {
      return null;
    }
    Comparable<?> version = parse(text);
    strategy.validateVersion(version, request);
    return version;
  }

  /** Hides the other places that a version can come from. */
  private static final class PathOnly extends Probe {

    PathOnly(HttpServletRequest request) {
      super(request);
    }

    @Override
    public @Nullable String getHeader(String name) {
      return null;
    }

    @Override
    public Enumeration<String> getHeaders(String name) {
      return Collections.emptyEnumeration();
    }

    @Override
    public @Nullable String getQueryString() {
      return null;
    }

    @Override
    public @Nullable String getParameter(String name) {
      return null;
    }
  }
}
