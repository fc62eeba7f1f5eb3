package dev.bylaw.internal.regex;

import java.util.List;
import java.util.stream.DoubleStream;

/**
 * The structure of a regex. What one character or anchor means is left to {@code java.util.regex}.
 */
sealed interface Syntax {
  int UNBOUNDED = Integer.MAX_VALUE;

  /** One character, or a class of them. */
  record Symbol(String source, int flags) implements Syntax {}

  /** An anchor, a boundary or a grapheme, which has one way to match. */
  record Probe(String source, int flags) implements Syntax {}

  record BackReference(int group, int flags) implements Syntax {}

  record Sequence(List<Syntax> parts) implements Syntax {}

  record Choice(List<Syntax> parts) implements Syntax {}

  record Capture(int group, Syntax body) implements Syntax {}

  record Repeat(Syntax body, int least, int most, boolean lazy) implements Syntax {}

  /** A part that is matched by itself, and never gone back into. */
  record Isolated(Kind kind, boolean negated, Syntax body) implements Syntax {
    enum Kind {
      ATOMIC,
      AHEAD,
      BEHIND
    }
  }

  default List<Syntax> parts() {
    Syntax body =
        this instanceof Capture it
            ? it.body
            : this instanceof Repeat it ? it.body : this instanceof Isolated it ? it.body : null;
    return body == null ? List.of() : List.of(body);
  }

  default int size() {
    return 1 + parts().stream().mapToInt(Syntax::size).sum();
  }

  default boolean has(Class<? extends Syntax> kind) {
    return kind.isInstance(this) || parts().stream().anyMatch(part -> part.has(kind));
  }

  /** The most characters that it can match; any above {@link #UNBOUNDED} is as good as another. */
  default double longest() {
    if (this instanceof Symbol || this instanceof BackReference || this instanceof Probe) {
      return this instanceof Symbol
          ? 2
          : this instanceof Probe it && !it.source.equals("\\X") ? 0 : UNBOUNDED;
    }
    double parts = parts().stream().mapToDouble(Syntax::longest).sum();
    return Math.min(UNBOUNDED, this instanceof Repeat it ? parts * it.most : parts);
  }

  /** In how many ways it can match without reading a character. */
  default double emptyWays() {
    if (this instanceof Symbol) {
      return 0;
    }
    if (this instanceof Choice) {
      return parts().stream().mapToDouble(Syntax::emptyWays).sum();
    }
    DoubleStream each = parts().stream().mapToDouble(Syntax::emptyWays);
    double ways = each.reduce(1, (a, b) -> Math.min(UNBOUNDED, a * b));
    if (this instanceof Repeat it) {
      double repeated = Math.max(1, it.least);
      return Math.min(UNBOUNDED, Math.pow(ways, repeated) * repeated + (it.least == 0 ? 1 : 0));
    }
    return this instanceof Isolated ? Math.max(1, ways) : ways;
  }

  /** How many ways a backtracking matcher may try between two characters that it reads. */
  default double idleWays() {
    double most = emptyWays();
    double run = 1;
    for (Syntax part : parts()) {
      double inner = part.idleWays();
      most = Math.max(most, run * inner);
      run = this instanceof Sequence ? Math.min(UNBOUNDED, Math.max(1, run * part.emptyWays())) : 1;
    }
    return Math.max(1, most);
  }

  /** How many frames of stack {@code java.util.regex} may take for each character of the text. */
  default int framesPerCharacter() {
    return this instanceof Repeat it && it.most > 1 && !(it.body instanceof Symbol)
        ? size() + 2
        : parts().stream().mapToInt(Syntax::framesPerCharacter).max().orElse(0);
  }
}
