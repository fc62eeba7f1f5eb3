package dev.bylaw.internal.command;

import dev.bylaw.internal.shell.Script;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Well-known programs through which a caller can run others. It feeds a warning, not a decision.
 */
final class ShellEscapes {

  /** Programs that run what their options or operands say, whichever operand comes first. */
  private static final Set<String> ALWAYS =
      names(
          "awk gawk mawk nawk sed tar rsync zip ssh scp make vi vim nvim ex ed emacs less man gdb sqlite3 psql mysql tmux screen at crontab");

  /** Interpreters and tools that are as narrow as the script or subcommand that the rule names. */
  private static final Set<String> UNLESS_NARROWED =
      names(
          "python pypy perl ruby node deno bun php lua java jshell groovy pwsh osascript expect git"
              + " docker podman kubectl npm npx pnpm yarn pip uv uvx cargo go mvn mvnw gradle"
              + " gradlew");

  private static final Set<String> RUNNING_SUBCOMMANDS =
      names("run exec x dlx eval config rebase bisect submodule difftool filter-branch debug");

  private static final Pattern VERSION = Pattern.compile("(?<=[a-z])[\\d.]+$");

  private ShellEscapes() {}

  private static Set<String> names(String names) {
    return Set.of(names.split(" ", -1));
  }

  /**
   * Tells whether a grant of the program lets a caller run others.
   *
   * @param firstWord the spellings of the first word that the grant requires, if any
   */
  static boolean canRunOthers(String program, List<String> firstWord) {
    if (Script.isWrapper(program) || ALWAYS.contains(program)) {
      return true;
    }
    return UNLESS_NARROWED.contains(VERSION.matcher(program).replaceFirst(""))
        && (firstWord.isEmpty() || firstWord.stream().anyMatch(RUNNING_SUBCOMMANDS::contains));
  }
}
