package dev.bylaw.internal.shell;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A word with its quotes removed. Expansions stay in the text as they were written.
 *
 * @param prefixLength the length of the text before the word turns {@linkplain #open open}; else of
 *     all of it
 */
public record Word(String text, int traits, int prefixLength) {

  static final int QUOTED = 1;
  static final int VARIABLE = 1 << 1;
  static final int SUBSTITUTION = 1 << 2;
  static final int BRACES = 1 << 3;
  static final int GLOB = 1 << 4;

  /** Holds a process substitution, which becomes the path of a pipe. */
  static final int PIPE = 1 << 5;

  /** Holds what {@code xargs} reads. */
  static final int INPUT = 1 << 6;

  /** Holds a path that {@code find} found. */
  static final int FOUND = 1 << 7;

  /** May become several words, or none. */
  static final int SPLITS = 1 << 8;

  /** Consists of expansions that yield numbers. */
  static final int NUMBER = 1 << 9;

  /** Has an {@code =} before any quote or expansion. */
  static final int ASSIGNMENT = 1 << 10;

  /** Holds an array such as {@code (a b)}. */
  static final int ARRAY = 1 << 11;

  /** Is one process substitution and nothing else. */
  static final int ONLY_PIPE = 1 << 12;

  static final int OPEN = VARIABLE | SUBSTITUTION | BRACES | INPUT;
  static final int COMPUTED = OPEN | GLOB | PIPE | FOUND;

  /** The arguments that {@code xargs} appends. */
  public static final Word APPENDED = new Word("", INPUT | SPLITS, 0);

  /** In {@link #asPath}, stands for any text, slashes included. */
  public static final String COMPUTED_PART = "\0";

  private static final Pattern EXPANSION =
      Pattern.compile("\\$(?:\\{[^{}]*+}|\\([^()]*+\\)|\\w++|.)|`[^`]*+`");
  private static final Pattern WILDCARD = Pattern.compile("\\?++|\\[.[^\\[\\]/]*+]");

  private static final Set<String> SYSTEM_FOLDERS = Set.of("/bin/", "/usr/bin/", "/usr/local/bin/");
  private static final Pattern LITERAL_SUFFIX = Pattern.compile("\\$(?:\\w++|\\{\\w++})[\\w./]");

  /** A word that stands for itself. */
  public Word(String text) {
    this(text, 0, text.length());
  }

  /** Whether the program receives exactly this text. */
  public boolean literal() {
    return !has(COMPUTED);
  }

  /** Whether a variable, a substitution, braces or input decide what follows the prefix. */
  public boolean open() {
    return has(OPEN);
  }

  /** Whether a wrapper puts something else in the place of part of the text. */
  public boolean replaced() {
    return has(INPUT | FOUND);
  }

  /** The length of the text that the program receives as it is, before any glob or expansion. */
  public int literalLength() {
    for (int i = 0; i < prefixLength && has(GLOB | PIPE | FOUND); i++) {
      if ("*?[{(".indexOf(text.charAt(i)) >= 0) {
        // A parenthesis follows the character that opens an extended glob or a pipe.
        return text.charAt(i) == '(' ? Math.max(0, i - 1) : i;
      }
    }
    return prefixLength;
  }

  /** Whether the word is open, and the given text starts with its literal prefix. */
  public boolean couldBecome(String other) {
    return open() && other.regionMatches(0, text, 0, prefixLength);
  }

  /** Whether the word names a program without a path, or in a folder of the system. */
  public boolean inSystemFolder() {
    int folderEnd = text.lastIndexOf('/') + 1;
    return folderEnd == 0 || SYSTEM_FOLDERS.contains(text.substring(0, folderEnd));
  }

  /** Whether it may become several words, or none. */
  public boolean splits() {
    return has(SPLITS);
  }

  public boolean isGlob() {
    return has(GLOB);
  }

  /** Whether it becomes the path of a pipe, and nothing else. */
  public boolean isPipe() {
    return has(ONLY_PIPE);
  }

  /** Whether unquoted braces, as in <code>a.{b,c}</code>, are all that makes it open. */
  public boolean hasOnlyBraces() {
    return (traits & (OPEN | QUOTED | PIPE | FOUND)) == BRACES;
  }

  /** One of the words that its braces yield. */
  public Word alternative(String yielded) {
    return new Word(yielded, traits & ~BRACES, yielded.length());
  }

  /**
   * The word as a path, with a star for each wildcard and a {@link #COMPUTED_PART} for the rest.
   */
  public String asPath() {
    String path = text;
    if (has(OPEN | PIPE | FOUND) || (has(GLOB) && text.contains("("))) {
      int known = open() ? prefixLength : literalLength();
      String rest = EXPANSION.matcher(text.substring(known)).replaceAll(COMPUTED_PART);
      path = text.substring(0, known) + COMPUTED_PART + rest;
    }
    if (has(GLOB)) {
      // What is left of a nested bracket could be anything.
      path = WILDCARD.matcher(path).replaceAll("*").replace("[", COMPUTED_PART);
    }
    return path.startsWith("~") ? COMPUTED_PART + path.substring(1) : path;
  }

  boolean has(int anyOf) {
    return (traits & anyOf) != 0;
  }

  boolean is(String literal) {
    return literal() && text.equals(literal);
  }

  /** Whether the word is unquoted and as given, as a reserved word or an operator must be. */
  boolean isBare(String literal) {
    return !has(QUOTED | COMPUTED) && text.equals(literal);
  }

  boolean couldBeOption() {
    return open() && (prefixLength == 0 || text.startsWith("-"));
  }

  /** Whether the word may expand to nothing, so that the next one takes its place. */
  public boolean mayVanish() {
    return open() && has(SPLITS) && prefixLength == 0 && !LITERAL_SUFFIX.matcher(text).lookingAt();
  }

  /** The rest of the word, from an index within its prefix. */
  public Word from(int index) {
    return new Word(text.substring(index), traits, Math.max(0, prefixLength - index));
  }

  /** This word, with a further trait that starts at the index. */
  Word with(int trait, int index) {
    int prefix = (trait & OPEN) == 0 ? prefixLength : Math.min(prefixLength, index);
    return has(trait) && prefix == prefixLength ? this : new Word(text, traits | trait, prefix);
  }

  String lastPathPart() {
    return text.substring(text.lastIndexOf('/') + 1);
  }

  static String join(List<Word> words) {
    StringBuilder joined = new StringBuilder(64);
    for (int i = 0; i < words.size(); i++) {
      Word word = words.get(i);
      if (!word.equals(APPENDED)) {
        joined.append(i == 0 ? "" : " ").append(word.text);
      }
    }
    return joined.toString();
  }
}
