package dev.bylaw.spring.http;

import dev.bylaw.analysis.Route;
import dev.bylaw.spring.enforce.VersionAliases;
import dev.bylaw.spring.http.VersionedPath.Version;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ConcurrentLruCache;
import org.springframework.util.StringUtils;

/** How some patterns spell the API version in a path. */
final class VersionSpellings {
  private static final int VERSIONS_KEPT = 64;

  private final List<Route> patterns;
  private final ConcurrentLruCache<Version, Spellings> spellings =
      new ConcurrentLruCache<>(VERSIONS_KEPT, this::find);

  private record Spellings(Map<String, List<Route>> written, List<String> usual) {}

  VersionSpellings(List<String> patterns) {
    Stream<String> bare = patterns.stream().map(it -> StringUtils.trimTrailingCharacter(it, '/'));
    this.patterns = bare.distinct().map(text -> Route.of(text).ignoringCase(true)).toList();
  }

  /** Returns the path in each spelling under which a pattern that names its version matches it. */
  List<String> written(VersionedPath path) {
    List<String> paths = new ArrayList<>(1);
    for (var spelt : spellings.get(path.version()).written().entrySet()) {
      Route respelt = Route.literal(path.decodedWith(spelt.getKey()));
      if (spelt.getValue().stream().anyMatch(respelt::overlaps)) {
        paths.add(path.with(spelt.getKey()));
      }
    }
    return paths;
  }

  /** The same, or else the path in its plainest spelling, so that conditions meet only one. */
  List<String> writtenOrPlain(VersionedPath path) {
    List<String> written = written(path);
    return written.isEmpty()
        ? spellings.get(path.version()).usual().stream().limit(1).map(path::with).toList()
        : written;
  }

  /** Returns the path in its usual spellings, for the policies whose text is not known here. */
  VersionAliases aliases(VersionedPath path) {
    int place = path.versionOffset();
    String rest = path.with("");
    return new VersionAliases(
        rest.substring(0, place), spellings.get(path.version()).usual(), rest.substring(place));
  }

  private Spellings find(Version version) {
    List<String> usual = version.usualSpellings();
    Map<String, List<Route>> written = new LinkedHashMap<>();
    for (Route pattern : patterns) {
      String spelling = singledOut(pattern.segment(version.index()), usual);
      if (spelling != null && version.isSpelt(spelling)) {
        written.computeIfAbsent(spelling, _ -> new ArrayList<>()).add(pattern);
      }
    }
    return new Spellings(written, usual);
  }

  /** The segment's literal, or else the first candidate that fits; null if any text will do. */
  private static @Nullable String singledOut(Route segment, List<String> candidates) {
    if (segment.path().equals("/*")) {
      return null;
    }
    Stream<String> fitting =
        candidates.stream().filter(text -> segment.overlaps(Route.literal(List.of(text))));
    return Stream.concat(segment.literalStart().stream(), fitting).findFirst().orElse(null);
  }
}
