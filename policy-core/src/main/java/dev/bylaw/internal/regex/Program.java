package dev.bylaw.internal.regex;

import dev.bylaw.internal.regex.Machine.Step;
import dev.bylaw.internal.regex.Syntax.Isolated.Kind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A regex as steps for a {@link Machine}.
 *
 * <p>{@code java.util.regex} can only be charged for the characters that it reads, and recurses for
 * each repetition of a group, so whether it runs out of stack depends on how warm the JVM is. This
 * matcher pays for every step and does not recurse. A library such as RE2/J would not do, since
 * policies use lookarounds, and must keep Java's meaning of each class and flag.
 */
final class Program {
  private final Step first;
  private final int slots;
  private final int loops;

  /**
   * Compiles a regex.
   *
   * @param remembers whether to skip what has been tried, which makes most regexes linear. Without
   *     that, its work is a bound on Java's
   */
  Program(Syntax syntax, boolean remembers) {
    boolean captures = syntax.has(Syntax.BackReference.class);
    Compiler compiler = new Compiler(captures);
    Step end = m -> m.whole && m.at < m.text.length() ? null : Step.DONE;
    this.first = compiler.compile(syntax, end, remembers && !captures);
    this.slots = compiler.slots;
    this.loops = compiler.loops;
  }

  Machine start(MeteredText text, boolean whole) {
    text.spend(slots + 16);
    return new Machine(text, whole, slots, loops);
  }

  boolean matchesFrom(Machine machine, int from) {
    return machine.run(first, from) >= 0;
  }

  /** A number that a run keeps. As a step, it takes back the last change. */
  private record Slot(int index) implements Step {
    int get(Machine m) {
      return m.slots[index];
    }

    void set(Machine m, int value) {
      m.push(this, m.slots[index]);
      m.slots[index] = value;
    }

    @Override
    public @Nullable Step run(Machine m) {
      m.slots[index] = m.at;
      return null;
    }
  }

  private record Group(Slot opened, Slot start, Slot end) {}

  /** Compiles back to front, so that each step knows the one that follows it. */
  private static final class Compiler {
    private final boolean captures;
    private final Map<Integer, Group> groups = new HashMap<>();
    private final Map<Syntax.Symbol, Symbols> symbols = new HashMap<>();
    private final Map<Syntax.Probe, Pattern> probes = new HashMap<>();
    private int slots;
    private int loops;

    Compiler(boolean captures) {
      this.captures = captures;
    }

    /** It may remember only where what follows depends on the position alone. */
    Step compile(Syntax syntax, Step next, boolean remembers) {
      if (syntax instanceof Syntax.Symbol symbol) {
        Symbols set = symbols.computeIfAbsent(symbol, Symbols::new);
        return m -> moveTo(m, set.after(m, m.at), next);
      }
      if (syntax instanceof Syntax.Probe probe) {
        Pattern pattern =
            probes.computeIfAbsent(probe, it -> Pattern.compile(it.source(), it.flags()));
        return m -> moveTo(m, m.ask(pattern, m.at), next);
      }
      if (syntax instanceof Syntax.BackReference reference) {
        Group group = group(reference.group());
        return m -> moveTo(m, afterRepeatOf(group, reference.flags(), m), next);
      }
      if (syntax instanceof Syntax.Choice) {
        return choice(syntax.parts().stream().map(part -> compile(part, next, remembers)).toList());
      }
      if (syntax instanceof Syntax.Capture capture && captures) {
        return capture(capture, next);
      }
      if (syntax instanceof Syntax.Repeat repeat) {
        return repeat(repeat, next, remembers);
      }
      if (syntax instanceof Syntax.Isolated isolated) {
        return isolated(isolated, next);
      }
      Step step = next;
      for (int i = syntax.parts().size() - 1; i >= 0; i--) {
        step = compile(syntax.parts().get(i), step, remembers);
      }
      return step;
    }

    private static @Nullable Step moveTo(Machine m, int position, Step next) {
      m.at = position;
      return position < 0 ? null : next;
    }

    private static Step choice(List<Step> ways) {
      Step rest = ways.get(ways.size() - 1);
      for (int i = ways.size() - 2; i >= 0; i--) {
        Step way = ways.get(i);
        Step otherwise = rest;
        rest =
            m -> {
              m.push(otherwise, m.at);
              return way;
            };
      }
      return rest;
    }

    private Group group(int number) {
      return groups.computeIfAbsent(number, key -> new Group(slot(), slot(), slot()));
    }

    private Slot slot() {
      return new Slot(slots++);
    }

