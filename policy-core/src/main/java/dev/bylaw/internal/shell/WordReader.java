package dev.bylaw.internal.shell;

import static dev.bylaw.internal.shell.Cursor.END;

import java.util.regex.Pattern;

/** Reads words, and the commands in their substitutions. */
final class WordReader {

  /** The characters that never need a second look. All beyond ASCII are such. */
  private static final boolean[] PLAIN = new boolean[128];

  static {
    for (int c = 0; c < PLAIN.length; c++) {
      PLAIN[c] = !Cursor.endsWord(c) && "\\'\"`$*?[{".indexOf(c) < 0;
    }
  }

  private static final Pattern OPERATOR = Pattern.compile("[;&|<>\\n]");

  /** Braces expand first, so a dollar, or the backslash between Z and a, is then syntax. */
  private static final Pattern BRACES_MAKING_SYNTAX =
      Pattern.compile("\\$[,}]|\\{[A-Z]\\.\\.[a-z]|\\{[a-z]\\.\\.[A-Z]");

  private final Cursor in;
  private final Reading reading;
  private final Parser parser;
  private final Expansions expansions;

  WordReader(Cursor in, Reading reading, Parser parser) {
    this.in = in;
    this.reading = reading;
    this.parser = parser;
    this.expansions = new Expansions(in, reading, parser);
  }

  Word required() {
    if (!in.atWord()) {
      throw in.missing("a word");
    }
    return read();
  }

  /** Reads a word, which is empty if none starts here. */
  Word read() {
    String text = in.text;
    int start = in.position;
    int end = start;
    while (end < text.length() && (text.charAt(end) >= PLAIN.length || PLAIN[text.charAt(end)])) {
      end++;
    }
    if (endsPlainly(end)) {
      in.position = end;
      return new Word(text.substring(start, end));
    }
    int close = end == start ? closingQuote(start) : -1;
    if (close > 0 && endsPlainly(close + 1)) {
      in.position = close + 1;
      return new Word(text.substring(start + 1, close), Word.QUOTED, close - start - 1);
    }
    return rest(new WordBuilder(), false);
  }

  private boolean endsPlainly(int index) {
    int next = in.rawAt(index);
    return Cursor.endsWord(next) && next != '(' && in.rawAt(index + 1) != '\\' && !opensPipe(index);
  }

  /** Where the quote at the index closes, if all within it stands for itself; else -1. */
  private int closingQuote(int open) {
    if (in.rawAt(open) != '"') {
      return in.rawAt(open) == '\'' ? in.text.indexOf('\'', open + 1) : -1;
    }
    for (int i = open + 1; ; i++) {
      int c = in.rawAt(i);
      if (c == '"' || c == '$' || c == '`' || c == '\\' || c == END) {
        return c == '"' ? i : -1;
      }
    }
  }

  private boolean opensPipe(int index) {
    return (in.rawAt(index) == '<' || in.rawAt(index) == '>') && in.rawAt(index + 1) == '(';
  }

  /** Reads what follows the {@code =} of an assignment. */
  Word value() {
    if (in.peek() != '(') {
      return read();
    }
    WordBuilder word = new WordBuilder();
    array(word);
    return rest(word, false);
  }

  /** Reads the right side of {@code =~}, in which parentheses and bars are ordinary. */
  Word regex() {
    return rest(new WordBuilder(), true);
  }

  /** Reads up to and over the bracket that closes a subscript, and returns what it holds. */
  String subscript() {
    String subscript = expansions.enclosed('[', ']', true);
    // After an assignment and a redirect, bash lets an operator end the word after all.
    if (OPERATOR.matcher(subscript).find()) {
      reading.opaque(subscript, Expansions.AMBIGUOUS);
    }
    return subscript;
  }

  /** Reads {@code ((...))}, unless what starts here is something else. */
  boolean arithmetic() {
    return expansions.arithmetic();
  }

  void expansionsToEnd() {
    WordBuilder ignored = new WordBuilder();
    while (in.peek() != END) {
      expansions.quotedPiece(ignored, false);
    }
  }

  private Word rest(WordBuilder word, boolean regex) {
    while (true) {
      int c = in.peek();
      int start = in.position;
      if (in.atProcessSubstitution()) {
        expansions.process(word);
      } else if (c == '(' && !regex && word.atAssignedValue()) {
        array(word);
      } else if (regex ? c == '(' : atExtendedGlob(c)) {
        in.accept(c == '(' ? "(" : (char) c + "(");
        expansions.enclosed('(', ')', false);
        word.expansion(in.since(start), Word.GLOB | Word.SPLITS);
      } else if (regex && c == '|') {
        reading.bashOnly("[[");
        word.bare(in.takeRaw('|'));
      } else if (Cursor.endsWord(c)) {
        return checked(word.build());
      } else {
        expansions.barePiece(word);
      }
    }
  }

  private Word checked(Word word) {
    if (word.has(Word.BRACES) && BRACES_MAKING_SYNTAX.matcher(word.text()).find()) {
      reading.opaque(word.text(), "has braces that can form another expansion");
    }
    return word;
  }

  private boolean atExtendedGlob(int c) {
    if (c != '*' && c != '?' && c != '+' && c != '@' && c != '!') {
      return false;
    }
    int start = in.position++;
    // Empty parentheses after such a character define a function.
    boolean found = in.accept('(') && in.peek() != ')';
    in.position = start;
    return found;
  }

  private void array(WordBuilder word) {
    int start = in.position++;
    reading.enter();
    for (parser.skipLines(); !in.accept(')'); parser.skipLines()) {
      if (!in.accept('[')) {
        required();
        continue;
      }
      String subscript = subscript();
      if (in.at("=") || in.at("+=")) {
        reading.variables().evaluate(subscript);
      }
      read();
    }
    reading.leave();
    word.expansion(in.since(start), Word.ARRAY | Word.VARIABLE);
  }
}
