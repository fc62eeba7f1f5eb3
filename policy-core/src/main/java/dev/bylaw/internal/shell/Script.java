package dev.bylaw.internal.shell;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a bash line runs. The commands may include some that never run, but one that does run is
 * never left out unless the script is also unreadable.
 *
 * @param commands every simple command found, including those that wrappers launch
 * @param redirections the redirects that name a file or hold a string
 * @param unreadable names the first command that could not be read, and why
 * @param tooDeep whether reading stopped at the limit on nesting
 */
public record Script(
    List<SimpleCommand> commands,
    List<Redirection> redirections,
    @Nullable String unreadable,
    boolean tooDeep) {

  /** Reads a line in time and memory linear in its length. Never throws. */
  public static Script parse(String text) {
    return new Reading(text).read();
  }

  /** Whether the program is one whose job is to run the commands in its arguments. */
  public static boolean isWrapper(String program) {
    return Unwrapper.launches(ProgramName.of(program));
  }
}
