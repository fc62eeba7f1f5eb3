package dev.bylaw.internal.shell;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A program with its arguments. Whatever else has an effect is a command without words: a bare
 * assignment or redirect, a loop's variable, or text that does not parse. A command no longer
 * changes once {@link Script#parse} has returned.
 */
public final class SimpleCommand {

  /**
   * A variable that a command sets or unsets.
   *
   * @param exported whether the command also puts it in programs' environment
   */
  public record Variable(String name, boolean exported) {}

  private static final int DISPLAY_LENGTH = 200;

  private final List<Word> words;
  private final String source;
  private final @Nullable String program;
  private final @Nullable String name;
  private List<Variable> variables = List.of();
  private Output output = Output.NONE;
  private boolean opaque;
  private boolean inert;

  SimpleCommand(List<Word> words) {
    this(words, "");
  }

  SimpleCommand(String source) {
    this(List.of(), source);
  }

  /** The source, unless it is empty, is displayed in place of the words. */
  SimpleCommand(List<Word> words, String source) {
    this.words = words;
    this.source = source;
    this.program = words.isEmpty() ? null : programOf(words.get(0));
    this.name = program == null ? null : ProgramName.of(program);
  }

  private static @Nullable String programOf(Word word) {
    String last = word.lastPathPart();
    // A lone tilde stands for a variable's value.
    boolean tilde = last.startsWith("~") && last.length() == word.text().length();
    return word.literal() && !tilde ? last : null;
  }

  /** The program as written, then its arguments. */
  public List<Word> words() {
    return words;
  }

  /** The program's last path part; null if it is computed or there is none. */
  public @Nullable String program() {
    return program;
  }

  /** The program's {@link ProgramName}; null if it is computed or there is none. */
  public @Nullable String name() {
    return name;
  }

  public List<Variable> variables() {
    return variables;
  }

  /** Whether a redirect of its own, or of what encloses or launches it, writes a file. */
  public boolean writesFile() {
    return output == Output.FILE;
  }

  /** Whether it may run any program or set any variable. */
  public boolean opaque() {
    return opaque;
  }

  /**
   * Whether the standard program of this name would do nothing of its own: {@code true}, a plain
   * test, or a shell that only runs commands which are listed too.
   */
  public boolean inert() {
    return inert;
  }

  /** The unquoted words, joined by spaces. */
  public String text() {
    return Word.join(words);
  }

  /** One short line for messages, never empty. */
  public String display() {
    String full = source.isEmpty() ? text() : source.strip();
    StringBuilder line = new StringBuilder();
    full.codePoints()
        .limit(DISPLAY_LENGTH)
        .forEach(c -> line.appendCodePoint(Character.isISOControl(c) ? ' ' : c));
    if (line.length() < full.length()) {
      line.append("...");
    }
    return full.isEmpty() ? "''" : line.toString();
  }

  void sets(String variable, boolean exported) {
    if (variables.isEmpty()) {
      variables = new ArrayList<>(2);
    }
    variables.add(new Variable(variable, exported));
  }

  void redirect(Output further) {
    output = output.or(further);
  }

  void takeStreamsForFiles() {
    output = output == Output.STREAM ? Output.FILE : output;
  }

  void markOpaque() {
    opaque = true;
  }

  void markInert(boolean inert) {
    this.inert = inert;
  }
}
