package dev.bylaw.internal.shell;

import java.util.regex.Pattern;

/** Reads the pieces of a word: quotes, and everything that starts with a dollar or a backquote. */
record Expansions(Cursor in, Reading reading, Parser parser) {

  static final String AMBIGUOUS = "is nested in a way that shells read differently";

  /** In a quoted expansion, bash drops inner quotes first, which can join these into syntax. */
  private static final Pattern REQUOTED = Pattern.compile("\\$[\"\\\\]|`[^`]*\\\\\"");

  /** Reads one piece outside quotes. */
  void barePiece(WordBuilder word) {
    int start = in.position;
    char c = in.takeRaw(' ');
    switch (c) {
      case '\\' -> word.quoted(in.rawAt(in.position) == Cursor.END ? c : in.takeRaw(c));
      case '\'' -> word.quoted(singleQuoted());
      case '"' -> doubleQuoted(word);
      case '`' -> backquoted(word, start, false, Word.SPLITS);
      case '$' -> {
        if (in.accept('\'')) {
          word.quoted(ansiQuoted());
        } else if (in.accept('"')) {
          doubleQuoted(word);
        } else if (!dollar(word, start, false, false)) {
          word.bare(c);
        }
      }
      default -> word.bare(c);
    }
  }

  /** Reads one piece of a double-quoted string, or of a heredoc. */
  void quotedPiece(WordBuilder word, boolean inString) {
    int start = in.position;
    char c = in.take('"');
    if (c == '`') {
      backquoted(word, start, inString, 0);
    } else if (c == '\\' && isEscaped(in.rawAt(in.position), inString)) {
      word.quoted(in.takeRaw('"'));
    } else if (c != '$' || !dollar(word, start, true, inString)) {
      word.quoted(c);
    }
  }

  private static boolean isEscaped(int c, boolean inString) {
    return c == '$' || c == '`' || c == '\\' || (c == '"' && inString);
  }

  private String singleQuoted() {
    int start = in.position;
    int end = in.text.indexOf('\'', start);
    if (end < 0) {
      throw in.missing("'");
    }
    in.position = end + 1;
    return in.text.substring(start, end);
  }

  private String ansiQuoted() {
    int start = in.position;
    for (char c = in.takeRaw('\''); c != '\''; c = in.takeRaw('\'')) {
      if (c == '\\' && in.takeRaw('\'') == '\'') {
        reading.bashOnly("$'\\''");
      }
    }
    return AnsiEscapes.decode(in.text.substring(start, in.position - 1));
  }

  private void doubleQuoted(WordBuilder word) {
    word.quoted("");
    while (!in.accept('"')) {
      quotedPiece(word, true);
    }
  }

  private void backquoted(WordBuilder word, int start, boolean inString, int splits) {
    StringBuilder commands = new StringBuilder();
    for (char c = in.take('`'); c != '`'; c = in.take('`')) {
      boolean escape = c == '\\' && isEscaped(in.rawAt(in.position), inString);
      commands.append(escape ? in.takeRaw('`') : c);
    }
    reading.script(commands.toString());
    word.expansion(in.since(start), Word.SUBSTITUTION | splits);
  }

  void process(WordBuilder word) {
    int start = in.position++;
    in.expect('(');
    parser.substitution(')');
    word.expansion(in.since(start), Word.PIPE);
  }

  /** Reads what follows a dollar, and tells whether that made it an expansion. */
  private boolean dollar(WordBuilder word, int start, boolean quoted, boolean inString) {
    int splits = quoted ? 0 : Word.SPLITS;
    int c = in.peek();
    int kind;
    String document = c == '(' && inString ? CatDocument.read(in) : null;
    if (document != null) {
      reading.trustCat();
      word.quoted(document);
      return true;
    }
    if (c == '(') {
      kind = parenthesized(splits);
    } else if (in.accept('[')) {
      reading.bashOnly("$[");
      reading.variables().evaluate(enclosed('[', ']', true));
      kind = Word.VARIABLE | Word.NUMBER;
    } else if (in.accept('{')) {
      kind = braced(start, quoted) | splits;
    } else if (in.skipName()) {
      kind = Word.VARIABLE | splits;
    } else if (isSpecialParameter(c)) {
      in.position++;
      boolean number = c == '#' || c == '?' || c == '$' || c == '!';
      kind = Word.VARIABLE | (number ? Word.NUMBER : c == '@' ? Word.SPLITS : splits);
      // Without a background job, $! is empty.
      kind |= c == '!' ? splits : 0;
    } else {
      return false;
    }
    word.expansion(in.since(start), kind);
    return true;
  }

  private static boolean isSpecialParameter(int c) {
    return Cursor.isDigit(c) || (c > 0 && "@*#?$!-".indexOf(c) >= 0);
  }

