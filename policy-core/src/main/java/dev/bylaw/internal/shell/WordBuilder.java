package dev.bylaw.internal.shell;

/** Collects the pieces of a word that is more than plain characters. */
final class WordBuilder {

  private final StringBuilder text = new StringBuilder(32);
  private int traits;
  private int prefixLength = Integer.MAX_VALUE;
  private int numberLength;
  private int pipeLength = -1;
  private int firstBrace = -1;
  private boolean braceList;
  private boolean bracket;

  void quoted(CharSequence piece) {
    traits |= Word.QUOTED;
    text.append(piece);
  }

  void quoted(char c) {
    traits |= Word.QUOTED;
    text.append(c);
  }

  /** Adds an unquoted character, which may be part of a glob or of braces. */
  void bare(char c) {
    switch (c) {
      case '*', '?' -> traits |= Word.GLOB | Word.SPLITS;
      case '[' -> bracket = true;
      case ']' -> traits |= bracket ? Word.GLOB | Word.SPLITS : 0;
      case '{' -> firstBrace = firstBrace < 0 ? text.length() : firstBrace;
      case ',' -> braceList |= firstBrace >= 0;
      case '.' -> braceList |= firstBrace >= 0 && endsWith('.');
      case '}' -> {
        if (braceList) {
          traits |= Word.BRACES | Word.SPLITS;
          prefixLength = Math.min(prefixLength, firstBrace);
        }
      }
      case '=' -> traits |= (traits & (Word.QUOTED | Word.OPEN)) == 0 ? Word.ASSIGNMENT : 0;
      default -> {}
    }
    text.append(c);
  }

  /** Adds an expansion as it was written. */
  void expansion(String source, int kind) {
    if ((kind & Word.OPEN) != 0) {
      // $IFS holds a blank, so what follows it is an argument of its own.
      boolean separates =
          (kind & Word.SPLITS) != 0 && (source.startsWith("$IFS") || source.startsWith("${IFS"));
      prefixLength = Math.min(prefixLength, separates ? 0 : text.length());
    }
    if ((kind & Word.NUMBER) != 0) {
      numberLength += source.length();
    }
    if (kind == Word.PIPE && text.isEmpty()) {
      pipeLength = source.length();
    }
    traits |= kind & ~Word.NUMBER;
    text.append(source);
  }

  boolean atAssignedValue() {
    return (traits & Word.ASSIGNMENT) != 0 && endsWith('=');
  }

  private boolean endsWith(char c) {
    return !text.isEmpty() && text.charAt(text.length() - 1) == c;
  }

  Word build() {
    int length = text.length();
    int whole =
        (length > 0 && numberLength == length ? Word.NUMBER : 0)
            | (pipeLength == length ? Word.ONLY_PIPE : 0);
    return new Word(text.toString(), traits | whole, Math.min(prefixLength, length));
  }
}
