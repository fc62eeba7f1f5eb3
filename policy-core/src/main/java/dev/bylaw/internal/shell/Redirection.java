package dev.bylaw.internal.shell;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The redirects of one command, with their targets unquoted.
 *
 * @param command null if they follow a compound command
 * @param folders the {@link Folders} in which the shell may be
 * @param launcher the command that started that shell, if any
 */
public record Redirection(
    @Nullable SimpleCommand command,
    List<Redirect> redirects,
    List<String> folders,
    @Nullable SimpleCommand launcher) {

  /** One redirect, such as {@code >>} to {@code notes.txt}. */
  public record Redirect(String operator, Word word) {
    public String target() {
      return word.text();
    }

    public boolean namesFile() {
      return !operator.equals("<<<");
    }
  }
}
