package dev.bylaw.internal.shell;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds where a shell, or {@code source}, takes its commands from. */
record Shells(Reading reading, SimpleCommand command) {

  static final String FED_FROM_INPUT = "runs commands from its input or a substitution";

  private static final Set<String> POSIX = Set.of("sh", "bash", "dash", "ash");

  /** Shells with more syntax that runs commands than this parser knows. */
  private static final Set<String> EXTENDED = Set.of("zsh", "ksh", "mksh");

  private static final Set<String> OTHER =
      Set.of("rbash", "hush", "yash", "ksh93", "csh", "tcsh", "fish");
  private static final Pattern EXTENDED_SYNTAX =
      Pattern.compile("[`(]|(?<![\\w-])=|(?<!\\$)\\{|\\$(?!(?:\\w++|\\{\\w++})(?![\\[:]))");
  private static final Pattern HARMLESS_OPTIONS = Pattern.compile("-[celux]++");

  /** Bash takes these for long options, and other shells for letters. */
  private static final Pattern ONE_DASH_NAME =
      Pattern.compile(
          "-(?:login|no(?:rc|profile|editing)|posix|rcfile|restricted|verbose|\\w++-.*)");

  private static final Pattern STREAM =
      Pattern.compile("-|std(?:in|out|err)|tty|\\d++|environ|cmdline");

  static boolean isShell(String program) {
    return program.contains("sh")
        && (POSIX.contains(program) || EXTENDED.contains(program) || OTHER.contains(program));
  }

  static boolean isSystemShell(Word program) {
    return program.literal() && POSIX.contains(program.lastPathPart()) && program.inSystemFolder();
  }

  void invoke(String shell, List<Word> arguments) {
    boolean string = false;
    boolean input = false;
    boolean harmless = true;
    int index = 0;
    while (index < arguments.size() && isOption(arguments.get(index))) {
      String option = arguments.get(index++).text();
      if (option.equals("--") || option.equals("-")) {
        break;
      }
      if (ONE_DASH_NAME.matcher(option).matches()
          || !(POSIX.contains(shell)
              || HARMLESS_OPTIONS.matcher(option).matches()
              || option.equals("--version"))) {
        reading.unreadable(command, "has an option that shells read differently");
      }
      if (option.equals("--version") || option.equals("--help")) {
        return;
      }
      harmless &= HARMLESS_OPTIONS.matcher(option).matches();
      boolean letters = !option.startsWith("--");
      string |= letters ? option.indexOf('c') > 0 : option.equals("--command");
      input |= letters && option.indexOf('s') > 0;
      for (long n = valuesOf(option); n > 0 && index < arguments.size(); n--) {
        requireFile(arguments.get(index++));
      }
    }
    List<Word> operands = arguments.subList(index, arguments.size());
    if (operands.isEmpty() || input) {
      reading.unreadable(command, FED_FROM_INPUT);
    }
    if (operands.isEmpty()) {
      return;
    }
    if (string) {
      run(shell, operands, harmless);
    } else {
      requireFile(operands.get(0));
    }
  }

  private static boolean isOption(Word word) {
    return word.literal() && (word.text().startsWith("-") || word.text().startsWith("+"));
  }

  private static long valuesOf(String option) {
    if (option.startsWith("--")) {
      return option.equals("--rcfile") || option.equals("--init-file") ? 1 : 0;
    }
    return option.chars().filter(letter -> letter == 'o' || letter == 'O').count();
  }

  private void run(String shell, List<Word> operands, boolean harmless) {
    Word string = operands.get(0);
    if (operands.size() > 1) {
      reading.variables().holds(Variables.POSITIONAL, null);
    }
    int first = reading.commands().size();
    if (reading.unwrapper().isReadable(command, List.of(string))) {
      command.markRunningString();
      reading.script(string.text(), !POSIX.contains(shell) || shell.equals("bash"));
    }
    List<SimpleCommand> inner = reading.commands().subList(first, reading.commands().size());
    if (!POSIX.contains(shell) && inner.stream().anyMatch(Shells::hidesCommands)) {
      reading.unreadable(command, "has syntax that runs commands outside bash");
    }
    boolean understood =
        POSIX.contains(shell) || (EXTENDED.contains(shell) && readsLikeBash(string, inner));
    command.markInert(harmless && understood && string.literal());
  }

  /** To zsh, <code>{rm x}</code> is a group, and {@code *(e:code:)} a glob that runs code. */
  private static boolean hidesCommands(SimpleCommand inner) {
    return Objects.toString(inner.program(), "").startsWith("{")
        || inner.words().stream()
            .anyMatch(word -> word.has(Word.GLOB) && word.text().contains("("));
  }

  /** In zsh, lower-case variables such as {@code path} decide what runs too. */
  private static boolean readsLikeBash(Word string, List<SimpleCommand> commands) {
    return !EXTENDED_SYNTAX.matcher(string.text()).find()
        && commands.stream()
            .flatMap(inner -> inner.variables().stream())
            .noneMatch(variable -> variable.name().chars().anyMatch(Character::isLowerCase));
  }

  void source(List<Word> arguments) {
    if (!arguments.isEmpty()) {
      requireFile(arguments.get(0));
    }
  }

  /** A script in a file is beyond sight like any program. One in a stream comes from this line. */
  private void requireFile(Word script) {
    String name = script.lastPathPart();
    boolean computedName =
        script.has(Word.OPEN | Word.GLOB) && name.chars().anyMatch(c -> "$}*?]".indexOf(c) >= 0);
    Runnable refuse = () -> reading.unreadable(command, FED_FROM_INPUT);
    if (script.has(Word.SUBSTITUTION | Word.PIPE | Word.INPUT) || STREAM.matcher(name).matches()) {
      refuse.run();
    } else if (computedName) {
      reading.variables().unlessFileName(script, refuse);
    } else if (script.has(Word.SPLITS) || script.couldBeOption()) {
      reading.variables().ifSteered(script, refuse);
    }
  }
}