    private Step capture(Syntax.Capture capture, Step next) {
      Group group = group(capture.group());
      Step close =
          m -> {
            group.start.set(m, group.opened.get(m));
            group.end.set(m, m.at);
            return next;
          };
      Step body = compile(capture.body(), close, false);
      return m -> {
        group.opened.set(m, m.at);
        return body;
      };
    }

    private static int afterRepeatOf(Group group, int flags, Machine m) {
      int start = group.start.get(m);
      int length = group.end.get(m) - start;
      m.hitEnd |= m.at + length > m.text.length();
      if (start < 0 || m.at + length > m.text.length()) {
        return -1;
      }
      m.spend(length);
      for (int i = 0; i < length; i += Character.charCount(m.text.codePointAt(start + i))) {
        if (Symbols.fold(m.text.codePointAt(start + i), flags)
            != Symbols.fold(m.text.codePointAt(m.at + i), flags)) {
          return -1;
        }
      }
      return m.at + length;
    }

    private Step repeat(Syntax.Repeat repeat, Step next, boolean remembers) {
      boolean unbounded = repeat.most() == Syntax.UNBOUNDED;
      int note = remembers && unbounded ? loops++ : -1;
      boolean starOrPlus = unbounded && !repeat.lazy() && repeat.least() <= 1;
      if (starOrPlus && repeat.body() instanceof Syntax.Symbol symbol) {
        Step run = new Run(symbols.computeIfAbsent(symbol, Symbols::new), note, next);
        return repeat.least() == 0 ? run : compile(symbol, run, false);
      }
      Loop loop = new Loop(repeat, slot(), slot(), note, next);
      boolean uncounted = repeat.least() <= 1 && (unbounded || repeat.most() <= 1);
      loop.body = compile(repeat.body(), loop, remembers && uncounted);
      return loop::enter;
    }

    private Step isolated(Syntax.Isolated part, Step next) {
      Slot origin = slot();
      boolean behind = part.kind() == Kind.BEHIND;
      Step body =
          compile(part.body(), m -> behind && m.at != origin.get(m) ? null : Step.DONE, false);
      int reach = behind ? (int) part.body().longest() : 0;
      return m -> {
        int here = m.at;
        origin.set(m, here);
        int end = -1;
        for (int from = here; end < 0 && from >= Math.max(0, here - reach); from--) {
          end = m.run(body, from);
        }
        return (end >= 0) == part.negated()
            ? null
            : moveTo(m, part.kind() == Kind.ATOMIC ? end : here, next);
      };
    }
  }

  /** As many of one symbol as there are, and then one fewer each time. It needs only two places. */
  private static final class Run implements Step {
    private final Symbols symbols;
    private final int note;
    private final Step next;
    private final Step giveBack = this::giveBack;

    Run(Symbols symbols, int note, Step next) {
      this.symbols = symbols;
      this.note = note;
      this.next = next;
    }

    @Override
    public @Nullable Step run(Machine m) {
      if (!m.isNew(note, m.at)) {
        return null;
      }
      m.push(Step.FAIL, m.at);
      for (int end = symbols.after(m, m.at);
          end >= 0 && m.isNew(note, end);
          end = symbols.after(m, end)) {
        m.spend(1);
        m.at = end;
      }
      return giveBack(m);
    }

    private Step giveBack(Machine m) {
      if (m.at > m.lastValue()) {
        m.push(giveBack, Math.max(m.lastValue(), m.text.offsetByCodePoints(m.at, -1)));
      }
      return next;
    }
  }

  private static final class Loop implements Step {
    private final int least;
    private final int most;
    private final boolean lazy;
    private final Slot count;
    private final Slot start;
    private final int note;
    private final Step next;
    private final Step again = this::again;
    private Step body = Step.FAIL;

    Loop(Syntax.Repeat repeat, Slot count, Slot start, int note, Step next) {
      this.least = repeat.least();
      this.most = repeat.most();
      this.lazy = repeat.lazy();
      this.count = count;
      this.start = start;
      this.note = note;
      this.next = next;
    }

    Step enter(Machine m) {
      count.set(m, 0);
      start.set(m, -1);
      return this;
    }

    /** As in Java, a repetition that matches nothing is the last. */
    @Override
    public @Nullable Step run(Machine m) {
      if (m.at == start.get(m) || count.get(m) >= most) {
        return next;
      }
      if (count.get(m) < least) {
        return again;
      }
      if (!m.isNew(note, m.at)) {
        return null;
      }
      m.push(lazy ? again : next, m.at);
      return lazy ? next : again;
    }

    private Step again(Machine m) {
      if (most != Syntax.UNBOUNDED || count.get(m) < least) {
        count.set(m, count.get(m) + 1);
      }
      start.set(m, m.at);
      return body;
    }
  }
}
