package dev.bylaw.spring.servlet;

import jakarta.servlet.http.HttpServletRequest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.server.PathContainer;
import org.springframework.http.server.RequestPath;
import org.springframework.util.StringUtils;
import org.springframework.web.accept.ApiVersionStrategy;
import org.springframework.web.util.ServletRequestPathUtils;

/**
 * A path in which one segment is an API version. Spring routes by what that segment parses to, so
 * {@code v1}, {@code 1.0} and {@code x01} reach the same handler.
 *
 * @param segments as sent, and so still encoded
 */
public record VersionedPath(List<String> segments, Version version) {

  /** A version, and the segment that it stands in. */
  record Version(int index, Comparable<?> value, ApiVersionStrategy strategy) {

    boolean isSpelt(String text) {
      try {
        return value.equals(strategy.parseVersion(text));
      } catch (RuntimeException noVersion) {
        return false;
      }
    }

    /** The usual spellings, plainest first: {@code v1}, {@code 1}, {@code v1.0} and so on. */
    List<String> usualSpellings() {
      List<String> numbers = new ArrayList<>(List.of(value.toString()));
      while (numbers.get(0).endsWith(".0")) {
        numbers.add(0, numbers.get(0).substring(0, numbers.get(0).length() - 2));
      }
      return numbers.stream()
          .flatMap(number -> Stream.of("v" + number, number))
          .filter(this::isSpelt)
          .toList();
    }
  }

  /** Returns null if the path has no version, or one that Spring will answer with an error. */
  static @Nullable VersionedPath of(HttpServletRequest request, ApiVersionStrategy strategy) {
    try {
      HttpServletRequest probe = new Probe(request);
      RequestPath path = ServletRequestPathUtils.parseAndCache(probe);
      List<String> segments = List.of(ServletRequestView.path(request).substring(1).split("/", -1));
      int index = indexOfVersion(new PathOnly(probe), path, segments, strategy);
      // Not always what the segment says: a header that is asked first overrides it.
      String routedBy = index < 0 ? null : strategy.resolveVersion(probe);
      if (routedBy == null) {
        return null;
      }
      Comparable<?> version = strategy.parseVersion(routedBy);
      strategy.validateVersion(version, probe);
      return new VersionedPath(segments, new Version(index, version, strategy));
    } catch (RuntimeException notRouted) {
      return null;
    }
  }

  /** A strategy does not tell where it looks, so this finds the segment that changes its answer. */
  private static int indexOfVersion(
      PathOnly probe, RequestPath path, List<String> segments, ApiVersionStrategy strategy) {
    String text = strategy.resolveVersion(probe);
    if (text == null) {
      return -1;
    }
    String routed = path.pathWithinApplication().value();
    String base = path.value().substring(0, path.value().length() - routed.length());
    int first = segments.size() - StringUtils.countOccurrencesOf(routed, "/");
    List<String> own = segments.subList(first, segments.size());
    for (int i = 0; i < own.size(); i++) {
      if (own.get(i).contains(text)) {
        String changed = base + join(own, i, own.get(i) + "0");
        ServletRequestPathUtils.setParsedRequestPath(RequestPath.parse(changed, base), probe);
        if (!text.equals(strategy.resolveVersion(probe))) {
          return first + i;
        }
      }
    }
    return -1;
  }

  /** Returns the path with its version spelt in this way. */
  String with(String spelling) {
    return join(segments, version.index(), spelling);
  }

  /** Where the version starts in the path. */
  int versionOffset() {
    return 1 + segments.stream().limit(version.index()).mapToInt(each -> each.length() + 1).sum();
  }

  /** Returns the decoded segments, as patterns see them, with the version spelt in this way. */
  List<String> decodedWith(String spelling) {
    return decoded(PathContainer.parsePath(with(spelling)));
  }

  static List<String> decoded(PathContainer path) {
    return path.elements().stream()
        .filter(PathContainer.PathSegment.class::isInstance)
        .map(element -> ((PathContainer.PathSegment) element).valueToMatch())
        .toList();
  }

  private static String join(List<String> segments, int index, String replacement) {
    List<String> changed = new ArrayList<>(segments);
    changed.set(index, replacement);
    return "/" + String.join("/", changed);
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
