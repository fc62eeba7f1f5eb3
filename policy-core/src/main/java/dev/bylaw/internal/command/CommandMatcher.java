package dev.bylaw.internal.command;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A rule's {@code command}: a program, then words and flags. */
public final class CommandMatcher {

  /** Whether a rule that restricts covers a step. */
  public enum Match {
    YES,
    NO,
    MAYBE
  }

  private final String program;

  private CommandMatcher(String program) {
    this.program = program;
  }

  public static CommandMatcher parse(String spec) {
    return new CommandMatcher(spec);
  }

  public Set<String> programs() {
    return Set.of(program);
  }

  public Match restricts(Step step) {
    return Match.MAYBE;
  }

  public boolean grants(Step step) {
    return false;
  }

  public @Nullable String launcher() {
    return null;
  }
}
