package dev.bylaw.internal.shell;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the inside of {@code [[ ]]}, where some operands are evaluated as arithmetic. */
record Conditional(Cursor in, Reading reading, WordReader words, Parser parser) {

  private static final Set<String> NUMERIC = Set.of("-eq", "-ne", "-lt", "-le", "-gt", "-ge");

  void read() {
    Word previous = null;
    for (skipSpace(); !in.acceptWord("]]"); skipSpace()) {
      if (previous != null && previous.isBare("=~")) {
        previous = words.regex();
      } else if (in.atWord()) {
        Word word = words.read();
        operand(previous, word);
        previous = word;
      } else {
        operator();
        previous = null;
      }
    }
  }

  private void skipSpace() {
    in.skipBlanks();
    if (in.peek() == '\n') {
      reading.bashOnly("[[");
      parser.skipLines();
    }
  }

  private void operand(@Nullable Word previous, Word word) {
    if (previous == null) {
      return;
    }
    if (NUMERIC.contains(word.text())) {
      reading.variables().evaluate(previous);
    } else if (NUMERIC.contains(previous.text())
        || (previous.is("-v") && !Cursor.isName(word.text()))) {
      reading.variables().evaluate(word);
    }
  }

  private void operator() {
    if (in.accept("||") || in.accept('>')) {
      reading.bashOnly("[[");
    } else if (!in.accept("&&") && !in.accept('(') && !in.accept(')') && !in.accept('<')) {
      throw in.missing("]]");
    }
  }
}
