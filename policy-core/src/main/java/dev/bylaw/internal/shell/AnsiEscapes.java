package dev.bylaw.internal.shell;

/** Decodes the inside of {@code $'...'}. */
final class AnsiEscapes {

  private static final String NAMES = "abeEfnrtv\\'\"?";
  private static final String VALUES = "\007\b\033\033\f\n\r\t\013\\'\"?";

  private final String text;
  private final StringBuilder decoded = new StringBuilder();
  private int position;

  private AnsiEscapes(String text) {
    this.text = text;
  }

  static String decode(String text) {
    return new AnsiEscapes(text).decode();
  }

  private String decode() {
    while (position < text.length()) {
      char c = text.charAt(position++);
      if (c == '\\' && position < text.length()) {
        escape(text.charAt(position++));
      } else {
        decoded.append(c);
      }
    }
    // Bash keeps the result in a C string, so a NUL ends it.
    int nul = decoded.indexOf("\0");
    return nul < 0 ? decoded.toString() : decoded.substring(0, nul);
  }

  private void escape(char c) {
    if (NAMES.indexOf(c) >= 0) {
      decoded.append(VALUES.charAt(NAMES.indexOf(c)));
    } else if (c >= '0' && c <= '7') {
      position--;
      decoded.append((char) (number(8, 3) & 0xff));
    } else if (c == 'x' && skip('{')) {
      decoded.append((char) (number(16, text.length()) & 0xff));
      skip('}');
    } else if ((c == 'x' || c == 'u' || c == 'U') && digit(16) >= 0) {
      int value = number(16, c == 'x' ? 2 : c == 'u' ? 4 : 8);
      // Bash writes nothing for a value beyond 31 bits.
      if (value >= 0) {
        decoded.appendCodePoint(Math.min(value, Character.MAX_CODE_POINT));
      }
    } else if (c == 'c' && position < text.length()) {
      char control = text.charAt(position++);
      decoded.append((char) (control == '?' ? 0x7f : control & 0x1f));
      if (control == '\\') {
        skip('\\');
      }
    } else {
      decoded.append('\\').append(c);
    }
  }

  private boolean skip(char c) {
    boolean found = position < text.length() && text.charAt(position) == c;
    position += found ? 1 : 0;
    return found;
  }

  private int number(int radix, int maxDigits) {
    int value = 0;
    for (int digits = 0; digits < maxDigits && digit(radix) >= 0; digits++, position++) {
      value = value * radix + digit(radix);
    }
    return value;
  }

  private int digit(int radix) {
    boolean ascii = position < text.length() && text.charAt(position) < 128;
    return ascii ? Character.digit(text.charAt(position), radix) : -1;
  }
}
