package dev.bylaw.internal.regex;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One run of a {@link Program}. It keeps the places to go back to on the heap, and pays each step.
 */
final class Machine {
  /** 2 MB of stack. */
  private static final int MOST_PLACES = 1 << 18;

  /** 2 MB of notes on what has been tried. */
  private static final long MOST_NOTES = 1 << 24;

  /** Does one thing, and returns the next; null to go back to the last place. */
  @FunctionalInterface
  interface Step {
    Step DONE =
        machine -> {
          throw new IllegalStateException("The match has ended");
        };
    Step FAIL = machine -> null;

    @Nullable Step run(Machine machine);
  }

  final String text;
  final int[] slots;

  /** Whether a match must reach the end of the text. */
  final boolean whole;

  int at;
  boolean hitEnd;

  private final MeteredText meter;
  private final Map<Pattern, Matcher> matchers = new HashMap<>();
  private final int loops;
  private final @Nullable BitSet tried;
  private Step[] steps = new Step[16];
  private int[] values = new int[16];
  private int places;

  Machine(MeteredText meter, boolean whole, int slots, int loops) {
    this.meter = meter;
    this.text = meter.toString();
    this.whole = whole;
    this.slots = new int[slots];
    this.loops = loops;
    this.tried = (text.length() + 1L) * loops <= MOST_NOTES ? new BitSet() : null;
    Arrays.fill(this.slots, -1);
  }

  /** Runs from a step, and returns where the first match ends, or -1. It leaves no place behind. */
  @SuppressWarnings("ReferenceEquality") // DONE is a sentinel.
  int run(Step first, int from) {
    int base = places;
    at = from;
    Step step = first;
    while (step != Step.DONE) {
      spend(2);
      step = step.run(this);
      if (step == null) {
        if (places == base) {
          return -1;
        }
        step = steps[--places];
        at = values[places];
      }
    }
    places = base;
    return at;
  }

  /** Leaves a place to go back to. The step then finds the value as its position. */
  void push(Step step, int value) {
    if (places == steps.length) {
      if (places == MOST_PLACES) {
        throw meter.giveUp();
      }
      steps = Arrays.copyOf(steps, places * 2);
      values = Arrays.copyOf(values, places * 2);
    }
    steps[places] = step;
    values[places++] = value;
  }

  int lastValue() {
    return values[places - 1];
  }

  /** Whether a loop is at this position for the first time. A second try would end as the first. */
  boolean isNew(int loop, int position) {
    if (loop < 0 || tried == null) {
      return true;
    }
    boolean fresh = !tried.get(position * loops + loop);
    tried.set(position * loops + loop);
    return fresh;
  }

  /** Where Java's own match of a pattern at this position ends, or -1. */
  @SuppressWarnings("JdkObsolete") // Only hitEnd tells whether more text could have matched.
  int ask(Pattern pattern, int position) {
    spend(8 + pattern.pattern().length());
    Matcher matcher =
        matchers.computeIfAbsent(pattern, meter::matcher).region(position, text.length());
    boolean found = matcher.lookingAt();
    hitEnd |= matcher.hitEnd();
    return found ? matcher.end() : -1;
  }

  void spend(long steps) {
    meter.spend(steps);
  }
}
