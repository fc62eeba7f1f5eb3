package dev.bylaw.internal.shell;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a bash line runs. The commands may include some that never run, but one that does run is
 * never left out unless the script is also unreadable.
 *
 * @param commands every simple command found, including those behind wrappers and launchers
 * @param redirections the redirects that name a file or hold a string
 * @param unreadable names the first command that could not be read, and why
 * @param unseen likewise behind a launcher, whose grant covers whatever it runs
 * @param tooDeep whether reading stopped at the limit on nesting
 */
public record Script(
    List<SimpleCommand> commands,
    List<Redirection> redirections,
    @Nullable String unreadable,
    @Nullable String unseen,
    boolean tooDeep) {

  /** Reads a line in time and memory linear in its length. Never throws. */
  public static Script parse(String text, Programs programs) {
    return new Reading(text, programs).read();
  }
}