  private int parenthesized(int splits) {
    if (arithmetic()) {
      return Word.VARIABLE | Word.NUMBER;
    }
    int start = in.position;
    boolean doubled = in.at("((");
    in.expect('(');
    parser.substitution(')');
    if (doubled) {
      reading.opaque("$" + in.since(start), "may be arithmetic or a subshell");
    }
    boolean count = Variables.isCount(in.text, start, in.position);
    return Word.SUBSTITUTION | splits | (count ? Word.NUMBER : 0);
  }

  /** Like bash, takes {@code ((} for arithmetic unless its parentheses close apart. */
  boolean arithmetic() {
    int start = in.position;
    if (!in.accept("((")) {
      return false;
    }
    String expression = enclosed('(', ')', true);
    if (in.accept(')')) {
      reading.variables().evaluate(expression);
      return true;
    }
    reading.reread(in.position - start);
    in.position = start;
    return false;
  }

  private int braced(int start, boolean quoted) {
    if (in.accept('|') || in.peek() == ' ' || in.peek() == '\t' || in.peek() == '\n') {
      parser.substitution('}');
      return Word.SUBSTITUTION;
    }
    boolean indirect = !in.at("!}") && in.accept('!');
    boolean length = !in.at("#}") && in.accept('#');
    String name = parameterName();
    String subscript = in.accept('[') ? enclosed('[', ']', true) : "";
    boolean all = subscript.equals("@") || subscript.equals("*");
    if (!all) {
      reading.variables().evaluate(subscript);
    }
    boolean assigns = in.at("=") || in.at(":=");
    boolean slice = in.at(":") && !assigns && !in.at(":-") && !in.at(":+") && !in.at(":?");
    String operation = enclosed('}', '}', quoted || slice);
    if (slice) {
      reading.variables().evaluate(operation);
    }
    if (quoted && operation.contains("\"") && REQUOTED.matcher(operation).find()) {
      reading.opaque(in.since(start), AMBIGUOUS);
    }
    if (operation.equals("@P") || (indirect && assigns)) {
      reading.opaque(in.since(start), "runs or sets what a variable holds");
    } else if (assigns) {
      reading.variables().setBy(in.since(start), name);
    } else if (indirect && !(all && operation.isEmpty())) {
      reading.variables().evaluate("$" + name);
    }
    boolean several = name.equals("@") || subscript.equals("@") || operation.contains("@");
    return Word.VARIABLE | (length ? Word.NUMBER : 0) | (several && !length ? Word.SPLITS : 0);
  }

  private String parameterName() {
    int start = in.position;
    if (Cursor.isDigit(in.peek())) {
      while (Cursor.isDigit(in.peek())) {
        in.position++;
      }
    } else if (!in.skipName()) {
      if (!isSpecialParameter(in.peek()) || in.at("$(") || in.at("${")) {
        throw in.missing("a variable's name");
      }
      in.position++;
    }
    return in.since(start);
  }

  /**
   * Reads up to and over the closing character, and returns the text before it.
   *
   * @param weakQuotes whether single quotes only group here, and what they hold is still expanded
   */
  String enclosed(char opener, char closer, boolean weakQuotes) {
    reading.enter();
    int start = in.position;
    WordBuilder ignored = new WordBuilder();
    for (int open = 0; in.peek() != closer || open > 0; ) {
      int c = in.peek();
      int from = in.position;
      if (c == Cursor.END) {
        throw in.missing(String.valueOf(closer));
      } else if (c == closer || c == opener) {
        open += in.takeRaw(closer) == closer ? -1 : 1;
      } else if (!enclosedPiece(ignored, closer, weakQuotes)) {
        reading.opaque(in.since(from), AMBIGUOUS);
      }
    }
    String text = in.since(start);
    in.position++;
    reading.leave();
    return text;
  }

  /** Reads one piece, and tells whether every shell would end it, and what encloses it, alike. */
  private boolean enclosedPiece(WordBuilder word, char closer, boolean weakQuotes) {
    int start = in.position;
    int c = in.peek();
    boolean arithmetic = weakQuotes && closer == ')';
    boolean pattern = !weakQuotes && closer == ')';
    if (weakQuotes && (c == '\'' || in.at("$'"))) {
      return weaklyQuoted();
    }
    if (!arithmetic && in.atProcessSubstitution()) {
      process(word);
      return !weakQuotes && !pattern;
    }
    if (weakQuotes && c == '$') {
      quotedPiece(word, false);
    } else {
      barePiece(word);
    }
    // Bash finds the end of a pattern's group, or of braces, without regard to what is nested.
    if (pattern && c == '$') {
      return in.since(start).chars().noneMatch(inner -> inner == '(' || inner == ')');
    }
    return c != '}' || closer != ']';
  }

  private boolean weaklyQuoted() {
    boolean ansi = in.accept('$');
    in.expect('\'');
    String content = ansi ? ansiQuoted() : singleQuoted();
    reading.expansionsIn(content);
    return !content.contains("}") && !content.contains("\"") && !(ansi && content.endsWith("$"));
  }
}
