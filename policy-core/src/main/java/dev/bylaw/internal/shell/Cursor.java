package dev.bylaw.internal.shell;

/**
 * A position in shell text. Bash drops a backslash and newline before it forms tokens, so they can
 * stand inside an operator or a reserved word. Every method steps over them unless it says "raw".
 */
final class Cursor {

  static final int END = -1;

  final String text;
  int position;

  Cursor(String text) {
    this.text = text;
  }

  static boolean endsWord(int c) {
    return switch (c) {
      case END, ' ', '\t', '\n', ';', '&', '|', '(', ')', '<', '>' -> true;
      default -> false;
    };
  }

  static boolean startsName(int c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
  }

  static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  /** The length of the variable name that the text starts with. */
  static int nameLength(String text) {
    int end = 0;
    while (end < text.length()
        && (startsName(text.charAt(end)) || (end > 0 && isDigit(text.charAt(end))))) {
      end++;
    }
    return end;
  }

  static boolean isName(String text) {
    return !text.isEmpty() && nameLength(text) == text.length();
  }

  int peek() {
    int c = rawAt(position);
    while (c == '\\' && rawAt(position + 1) == '\n') {
      position += 2;
      c = rawAt(position);
    }
    return c;
  }

  int rawAt(int index) {
    return index < text.length() ? text.charAt(index) : END;
  }

  /** Takes the next raw character, inside a construct that must still be closed. */
  char takeRaw(char closer) {
    if (position >= text.length()) {
      throw missing(String.valueOf(closer));
    }
    return text.charAt(position++);
  }

  char take(char closer) {
    peek();
    return takeRaw(closer);
  }

  boolean accept(char c) {
    if (peek() != c) {
      return false;
    }
    position++;
    return true;
  }

  boolean accept(String token) {
    int start = position;
    for (int i = 0; i < token.length(); i++) {
      if (!accept(token.charAt(i))) {
        position = start;
        return false;
      }
    }
    return true;
  }

  boolean at(String token) {
    int start = position;
    boolean found = accept(token);
    position = start;
    return found;
  }

  boolean acceptWord(String word) {
    int start = position;
    if (accept(word) && endsWord(peek()) && !atProcessSubstitution()) {
      return true;
    }
    position = start;
    return false;
  }

  boolean atProcessSubstitution() {
    int c = peek();
    return (c == '<' && at("<(")) || (c == '>' && at(">("));
  }

  boolean atWord() {
    return !endsWord(peek()) || atProcessSubstitution();
  }

  /** Steps over a variable name, and tells whether there was one. */
  boolean skipName() {
    if (!startsName(peek())) {
      return false;
    }
    do {
      position++;
    } while (startsName(peek()) || isDigit(peek()));
    return true;
  }

  /** Steps over blanks and a comment. Call it only between tokens. */
  void skipBlanks() {
    int c = peek();
    while (c == ' ' || c == '\t') {
      position++;
      c = peek();
    }
    if (c == '#') {
      position = rawLineEnd();
    }
  }

  int rawLineEnd() {
    int end = text.indexOf('\n', position);
    return end < 0 ? text.length() : end;
  }

  /** The text from the index up to here. */
  String since(int start) {
    return text.substring(start, position).replace("\\\n", "");
  }

  void expect(char c) {
    if (!accept(c)) {
      throw missing(String.valueOf(c));
    }
  }

  Stop missing(String what) {
    return new Stop("does not parse: " + what + " is missing");
  }
}
