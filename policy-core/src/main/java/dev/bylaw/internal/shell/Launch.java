package dev.bylaw.internal.shell;

import dev.bylaw.internal.shell.Options.Option;
import dev.bylaw.internal.shell.Options.Sorted;
import dev.bylaw.internal.shell.Wrapper.Role;
import dev.bylaw.internal.shell.Wrapper.Trait;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the command that one call of a {@link Wrapper} launches. */
final class Launch {

  /** Searching for a longer placeholder would take more than linear time. */
  private static final int MAX_PLACEHOLDER = 64;

  private static final String UNCERTAIN = "leaves open where its command starts";
  private static final Pattern PLAIN_WORD = Pattern.compile("[\\w./:+%@{}-]++");
  private static final Pattern SPLIT_SYNTAX = Pattern.compile("['\"\\\\$#]");
  private static final Pattern SPLIT_SEPARATOR = Pattern.compile("\\s|\\\\_");

  private final Reading reading;
  private final SimpleCommand command;
  private final Wrapper wrapper;
  private final Set<Role> roles = EnumSet.noneOf(Role.class);
  private String placeholder = "{}";

  Launch(Reading reading, SimpleCommand command, Wrapper wrapper) {
    this.reading = reading;
    this.command = command;
    this.wrapper = wrapper;
  }

  void read(List<Word> arguments) {
    Sorted sorted = wrapper.options().sort(arguments, wrapper.is(Trait.PERMUTES));
    if (!sorted.certain()) {
      reading.unreadable(command, UNCERTAIN);
    }
    for (Option option : sorted.options()) {
      Role role = wrapper.role(option.name());
      if (role == Role.SPLIT && option.value() != null) {
        split(option.value(), arguments.subList(option.end(), arguments.size()));
        return;
      }
      if (role != null) {
        roles.add(role);
        apply(role, option.value());
      }
    }
    if (roles.contains(Role.IDLE) || roles.contains(Role.SCRIPT)) {
      return;
    }
    boolean none = wrapper.is(Trait.NO_COMMAND) && !roles.contains(Role.DIRECT);
    List<Word> words = none ? List.of() : afterOwnOperands(sorted.operands());
    if (words.isEmpty()) {
      if (wrapper.is(Trait.SHELL_BY_DEFAULT) || roles.contains(Role.SHELL)) {
        reading.unreadable(command, Shells.FED_FROM_INPUT);
      }
    } else if (words.size() > 1 && (words.get(0).is("-c") || words.get(0).is("--command"))) {
      // flock and sg take this option after their operand.
      script(words.subList(1, 2));
    } else {
      launch(words);
    }
  }

  private void apply(Role role, @Nullable Word value) {
    if (value == null) {
      return;
    }
    if (role == Role.SCRIPT) {
      script(List.of(value));
    } else if (role == Role.ENVIRONMENT) {
      export(value);
    } else if (role == Role.REPLACE) {
      if (value.literal() && value.text().length() <= MAX_PLACEHOLDER) {
        placeholder = value.text();
      } else {
        reading.unreadable(command, "leaves open where its input goes");
      }
    }
  }

  private List<Word> afterOwnOperands(List<Word> operands) {
    int index = !operands.isEmpty() && operands.get(0).is("-") ? 1 : 0;
    // To env a dash is an option, and to flock it is a file.
    if (wrapper.ownOperands() > 0 && !wrapper.is(Trait.JOINS)) {
      index = 0;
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
        reading.variables().ifSteered(word, () -> reading.unreadable(command, UNCERTAIN));
      }
    }
    return operands.subList(index, operands.size());
  }

  private void export(Word assignment) {
    int equals = assignment.text().indexOf('=');
    String name = equals < 0 ? assignment.text() : assignment.text().substring(0, equals);
    command.sets(name, true);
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
    if (words.get(0).text().startsWith("-")) {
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
    reading.launcher().launch(readsArguments ? withInput(words, joins) : words);
  }

  private List<Word> withInput(List<Word> words, boolean alwaysReplaces) {
    boolean replaces = roles.contains(Role.REPLACE);
    List<Word> result =
        replaces || alwaysReplaces
            ? Launcher.replacing(words, replaces ? placeholder : "{", Word.INPUT)
            : new ArrayList<>(words);
    if (!replaces || roles.contains(Role.APPEND)) {
      result.add(Word.APPENDED);
    }
    return result;
  }

  private boolean script(List<Word> words) {
    boolean readable = reading.launcher().isReadable(command, words);
    if (readable) {
      reading.script(Word.join(words), false);
    }
    return readable;
  }

  /** Reads {@code env -S}. Its own quoting is not the shell's, so only blanks are trusted. */
  private void split(Word string, List<Word> rest) {
    if (!reading.launcher().isReadable(command, List.of(string))) {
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
    reading.launcher().launch(words);
  }
}
