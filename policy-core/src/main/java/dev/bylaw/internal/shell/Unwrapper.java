package dev.bylaw.internal.shell;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Adds a simple command to the reading, and then whatever that command launches. */
final class Unwrapper {

  private final Reading reading;
  private Set<String> aliases = Set.of();

  Unwrapper(Reading reading) {
    this.reading = reading;
  }

  boolean definesAliases() {
    return !aliases.isEmpty();
  }

  /**
   * Adds the command.
   *
   * @param direct whether the shell runs it itself, and no wrapper does
   */
  void run(SimpleCommand command, boolean direct) {
    reading.add(command);
    List<Word> words = command.words();
    String program = command.name();
    if (program == null || aliases.contains(words.get(0).text())) {
      command.markOpaque();
      reading.unreadable(command, program == null ? "has a computed program name" : "is an alias");
    }
    if (program == null) {
      return;
    }
    if (direct && reading.variables().anyHoldsFlags()) {
      words.replaceAll(reading.variables()::withHiddenFlags);
    }
    List<Word> arguments = words.subList(1, words.size());
    SimpleCommand outer = reading.launchFrom(command);
    switch (program) {
      case "cd", "pushd", "popd" -> reading.folders().move(command);
      case "eval" -> evaluate(command, withoutDashes(arguments));
      case "trap" -> trap(command, withoutDashes(arguments));
      case "alias" -> alias(command, arguments);
      case "source", "." -> new Shells(reading, command).source(withoutDashes(arguments));
      case "find", "gfind" -> new FindActions(reading, command).read(arguments);
      default -> {
        if (Shells.isShell(program)) {
          new Shells(reading, command).invoke(program, arguments);
        } else if (command.entry().is(Trait.WRAPS)) {
          new WrapperCall(reading, command, command.entry()).read(arguments);
        } else if (command.entry().launches()) {
          lookBehind(command, command.usage());
        } else {
          new Builtins(reading, command).read(program, arguments, direct);
        }
      }
    }
    reading.launchFrom(outer);
    // Elsewhere this spelling names some other program, which may do anything.
    if (!program.equals(command.program())) {
      command.markInert(false);
    }
  }

  private void lookBehind(SimpleCommand command, Usage usage) {
    Program program = usage.program();
    if (program.is(Trait.WRAPS)) {
      new WrapperCall(reading, command, program).read(usage.arguments());
    } else if (program.is(Trait.LAUNCHES)) {
      reading.behind(inner -> new WrapperCall(inner, command, program).read(usage.arguments()));
    } else if (program.is(Trait.RUNS_OPERAND)) {
      List<Word> words = usage.operandAsCommand();
      if (!words.isEmpty() && words.getFirst().literal()) {
        reading.behind(inner -> inner.unwrapper().launch(words));
      }
    }
  }

  /** Adds a command that a wrapper launches. */
  void launch(List<Word> words) {
    reading.enter();
    run(new SimpleCommand(words), false);
    reading.leave();
  }

  /**
   * Tells whether the words of a string for a shell are worth reading. Where a wrapper fills in a
   * part, they are, but that part can add any command.
   */
  boolean isReadable(SimpleCommand command, List<Word> words) {
    boolean readable = true;
    for (Word word : words) {
      if (!word.literal()) {
        reading.unreadable(command, "runs a computed string");
        readable &= !word.has(Word.COMPUTED & ~(Word.INPUT | Word.FOUND));
      }
    }
    return readable;
  }

  /** Marks the words in which a wrapper replaces the placeholder. */
  static List<Word> replacing(List<Word> words, String placeholder, int trait) {
    List<Word> marked = new ArrayList<>(words.size() + 1);
    for (Word word : words) {
      int at = word.text().indexOf(placeholder);
      marked.add(at < 0 ? word : word.with(trait, at));
    }
    return marked;
  }

  private static List<Word> withoutDashes(List<Word> arguments) {
    boolean dashes = !arguments.isEmpty() && arguments.get(0).is("--");
    return dashes ? arguments.subList(1, arguments.size()) : arguments;
  }

  void evaluate(SimpleCommand command, List<Word> words) {
    if (isReadable(command, words)) {
      command.markRunningString();
      reading.script(Word.join(words));
    }
  }

  private void trap(SimpleCommand command, List<Word> arguments) {
    if (arguments.isEmpty()) {
      return;
    }
    reading.markDeferring();
    Word action = arguments.get(0);
    boolean resets = action.is("-") || action.is("-p") || action.is("-l");
    if (!resets && (arguments.size() > 1 || action.has(Word.SPLITS))) {
      evaluate(command, List.of(action));
    }
  }

  /** An alias is read like a function. Its use is not: it may be any part of a command. */
  private void alias(SimpleCommand command, List<Word> arguments) {
    for (Word word : arguments) {
      int equals = word.text().indexOf('=');
      if (equals >= 0 && equals < word.prefixLength()) {
        evaluate(command, List.of(word.from(equals + 1)));
        aliases = aliases.isEmpty() ? new HashSet<>() : aliases;
        aliases.add(word.text().substring(0, equals));
      } else if (word.open()) {
        reading.unreadable(command, "defines a computed alias");
      }
    }
  }
}
