package dev.bylaw.internal.command;

import dev.bylaw.internal.shell.Redirection;
import dev.bylaw.internal.shell.Script;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A command line, split into the simple commands that it runs.
 *
 * @param steps every simple command, wrappers and what they launch included. A line that cannot be
 *     read whole still has the steps that were found, so that a deny can win.
 * @param unreadable names the first simple command that cannot be read, and why
 * @param tooDeep whether the line passed the limit on nesting
 */
public record CommandLine(
    List<CommandPart> steps,
    List<Redirection> redirections,
    @Nullable String unreadable,
    boolean tooDeep) {

  /** Reads a line as bash, in linear time. Never throws. */
  public static CommandLine read(String text) {
    Script script = Script.parse(text);
    CommandPart[] steps = new CommandPart[script.commands().size()];
    for (int i = 0; i < steps.length; i++) {
      steps[i] = new CommandPart(script.commands().get(i));
    }
    return new CommandLine(
        List.of(steps), script.redirections(), script.unreadable(), script.tooDeep());
  }
}
