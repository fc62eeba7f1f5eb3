package dev.bylaw.internal.regex;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is known of the text that a part of a regex matches. Literals are {@linkplain #fold folded},
 * and may begin with {@link #START}.
 *
 * @param spellings all that it can be, if those are few and known
 * @param clauses if they are not: sets of literals, of each of which it contains at least one
 * @param beginnings literals of which it starts with one; with the empty one if that is not known
 */
record Part(@Nullable Set<String> spellings, List<Set<String>> clauses, Set<String> beginnings) {
  /** Stands for the start of the text, which is scanned as if it began with this character. */
  static final char START = '\u0002';

  static final Part EMPTY = of(Set.of(""));
  static final Part UNKNOWN = new Part(null, List.of(), Set.of(""));

  /** One character is in almost every command, so it would filter nothing. */
  private static final int SHORTEST = 2;

  private static final int LONGEST = 12;
  private static final int MOST_CLAUSES = 3;
  private static final int MOST_SPELLINGS = 32;

  static Part of(char c) {
    return c < 128 ? of(Set.of(String.valueOf(fold(c)))) : UNKNOWN;
  }

  private static Part of(Set<String> spellings) {
    return new Part(spellings, List.of(), spellings);
  }

  /**
   * Makes one character of each ASCII letter's two cases, of all digits, and of all of {@code \s}.
   */
  static char fold(char c) {
    return c >= '\t' && c <= '\r' ? ' ' : c >= '0' && c <= '9' ? '0' : Character.toLowerCase(c);
  }

  /** The clauses that filter best, rarest first. */
  List<Set<String>> required() {
    return (spellings == null ? clauses.stream() : Stream.of(spellings))
        .filter(clause -> shortest(clause) >= SHORTEST)
        .sorted(Comparator.comparingInt(clause -> -shortest(clause)))
        .map(Part::shortened)
        .distinct()
        .limit(MOST_CLAUSES)
        .toList();
  }

  Part or(Part other) {
    if (spellings != null && other.spellings != null) {
      return of(union(spellings, other.spellings));
    }
    List<Set<String>> a = required();
    List<Set<String>> b = other.required();
    List<Set<String>> either =
        a.isEmpty() || b.isEmpty() ? List.of() : List.of(union(a.get(0), b.get(0)));
    return new Part(null, either, union(beginnings, other.beginnings));
  }

  /** One part after another. Neighbours whose spellings are known join into longer literals. */
  static Part sequence(List<Part> parts) {
    List<Part> pieces = new ArrayList<>();
    Set<String> run = Set.of("");
    for (Part part : parts) {
      Set<String> next = part.spellings;
      if (next == null || run.size() * next.size() > MOST_SPELLINGS) {
        pieces.add(of(run));
        run = Set.of("");
      }
      if (next == null) {
        pieces.add(part);
      } else {
        run = run.stream().flatMap(a -> next.stream().map(b -> join(a, b))).collect(toSet());
      }
    }
    if (pieces.isEmpty()) {
      return of(run);
    }
    pieces.add(of(run));
    Part first = pieces.get(pieces.get(0).equals(EMPTY) ? 1 : 0);
    List<Set<String>> all = pieces.stream().flatMap(piece -> piece.required().stream()).toList();
    return new Part(null, all, first.beginnings);
  }

  /** A second anchor in a run adds nothing: the text has only one START. */
  private static String join(String start, String end) {
    boolean second = start.indexOf(START) >= 0 && end.indexOf(START) == 0;
    return start + (second ? end.substring(1) : end);
  }

  private static int shortest(Set<String> literals) {
    return literals.stream()
        .mapToInt(literal -> literal.replace(" ", "").replace("" + START, "").length())
        .min()
        .orElse(0);
  }

  private static Set<String> shortened(Set<String> literals) {
    return literals.stream()
        .map(literal -> literal.substring(0, Math.min(literal.length(), LONGEST)))
        .collect(toSet());
  }

  private static Set<String> union(Set<String> a, Set<String> b) {
    return Stream.concat(a.stream(), b.stream()).collect(toSet());
  }
}
