package dev.bylaw.internal.shell;

import dev.bylaw.internal.shell.Options.Option;
import dev.bylaw.internal.shell.Options.Sorted;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the command that one call of a wrapper or a launcher starts. */
final class WrapperCall {

  /** Searching for a longer placeholder would take more than linear time. */
  private static final int MAX_PLACEHOLDER = 64;

  private static final String UNCERTAIN = "leaves open where its command starts";
  private static final Pattern PLAIN_WORD = Pattern.compile("[\\w./:+%@{}-]++");
  private static final Pattern NUMBER =
      Pattern.compile("(?i)\\s*+[-+]?(?:[.,]?\\d|(?:inf|infinity|nan)[smhd]?$|$)");
  private static final Pattern SPLIT_SYNTAX = Pattern.compile("['\"\\\\$#]");
  private static final Pattern SPLIT_SEPARATOR = Pattern.compile("\\s|\\\\_");

  private final Reading reading;
  private final SimpleCommand command;
  private final Program wrapper;

  /** Whether the call is a launcher's, which need not be as certain as a wrapper's. */
  private final boolean launcher;

  private final Set<Role> roles = EnumSet.noneOf(Role.class);
  private String placeholder = "{}";

  WrapperCall(Reading reading, SimpleCommand command, Program wrapper) {
    this.launcher = !wrapper.is(Trait.WRAPS);
    this.reading = reading;
    this.command = command;
    this.wrapper = wrapper;
  }

  void read(List<Word> arguments) {
    if ((wrapper.is(Trait.JOINS_AFTER_DASHES) || wrapper.is(Trait.AFTER_DASHES))
        && afterDashes(arguments)
        && launcher) {
      return;
    }
    Sorted sorted = sort(arguments);
    if (launcher ? !sorted.aligned() && !wrapper.is(Trait.NO_COMMAND) : !sorted.known()) {
      reading.unreadable(command, UNCERTAIN);
    }
    for (Option option : sorted.options()) {
      Set<Role> itsRoles = option.spec().roles();
      if (!option.sure() && itsRoles.contains(Role.IDLE)) {
        continue;
      }
      Word value = option.value();
      List<Word> rest = arguments.subList(option.end(), arguments.size());
      if (value != null && option.splits()) {
        requireOneWord(value, itsRoles.contains(Role.NUMBER) && !mayStartWithNumber(rest));
      }
      if (value != null && itsRoles.contains(Role.SPLIT)) {
        split(value, rest);
        return;
      }
      roles.addAll(itsRoles);
      itsRoles.forEach(role -> apply(role, value));
    }
    if (roles.contains(Role.SCRIPT) && sorted.operands().size() > 1) {
      reading.variables().holds(Variables.POSITIONAL, null);
    }
    if (roles.contains(Role.IDLE) || roles.contains(Role.SCRIPT)) {
      return;
    }
    boolean none = wrapper.is(Trait.NO_COMMAND) && !roles.contains(Role.DIRECT);
    List<Word> words = none ? List.of() : afterOwnOperands(sorted.operands());
    if (words.isEmpty()) {
      boolean shell = wrapper.is(Trait.SHELL_BY_DEFAULT) || roles.contains(Role.SHELL);
      if (shell && (!reading.isBehindLauncher() || command.isFed())) {
        reading.unreadable(command, Shells.FED_FROM_INPUT);
      }
    } else if (words.size() > 1 && (words.get(0).is("-c") || words.get(0).is("--command"))) {
      // flock and sg take this option after their operand.
      script(words.subList(1, 2));
    } else {
      launch(words);
    }
  }

  /** Reads {@code script -- git push} as util-linux does; to BSD, {@code git} is the log's name. */
  private boolean afterDashes(List<Word> arguments) {
    for (int i = 0; i < arguments.size() - 1; i++) {
      if (arguments.get(i).is("--")) {
        List<Word> words = arguments.subList(i + 1, arguments.size());
        if (wrapper.is(Trait.AFTER_DASHES) || !script(words)) {
          reading.reread(words.size());
          reading.unwrapper().launch(words);
        }
        return true;
      }
    }
    return false;
  }

