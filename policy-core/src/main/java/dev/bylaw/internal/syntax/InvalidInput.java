package dev.bylaw.internal.syntax;

import dev.bylaw.model.Position;
import dev.bylaw.model.Problem;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Abandons the value being read. {@link Problems#attempt} records it and goes on to the next. */
public final class InvalidInput extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient @Nullable Problem problem;

  public InvalidInput(Position position, String message) {
    super(position + ": " + message, null, false, false);
    this.problem = new Problem(position, message);
  }

  private InvalidInput() {
    super("already reported", null, false, false);
    this.problem = null;
  }

  /** Returns a value that must be there, or gives up quietly: its error is already recorded. */
  public static <T> T unlessReported(@Nullable T value) {
    if (value == null) {
      throw new InvalidInput();
    }
    return value;
  }

  public Optional<Problem> problem() {
    return Optional.ofNullable(problem);
  }
}
