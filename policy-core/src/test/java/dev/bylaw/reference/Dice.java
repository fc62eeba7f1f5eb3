package dev.bylaw.reference;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Seeded choices for generated tests. */
public final class Dice {
  /** How many cases each comparison runs. */
  public static final int CASES = Integer.getInteger("bylaw.cases", 20_000);

  private final Random random;

  private Dice(long seed) {
    // Random's first draws are alike for neighbouring seeds.
    random = new Random(new SplittableRandom(seed).nextLong());
  }

  /** Plays rounds with a seed each, so that a failing round can be replayed alone. */
  public static void rounds(int count, Consumer<Dice> round) {
    long first = Long.getLong("bylaw.seed", 1);
    for (long seed = first; seed < first + count; seed++) {
      try {
        round.accept(new Dice(seed));
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError("with -Dbylaw.seed=" + seed + ": " + e.getMessage(), e);
      }
    }
  }

  /** Both ends are included. */
  public int between(int least, int most) {
    return random.nextInt(least, most + 1);
  }

  public boolean oneIn(int odds) {
    return random.nextInt(odds) == 0;
  }

  @SafeVarargs
  public final <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  public <T> T pickFrom(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  public <T> List<T> list(int least, int most, Supplier<T> item) {
    return Stream.generate(item).limit(between(least, most)).toList();
  }

  /** Returns a value, or once in five times null. */
  public <T> @Nullable T maybe(Supplier<T> value) {
    return oneIn(5) ? null : value.get();
  }

  /** Returns a value once in so many times, and otherwise null. */
  <T> @Nullable T maybe(int odds, Supplier<T> value) {
    return oneIn(odds) ? value.get() : null;
  }

  /** Returns one or two of the choices once in so many times, and otherwise none. */
  <T> List<T> maybeSome(int odds, List<T> choices) {
    return oneIn(odds)
        ? shuffled(choices).subList(0, Math.min(choices.size(), between(1, 2)))
        : List.of();
  }

  <T> List<T> shuffled(List<T> items) {
    List<T> copy = new ArrayList<>(items);
    Collections.shuffle(copy, random);
    return copy;
  }
}