  /** Where options may follow the operand, a command may instead: BSD's {@code script log ls}. */
  private Sorted sort(List<Word> arguments) {
    Sorted sorted =
        wrapper.options().sort(arguments, launcher ? wrapper.operandsAmongOptions() : 0);
    if (!wrapper.is(Trait.PERMUTES)) {
      return sorted;
    }
    List<Word> operands = sorted.operands();
    boolean commandFollows = operands.size() > 1 && !operands.get(1).text().startsWith("-");
    if (wrapper.ownOperands() > 0 && commandFollows) {
      roles.add(Role.DIRECT);
      return sorted;
    }
    return wrapper.options().sort(arguments, Options.ANY_NUMBER);
  }

  /**
   * An expansion moves the start of the command if it yields an option, several words or none.
   *
   * @param mayBeTrusted whether yielding no word is impossible, or makes the wrapper fail
   */
  private void requireOneWord(Word word, boolean mayBeTrusted) {
    if (mayBeTrusted || launcher) {
      reading.variables().ifSteered(word, () -> reading.unreadable(command, UNCERTAIN));
    } else {
      reading.unreadable(command, UNCERTAIN);
    }
  }

  private static boolean mayStartWithNumber(List<Word> words) {
    return !words.isEmpty()
        && (!words.get(0).literal() || NUMBER.matcher(words.get(0).text()).lookingAt());
  }

  private void apply(Role role, @Nullable Word value) {
    if (value == null) {
      placeholder = role == Role.REPLACE ? "{}" : placeholder;
      return;
    }
    switch (role) {
      case SCRIPT -> script(List.of(value));
      case ENVIRONMENT -> export(value);
      case REPLACE -> replace(value);
      case INTERPRETER -> interpreter(value);
      case PIPE -> pipe(value);
      case OBSCURE -> reading.unreadable(command, "has an option that can run another program");
      default -> {}
    }
  }

  private void replace(Word mark) {
    if (mark.literal() && mark.text().length() <= MAX_PLACEHOLDER) {
      placeholder = mark.text();
    } else {
      reading.unreadable(command, "leaves open where its input goes");
    }
  }

  private void interpreter(Word program) {
    if (!Shells.isSystemShell(program)) {
      reading.unreadable(command, "takes another program for its shell");
      reading.unwrapper().launch(List.of(program));
    }
  }

  private void pipe(Word target) {
    if (target.text().startsWith("|") || target.text().startsWith("!")) {
      script(List.of(target.from(1)));
    } else if (target.couldBecome("|")) {
      reading.unreadable(command, "runs a computed string");
    }
  }

  private List<Word> afterOwnOperands(List<Word> operands) {
    int index = !operands.isEmpty() && operands.get(0).is("-") ? 1 : 0;
    // To env a dash is an option, and to flock it is a file.
    if (wrapper.ownOperands() > 0 && !wrapper.is(Trait.JOINS)) {
      index = 0;
    }
    boolean numberFirst = wrapper.is(Trait.NUMBER_FIRST);
    // The priority of chrt may be left out.
    if (numberFirst && !mayStartWithNumber(operands)) {
      return operands;
    }
    for (int own = index + wrapper.ownOperands(); index < operands.size(); index++) {
      Word word = operands.get(index);
      int equals = word.text().indexOf('=');
      if (index >= own) {
        if (!wrapper.is(Trait.ASSIGNS) || equals < 0 || equals >= word.prefixLength()) {
          break;
        }
        export(word);
      }
      if (word.has(Word.SPLITS) || word.couldBeOption()) {
        List<Word> rest = operands.subList(index + 1, operands.size());
        requireOneWord(word, !word.mayVanish() || (numberFirst && !mayStartWithNumber(rest)));
      }
    }
    return operands.subList(index, operands.size());
  }

