package dev.bylaw.internal.compare;

import dev.bylaw.internal.support.Work;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds a name for each set of globs that some name matches. It runs all the globs at once on every
 * text, and stops wherever it has been in the same places before.
 */
final class GlobSamples {
  private static final String USUAL = "xyzqjw0123456789";

  /** How far one glob has been matched. */
  private record Place(String glob, int at) {
    boolean isEnd() {
      return at == glob.length();
    }

    char next() {
      return isEnd() ? '*' : glob.charAt(at);
    }
  }

  private GlobSamples() {}

  /** Takes names too, which are globs without a star. */
  static List<String> of(Collection<String> globs, Work work) {
    Set<Place> start = new HashSet<>();
    globs.forEach(glob -> add(glob, 0, start));
    Map<Set<String>, String> names = new LinkedHashMap<>();
    Set<Set<Place>> seen = new HashSet<>();
    Deque<Map.Entry<String, Set<Place>>> open = new ArrayDeque<>(List.of(Map.entry("", start)));
    while (!open.isEmpty()) {
      Map.Entry<String, Set<Place>> from = open.remove();
      for (char c : alphabet(from.getValue())) {
        work.spend(16L * (1 + from.getValue().size()));
        Set<Place> places = step(from.getValue(), c);
        if (seen.add(places)) {
          String text = from.getKey() + c;
          open.add(Map.entry(text, places));
          // A star that has taken nothing makes an odd example, such as "doc:".
          boolean longer =
              matched(step(places, USUAL.charAt(0))).equals(matched(places)) && text.length() > 1;
          names.putIfAbsent(matched(places), longer ? text + USUAL.charAt(0) : text);
        }
      }
    }
    return List.copyOf(names.values());
  }

  /** The characters that some glob asks for next, after one that none does. */
  private static List<Character> alphabet(Set<Place> places) {
    Set<Character> asked =
        places.stream().map(Place::next).collect(Collectors.toCollection(TreeSet::new));
    asked.remove('*');
    IntStream others =
        IntStream.concat(USUAL.chars(), IntStream.range('\u4e00', Character.MIN_SURROGATE));
    Stream<Character> other =
        others.mapToObj(c -> (char) c).filter(c -> !asked.contains(c)).limit(1);
    return Stream.concat(other, asked.stream()).toList();
  }

  private static Set<Place> step(Set<Place> places, char c) {
    Set<Place> next = new HashSet<>();
    for (Place place : places) {
      if (!place.isEnd() && (place.next() == '*' || place.next() == c)) {
        add(place.glob, place.next() == '*' ? place.at : place.at + 1, next);
      }
    }
    return next;
  }

  private static void add(String glob, int at, Set<Place> places) {
    places.add(new Place(glob, at));
    if (glob.startsWith("*", at)) {
      add(glob, at + 1, places);
    }
  }

  private static Set<String> matched(Set<Place> places) {
    return places.stream().filter(Place::isEnd).map(Place::glob).collect(Collectors.toSet());
  }
}
