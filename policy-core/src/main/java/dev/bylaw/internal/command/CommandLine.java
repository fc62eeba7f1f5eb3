package dev.bylaw.internal.command;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A command line, split into the simple commands that it runs. */
public record CommandLine(List<Step> steps, @Nullable String unreadable, boolean tooDeep) {

  /** Reads a line as bash. Never throws. */
  public static CommandLine read(String text) {
    return new CommandLine(List.of(new Step(text)), "the command is not parsed", false);
  }
}
