package dev.bylaw.internal.command;

import dev.bylaw.internal.shell.SimpleCommand;
import dev.bylaw.internal.shell.SimpleCommand.Variable;
import dev.bylaw.internal.shell.Word;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One simple command of a line, as rules see it. */
public final class CommandPart {

  private static final Set<String> HARMLESS_VARIABLES =
      Set.of("LANG", "TZ", "TERM", "NO_COLOR", "CI");

  private final SimpleCommand command;
  private @Nullable String text;

  CommandPart(SimpleCommand command) {
    this.command = command;
  }

  /** The unquoted words joined by spaces, without assignments and redirects. */
  public String text() {
    String joined = text;
    if (joined == null) {
      joined = command.text();
      text = joined;
    }
    return joined;
  }

  /** One short line for messages, never empty. */
  public String display() {
    return command.display();
  }

  /** The program's last path part; null if it is computed or there is none. */
  public @Nullable String program() {
    return command.program();
  }

  /** The name under which restrictions know the program; null if there is no program. */
  public @Nullable String name() {
    return command.name();
  }

  /** The text, with another spelling of the program. */
  public String textWith(String program) {
    String written = words().get(0).text();
    return program.equals(written) ? text() : program + text().substring(written.length());
  }

  /** Whether the step does anything that an allow-list must cover. */
  public boolean needsGrant() {
    boolean idle = words().isEmpty() || (command.inert() && isSystemProgram());
    return !idle || writesFile() || !grantable();
  }

  /** False if no grant by command or pattern may cover the step. */
  public boolean grantable() {
    for (Variable variable : command.variables()) {
      if (!isHarmless(variable)) {
        return false;
      }
    }
    return !command.opaque() && !hasBlankInProgram();
  }

  /** In the text, the program {@code 'ls /../tool'} would pass for {@code ls} with an argument. */
  private boolean hasBlankInProgram() {
    String path = words().isEmpty() ? "" : words().get(0).text();
    for (int i = 0; i < path.length(); i++) {
      if (isBlank(path.charAt(i))) {
        return true;
      }
    }
    return false;
  }

  static boolean isBlank(char c) {
    return Character.isSpaceChar(c) || Character.isISOControl(c);
  }

  /** Whether a redirect of its own, or of what encloses or launches it, writes a file. */
  public boolean writesFile() {
    return command.writesFile();
  }

  List<Word> words() {
    return command.words();
  }

  /** Whether the program is named without a path, or in a folder of the system. */
  boolean isSystemProgram() {
    return words().get(0).inSystemFolder();
  }

  private static boolean isHarmless(Variable variable) {
    String name = variable.name();
    if (HARMLESS_VARIABLES.contains(name) || name.startsWith("LC_")) {
      return true;
    }
    // Assigning a variable that is already exported changes the environment, and these often are.
    boolean inherited = name.endsWith("_proxy") || name.startsWith("npm_config_");
    return !variable.exported() && !inherited && name.chars().noneMatch(Character::isUpperCase);
  }

  @Override
  public String toString() {
    return display();
  }
}
