package dev.bylaw.internal.syntax;

import dev.bylaw.model.Position;
import dev.bylaw.model.Problem;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Collects the errors and warnings of one load, so that an author sees them all at once. */
public final class Problems {
  private static final int MOST = 1_000;
  private static final Comparator<Problem> BY_PLACE =
      Comparator.comparing((Problem problem) -> problem.position().source())
          .thenComparingInt(problem -> problem.position().line())
          .thenComparingInt(problem -> problem.position().column());

  private final Set<Problem> errors = new LinkedHashSet<>();
  private final Set<Problem> warnings = new LinkedHashSet<>();
  private final Set<Slip> tolerated;
  private int errorCount;

  /** What fails a load although it could be evaluated, because it cannot be what was meant. */
  public enum Slip {
    /** A conditional allow that a later, wider one makes pointless. */
    FIRST_MATCH,
    /** A name or pattern that can match nothing. */
    MATCHES_NOTHING,
    /** What a tenant's policy may not grant, deny or read. */
    OUT_OF_BOUNDS
  }

  /** Creates a collector for which the given slips are only warnings. */
  public Problems(Slip... tolerated) {
    this.tolerated = Set.of(tolerated);
  }

  public void slip(Slip kind, Position position, String message) {
    if (tolerated.contains(kind)) {
      warn(position, message);
    } else {
      error(position, message);
    }
  }

  public void error(Position position, String message) {
    errorCount++;
    add(errors, position, message);
  }

  public void warn(Position position, String message) {
    add(warnings, position, message);
  }

  /** Some editors save an accented letter as two characters, which no browser sends. */
  public void warnOfDecomposedText(Position position, String text) {
    if (!Normalizer.isNormalized(text, Normalizer.Form.NFC)) {
      String message =
          "%s has decomposed accents, and will not match the usual spelling; save it in Unicode's NFC form";
      warn(position, message.formatted(Messages.quote(text)));
    }
  }

  private static void add(Set<Problem> problems, Position position, String message) {
    if (problems.size() < MOST) {
      problems.add(new Problem(position, message));
    } else if (problems.size() == MOST) {
      problems.add(new Problem(position, "more than 1,000 problems; the rest are not listed"));
    }
  }

  /** Reads a value, or records why it could not be read and returns null. */
  public <T> @Nullable T attempt(Supplier<@Nullable T> reader) {
    try {
      return reader.get();
    } catch (InvalidInput e) {
      e.problem().ifPresent(problem -> error(problem.position(), problem.message()));
      return null;
    }
  }

  /** Runs a step, and records why it failed if it does. */
  public void run(Runnable step) {
    attempt(() -> {
      step.run();
      return true;
    });
  }

  /** Reads each node, leaving out those that fail. */
  public <T> List<T> each(List<Node> nodes, Function<Node, T> reader) {
    List<T> values = new ArrayList<>(nodes.size());
    for (Node node : nodes) {
      T value = attempt(() -> reader.apply(node));
      if (value != null) {
        values.add(value);
      }
    }
    return List.copyOf(values);
  }

  /** How many errors have been reported, to tell whether a step added one. */
  public int errorCount() {
    return errorCount;
  }

  public List<Problem> errors() {
    return errors.stream().sorted(BY_PLACE).toList();
  }

  public List<Problem> warnings() {
    return warnings.stream().sorted(BY_PLACE).toList();
  }
}
