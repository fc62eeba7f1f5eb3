package dev.bylaw.internal.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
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
   * @param lasting whether it stays set after the command
   */
  record Variable(String name, boolean exported, boolean lasting) {
    boolean isHarmless() {
      if (HARMLESS_VARIABLES.contains(name) || name.startsWith("LC_")) {
        return true;
      }
      // Assigning a variable that is already exported changes the environment, and these often are.
      boolean inherited = name.endsWith("_proxy") || name.startsWith("npm_config_");
      return !exported && !inherited && name.chars().noneMatch(Character::isUpperCase);
    }
  }

  private static final int DISPLAY_LENGTH = 200;

  private static final Set<String> HARMLESS_VARIABLES =
      Set.of("LANG", "TZ", "TERM", "NO_COLOR", "CI");

  private final List<Word> words;
  private final String source;
  private final @Nullable String program;
  private final @Nullable String name;
  private List<Variable> variables = List.of();
  private Output output = Output.NONE;
  private boolean opaque;
  private boolean inert;
  private boolean runsString;
  private @Nullable String text;
  private @Nullable Reading reading;
  private Program entry = Program.UNKNOWN;
  private @Nullable Usage usage;
  private List<Redirection> redirections = List.of();

  /** The wrapper, launcher or shell that starts it. */
  @Nullable SimpleCommand launcher;

  /** What a pipe feeds it from. Anything but one simple command is a command without words. */
  @Nullable SimpleCommand input;

  /** Whether it has a redirect of its own, other than one that discards its errors. */
  boolean redirected;

  List<String> folders = Folders.UNKNOWN;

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

  /** What the table knows of the program. */
  public Program entry() {
    return entry;
  }

  /** Its words as that entry reads them. */
  public Usage usage() {
    usage =
        usage == null ? new Usage(entry, words.isEmpty() ? List.of(new Word("")) : words) : usage;
    return usage;
  }

  public Surroundings surroundings() {
    return new Surroundings(this, Objects.requireNonNull(reading));
  }

  /** Its own redirects, and those of what encloses or launches it. */
  public List<Redirection> redirections() {
    return redirections;
  }

  /** Whether a launcher such as {@code ssh} runs it, whose grant covers it. */
  public boolean isBehindLauncher() {
    return reading != null && reading.isBehindLauncher();
  }

  /** Whether its arguments name nothing, since it is idle or they were read as commands. */
  public boolean namesNothing() {
    return words.isEmpty() || runsString || (inert && isSystemProgram());
  }

  List<Variable> variables() {
    return variables;
  }

  /** Whether a redirect of its own, or of what encloses or launches it, writes a file. */
  public boolean writesFile() {
    return output == Output.FILE;
  }

  /** Whether it does anything that an allow-list must cover. */
  public boolean needsGrant() {
    boolean idle = words.isEmpty() || (inert && isSystemProgram());
    return (!idle || writesFile() || !grantable()) && !isBehindLauncher();
  }

  /** False if its words do not tell what it does, so that no grant of them may cover it. */
  public boolean grantable() {
    for (Variable variable : variables) {
      if (!variable.isHarmless()) {
        return false;
      }
    }
    return isPlain();
  }

  /** Like {@link #grantable()}, for a grant under which these variables may be set. */
  public boolean grantable(Set<String> allowed) {
    return isPlain() && surroundings().setsOnly(allowed);
  }

  private boolean isPlain() {
    // In the text, the program 'ls /../tool' would pass for ls with an argument.
    String path = words.isEmpty() ? "" : words.get(0).text();
    for (int i = 0; i < path.length(); i++) {
      if (isBlank(path.charAt(i))) {
        return false;
      }
    }
    return !opaque;
  }

  public static boolean isBlank(char c) {
    return (c <= ' ' || c > '~') && (Character.isSpaceChar(c) || Character.isISOControl(c));
  }

  /** Whether the program is named without a path, or in a folder of the system. */
  public boolean isSystemProgram() {
    return words.get(0).inSystemFolder();
  }

  /**
   * Whether the standard program of this name would do nothing of its own: {@code true}, a plain
   * test, or a shell that only runs commands which are listed too.
   */
  boolean inert() {
    return inert;
  }

  /** The unquoted words joined by spaces, without assignments and redirects. */
  public String text() {
    text = text == null ? Word.join(words) : text;
    return text;
  }

  /** The text, with another spelling of the program. */
  public String textWith(String program) {
    String written = words.get(0).text();
    return program.equals(written) ? text() : program + text().substring(written.length());
  }

  /** One short line for messages, never empty. */
  public String display() {
    String full = source.isEmpty() ? text() : source.strip();
    if (!full.isEmpty() && full.length() <= DISPLAY_LENGTH && !hasControl(full)) {
      return full;
    }
    StringBuilder line = new StringBuilder();
    full.codePoints()
        .limit(DISPLAY_LENGTH)
        .forEach(c -> line.appendCodePoint(Character.isISOControl(c) ? ' ' : c));
    if (line.length() < full.length()) {
      line.append("...");
    }
    return full.isEmpty() ? "''" : line.toString();
  }

  private static boolean hasControl(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isISOControl(text.charAt(i))) {
        return true;
      }
    }
    return false;
  }

  void place(Reading reading, @Nullable SimpleCommand launcher, List<String> folders) {
    this.reading = reading;
    this.launcher = launcher;
    this.folders = folders;
    Program listed = name == null ? null : reading.programs().named(name);
    this.entry = listed == null ? Program.UNKNOWN : listed;
  }

  /** False for the name of a function that is being defined, which is no part of the line. */
  boolean isPlaced() {
    return reading != null;
  }

  /** Whether a pipe or a redirect may give it, or what launches it, something to read. */
  boolean isFed() {
    return input != null || redirected || (launcher != null && launcher.isFed());
  }

  void sets(String variable, boolean exported) {
    add(new Variable(variable, exported, true));
  }

  /** Notes a variable that is set only for the program that it runs. */
  void passes(String variable) {
    add(new Variable(variable, true, false));
  }

  private void add(Variable variable) {
    variables = variables.isEmpty() ? new ArrayList<>(2) : variables;
    variables.add(variable);
  }

  void add(Redirection redirection) {
    redirections = redirections.isEmpty() ? new ArrayList<>(1) : redirections;
    redirections.add(redirection);
  }

  void markRunningString() {
    runsString = true;
  }

  void redirect(Output further) {
    output = output.or(further);
  }

  void takeStreamsForFiles() {
    output = output == Output.STREAM ? Output.FILE : output;
  }

  /** Notes that it may run any program or set any variable. */
  void markOpaque() {
    opaque = true;
  }

  void markInert(boolean inert) {
    this.inert = inert;
  }
}
