package dev.bylaw.analysis;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a new version of the policies allows that the old one did not, and the reverse.
 *
 * @param changes those that open come first, and those that refuse last
 */
public record Comparison(List<Change> changes) {
  /** Copies the list. */
  public Comparison {
    changes = List.copyOf(changes);
  }

  /** The direction of a change. */
  public enum Kind {
    /** Some calls get further than they did. */
    OPENED,
    /** Some calls may get further, and that could be neither shown nor ruled out. */
    UNKNOWN,
    /** Some calls get less far, or perhaps do. */
    REFUSED
  }

  /**
   * Some calls whose outcome differs.
   *
   * @param text which calls, in words
   * @param example one of them that both versions have decided, with the keys of a case. It is null
   *     if none was found, or if it would give away what a placeholder stands for
   */
  public record Change(Kind kind, String text, @Nullable Map<String, Object> example) {
    /** Such as {@code Opened: GET /orders, to role SUPPORT}. */
    @Override
    public String toString() {
      return kind.name().charAt(0)
          + kind.name().substring(1).toLowerCase(Locale.ROOT)
          + ": "
          + text;
    }
  }

  /** Whether it is certain that no call gets further than it did. */
  public boolean opensNothing() {
    return changes.stream().allMatch(change -> change.kind == Kind.REFUSED);
  }

  /**
   * For a test: fails unless {@link #opensNothing}.
   *
   * @throws AssertionError with what is opened or unknown
   */
  public void assertOpensNothing() {
    if (!opensNothing()) {
      throw new AssertionError(
          changes.stream()
              .filter(change -> change.kind != Kind.REFUSED)
              .map(change -> change + (change.example == null ? "" : "\n  " + change.example))
              .collect(Collectors.joining("\n")));
    }
  }
}
