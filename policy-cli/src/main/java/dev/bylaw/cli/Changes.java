package dev.bylaw.cli;

import dev.bylaw.Decision;
import dev.bylaw.model.Position;
import dev.bylaw.suite.Case;
import dev.bylaw.suite.CaseWriter;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** Collects what {@code diff} finds. Calls that change in the same way are listed once. */
final class Changes {
  private static final class Repeats {
    final Position first;
    int count;

    Repeats(Position first) {
      this.first = first;
    }
  }

  private final Map<String, Repeats> widened = new LinkedHashMap<>();
  private final Map<String, Repeats> narrowed = new LinkedHashMap<>();
  private final Map<String, Repeats> unsure = new LinkedHashMap<>();
  private int calls;

  /** Adds a call, with the names that a policy read although the call's record lacks them. */
  void add(Case call, Decision was, Decision is, Set<String> lacking) {
    calls++;
    int direction = is.outcome().compareTo(was.outcome());
    if (direction != 0) {
      String change =
          call.name() + ": " + CaseWriter.summary(was) + " -> " + CaseWriter.summary(is);
      count(
          direction < 0 ? widened : narrowed,
          change
              + (lacking.isEmpty() ? "" : ", but the record lacks " + String.join(", ", lacking)),
          call);
    }
    if (!lacking.isEmpty()) {
      count(
          unsure,
          "the record lacks " + String.join(", ", lacking) + ", which a policy reads",
          call);
    }
  }

  private static void count(Map<String, Repeats> group, String text, Case call) {
    group.computeIfAbsent(text, key -> new Repeats(call.position())).count++;
  }

  /** Prints the report, and returns whether it shows that nothing changes. */
  boolean print(PrintWriter out, int skipped) {
    int wider = print(out, "Widened", widened);
    int narrower = print(out, "Narrowed", narrowed);
    int doubtful = print(out, "Unsure", unsure);
    out.printf(
        "%s: %d widened, %d narrowed, %d unsure%s%n",
        Bylaw.count(calls, "call", "calls"),
        wider,
        narrower,
        doubtful,
        skipped == 0 ? "" : "; " + Bylaw.count(skipped, "line holds", "lines hold") + " no call");
    return calls > 0 && wider + narrower + doubtful == 0;
  }

  private static int print(PrintWriter out, String heading, Map<String, Repeats> group) {
    if (!group.isEmpty()) {
      out.println(heading + ":");
    }
    group.forEach(
        (text, repeats) ->
            out.println(
                "  "
                    + repeats.first
                    + ": "
                    + text
                    + (repeats.count > 1 ? " (" + repeats.count + " calls)" : "")));
    return group.values().stream().mapToInt(repeats -> repeats.count).sum();
  }
}