  private void export(Word assignment) {
    int equals = assignment.text().indexOf('=');
    String name = equals < 0 ? assignment.text() : assignment.text().substring(0, equals);
    if (!launcher) {
      command.passes(name);
    }
    reading.variables().holds(name, equals < 0 ? null : assignment.from(equals + 1));
    // Bash imports functions under such names, and sudo takes some of them for its command.
    if (name.startsWith("BASH_FUNC_") || name.contains("/")) {
      reading.unreadable(command, "sets something other than a variable");
    }
  }

  private void launch(List<Word> words) {
    boolean joins = wrapper.is(Trait.JOINS) && !roles.contains(Role.DIRECT);
    boolean readsArguments = wrapper.is(Trait.READS_ARGUMENTS);
    // Some wrappers read options again after an operand or an assignment.
    if (words.get(0).text().startsWith("-") || (wrapper.is(Trait.ONE_STRING) && words.size() > 1)) {
      reading.unreadable(command, UNCERTAIN);
    }
    if (joins
        && !(readsArguments
            && words.stream().allMatch(word -> PLAIN_WORD.matcher(word.text()).matches()))) {
      if (readsArguments) {
        reading.unreadable(command, "runs a computed string");
      }
      if (script(words)) {
        return;
      }
    }
    if (roles.contains(Role.SHELL) && words.stream().anyMatch(word -> word.text().contains("$"))) {
      reading.unreadable(command, "has a shell expand its arguments");
    }
    if (joins && words.get(0).text().startsWith(":::")) {
      reading.unreadable(command, Shells.FED_FROM_INPUT);
    }
    List<Word> launched = wrapper.is(Trait.PACKAGES) ? withoutVersion(words) : words;
    reading.unwrapper().launch(readsArguments ? withInput(words, joins) : launched);
  }

  private static List<Word> withoutVersion(List<Word> words) {
    Word program = words.getFirst();
    int version = program.text().indexOf('@', 1);
    if (version < 0 || !program.literal()) {
      return words;
    }
    List<Word> plain = new ArrayList<>(words);
    plain.set(0, new Word(program.text().substring(0, version)));
    return plain;
  }

  private List<Word> withInput(List<Word> words, boolean alwaysReplaces) {
    boolean replaces = roles.contains(Role.REPLACE);
    List<Word> result =
        replaces || alwaysReplaces
            ? Unwrapper.replacing(words, replaces ? placeholder : "{", Word.INPUT)
            : new ArrayList<>(words);
    if (!replaces || roles.contains(Role.APPEND)) {
      result.add(alwaysReplaces ? inputSources(words) : result.size(), Word.APPENDED);
    }
    return result;
  }

  /** The input of parallel takes the place of {@code :::} and what follows it. */
  private static int inputSources(List<Word> words) {
    int index = 1;
    while (index < words.size() && !words.get(index).text().startsWith(":::")) {
      index++;
    }
    return index;
  }

  private boolean script(List<Word> words) {
    // The shell would take such a string for options, and the next argument for the string.
    if (words.get(0).text().startsWith("-") || words.get(0).text().startsWith("+")) {
      reading.unreadable(command, UNCERTAIN);
    }
    boolean readable = reading.unwrapper().isReadable(command, words);
    if (readable) {
      reading.script(Word.join(words), false);
    }
    return readable;
  }

  /** Reads {@code env -S}. Its own quoting is not the shell's, so only blanks are trusted. */
  private void split(Word string, List<Word> rest) {
    if (!reading.unwrapper().isReadable(command, List.of(string))) {
      return;
    }
    if (SPLIT_SYNTAX.matcher(string.text()).find()) {
      reading.unreadable(command, "splits a string with quotes, escapes or variables");
    }
    reading.reread(string.text().length() + rest.size());
    List<Word> words = new ArrayList<>(List.of(command.words().get(0)));
    for (String part : SPLIT_SEPARATOR.split(string.text(), -1)) {
      if (!part.isEmpty()) {
        words.add(new Word(SPLIT_SYNTAX.matcher(part).replaceAll("")));
      }
    }
    words.addAll(rest);
    reading.unwrapper().launch(words);
  }
}
