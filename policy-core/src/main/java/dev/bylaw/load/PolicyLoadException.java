package dev.bylaw.load;

import dev.bylaw.internal.syntax.Problems;
import dev.bylaw.model.Problem;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Policies could not be loaded. Holds every error that was found; none of the policies is used. */
public final class PolicyLoadException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient List<Problem> problems;

  /** Creates an exception for at least one error. */
  public PolicyLoadException(List<Problem> problems) {
    super(problems.stream().map(Problem::toString).collect(Collectors.joining("\n")));
    this.problems = List.copyOf(problems);
  }

  /** Returns a result, which is null only if there are errors to throw. */
  static <T> T unlessFailed(@Nullable T result, Problems problems) {
    if (result == null) {
      throw new PolicyLoadException(problems.errors());
    }
    return result;
  }

  /** The errors, by file and line. */
  public List<Problem> problems() {
    return problems;
  }
}
