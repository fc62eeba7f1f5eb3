package dev.bylaw.internal.shell;

import java.util.List;

/** Finds the commands in the {@code -exec} actions of {@code find}, and in their kin. */
record FindActions(Reading reading, SimpleCommand command) {

  private static final String COMPUTED = "may be given a computed action";

  void read(List<Word> arguments) {
    boolean afterExpansion = false;
    for (int index = 0; index < arguments.size(); index++) {
      Word word = arguments.get(index);
      if (startsAction(arguments, index)) {
        index = action(arguments, index + 1);
      } else if (word.open()) {
        afterExpansion = true;
        if (word.has(Word.SPLITS) && word.couldBeOption()) {
          reading.variables().ifSteered(word, () -> reading.unreadable(command, COMPUTED));
        }
      } else if (afterExpansion && endsAction(arguments, index)) {
        reading.unreadable(command, COMPUTED);
      }
    }
  }

  /** In {@code -name -exec -print} the word is a value: what follows it is no program. */
  private boolean startsAction(List<Word> arguments, int index) {
    if (!isAction(arguments.get(index)) || index + 1 == arguments.size()) {
      return false;
    }
    if (index > 0 && arguments.get(index - 1).is("-fprintf")) {
      reading.unreadable(command, COMPUTED);
    }
    Word next = arguments.get(index + 1);
    boolean primary = next.literal() && next.text().startsWith("-") && next.text().indexOf('/') < 0;
    return !primary && !next.is("(") && !next.is(")") && !next.is("!") && !next.is(",");
  }

  private static boolean isAction(Word word) {
    return switch (word.text()) {
      case "-exec", "-execdir", "-ok", "-okdir" -> true;
      default -> false;
    };
  }

  static boolean endsAction(List<Word> arguments, int index) {
    Word word = arguments.get(index);
    return word.is(";")
        || (word.is("+") && index > 0 && arguments.get(index - 1).text().equals("{}"));
  }

  /** Launches the action that starts at the index, and returns where it ends. */
  private int action(List<Word> arguments, int start) {
    boolean afterExpansion = false;
    int end = start;
    for (; end < arguments.size() && !endsAction(arguments, end); end++) {
      // An expansion may be the semicolon that ends this action before the next.
      if (afterExpansion && isAction(arguments.get(end))) {
        reading.unreadable(command, COMPUTED);
      }
      afterExpansion |= arguments.get(end).couldBecome(";");
    }
    if (end > start) {
      List<Word> words = Unwrapper.replacing(arguments.subList(start, end), "{}", Word.FOUND);
      reading.unwrapper().launch(words);
    }
    return end;
  }
}
