package dev.bylaw.internal.shell;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The redirects of one command, with their targets unquoted.
 *
 * @param command null if they follow a compound command
 */
public record Redirection(@Nullable SimpleCommand command, List<Redirect> redirects) {

  /** One redirect, such as {@code >>} to {@code notes.txt}. */
  public record Redirect(String operator, String target) {}
}
