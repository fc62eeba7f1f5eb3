package dev.bylaw.spring.http;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.server.PathContainer;
import org.springframework.util.StringUtils;

/**
 * A path in which one segment is an API version. Spring routes by what that segment parses to, so
 * {@code v1}, {@code 1.0} and {@code x01} reach the same handler.
 *
 * @param segments as sent, and so still encoded
 */
public record VersionedPath(List<String> segments, Version version) {

  /** Parses a version as the application does, or throws. Equal ones parse alike. */
  public interface Parser {
    Comparable<?> parse(String text);
  }

  /** A version, and the segment that it stands in. */
  record Version(int index, Comparable<?> value, Parser parser) {

    boolean isSpelt(String text) {
      try {
        return value.equals(parser.parse(text));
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

  /**
   * Finds the version in a path; null if it holds none. A strategy does not tell where it looks, so
   * this finds the segment that changes its answer.
   *
   * @param routed the end of the path that the handler mappings see
   * @param inPath gives the version of a request that has only such an end, and no headers or query
   * @param routedBy gives the request's own version. That is not always what the segment says: a
   *     header that is asked first overrides it
   */
  public static @Nullable VersionedPath find(
      String path,
      String routed,
      Function<String, @Nullable String> inPath,
      Supplier<@Nullable Comparable<?>> routedBy,
      Parser parser) {
    String text = inPath.apply(routed);
    List<String> segments = List.of(path.substring(1).split("/", -1));
    int first = segments.size() - StringUtils.countOccurrencesOf(routed, "/");
    List<String> own = segments.subList(first, segments.size());
    for (int i = 0; text != null && i < own.size(); i++) {
      if (own.get(i).contains(text) && !text.equals(inPath.apply(join(own, i, own.get(i) + "0")))) {
        Comparable<?> version = routedBy.get();
        return version != null
            ? new VersionedPath(segments, new Version(first + i, version, parser))
            : null;
      }
    }
    return null;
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
}
