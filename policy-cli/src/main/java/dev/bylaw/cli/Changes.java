package dev.bylaw.cli;

import static dev.bylaw.suite.CaseWriter.summary;

import dev.bylaw.Decision;
import dev.bylaw.model.Position;
import dev.bylaw.suite.Case;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** Collects what {@code diff} finds. Calls that change in the same way are listed once. */
final class Changes {
  private record Repeats(Position first, int count) {}

  private final Map<String, Repeats> widened = new LinkedHashMap<>();
  private final Map<String, Repeats> narrowed = new LinkedHashMap<>();
  private final Map<String, Repeats> unsure = new LinkedHashMap<>();
  private int calls;

  /** Adds a call, with the names that a policy read although the call's record lacks them. */
  void add(Case call, Decision was, Decision is, Set<String> lacking) {
    calls++;
    int direction = is.outcome().compareTo(was.outcome());
    String lacks = "the record lacks " + String.join(", ", lacking);
    if (direction != 0) {
      String change = call.name() + ": " + summary(was) + " -> " + summary(is);
      String caveat = lacking.isEmpty() ? "" : ", but " + lacks;
      count(direction < 0 ? widened : narrowed, change + caveat, call);
    }
    if (!lacking.isEmpty()) {
      count(unsure, lacks + ", which a policy reads", call);
    }
  }

  private static void count(Map<String, Repeats> group, String text, Case call) {
    Repeats once = new Repeats(call.position(), 1);
    group.merge(text, once, (earlier, same) -> new Repeats(earlier.first, earlier.count + 1));
  }

  /** Prints the report, and returns whether it shows that nothing changes. */
  boolean print(PrintWriter out, int skipped) {
    int wider = print(out, "Widened", widened);
    int narrower = print(out, "Narrowed", narrowed);
    int doubtful = print(out, "Unsure", unsure);
    String all = Bylaw.count(calls, "call", "calls");
    String rest =
        skipped == 0 ? "" : "; " + Bylaw.count(skipped, "line holds", "lines hold") + " no call";
    out.printf("%s: %d widened, %d narrowed, %d unsure%s%n", all, wider, narrower, doubtful, rest);
    return calls > 0 && wider + narrower + doubtful == 0;
  }

  private static int print(PrintWriter out, String heading, Map<String, Repeats> group) {
    if (!group.isEmpty()) {
      out.println(heading + ":");
    }
    group.forEach((text, repeats) -> {
      String calls = repeats.count > 1 ? " (" + repeats.count + " calls)" : "";
      out.println("  " + repeats.first + ": " + text + calls);
    });
    return group.values().stream().mapToInt(Repeats::count).sum();
  }
}
