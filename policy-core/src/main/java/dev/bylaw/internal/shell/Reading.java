package dev.bylaw.internal.shell;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What has been found in one line so far, shared by the parsers of the line and of the strings in
 * it. Two limits keep the work linear: one on nesting, and one on text that is read again.
 */
final class Reading {

  private static final int MAX_DEPTH = 32;

  /** Enough for every level of nesting in a short line, and for two in the longest. */
  private static final long MAX_REREAD = 2 << 20;

  private static final List<String> START = List.of("");

  private final String line;
  private final Programs programs;

  /** The reading of the whole line, which keeps the limits; another reads behind a launcher. */
  private final Reading root;

  private final List<SimpleCommand> commands = new ArrayList<>();
  private final List<Redirection> redirections = new ArrayList<>(0);
  private final List<String> documents = new ArrayList<>(0);
  private final Variables variables;
  private final Folders folders;
  private final Unwrapper unwrapper = new Unwrapper(this);

  private boolean streamsMoved;
  private boolean trustsCat;
  private boolean defers;
  private @Nullable SimpleCommand launcher;
  private @Nullable Set<String> lastingVariables;
  private @Nullable String unreadable;
  private @Nullable String unseen;
  private boolean tooDeep;
  private boolean bash = true;
  private int depth;
  private long rereadBudget;

  Reading(String line, Programs programs) {
    this.line = line;
    this.programs = programs;
    this.root = this;
    this.variables = new Variables(this, null);
    this.folders = new Folders(START);
    this.rereadBudget = Math.min(2L * MAX_DEPTH * line.length(), MAX_REREAD);
  }

  private Reading(Reading outer) {
    this.line = outer.line;
    this.programs = outer.programs;
    this.root = outer.root;
    this.variables = new Variables(this, outer.variables);
    this.folders = new Folders(outer.folders.here());
    this.launcher = outer.launcher;
  }

  Script read() {
    parse(line, Parser::script);
    resolve();
    // Bash and the terminal in front of it disagree on what these characters do.
    if (line.indexOf(0) >= 0 || hasLoneCarriageReturn()) {
      opaque(line, "holds a NUL or a lone carriage return");
    }
    return new Script(commands, redirections, unreadable, unseen, tooDeep);
  }

  private void resolve() {
    variables.resolve();
    if (streamsMoved) {
      commands.forEach(SimpleCommand::takeStreamsForFiles);
    }
    if (trustsCat && redefinesPrograms()) {
      opaque("cat", "may be a function or an alias");
    }
  }

  /** Reads what a launcher runs. That needs no grant, and so cannot make the line unreadable. */
  void behind(Consumer<Reading> launch) {
    Reading inner = new Reading(this);
    launch.accept(inner);
    inner.resolve();
    commands.addAll(inner.commands);
    redirections.addAll(inner.redirections);
  }

  @SuppressWarnings("ReferenceEquality")
  boolean isBehindLauncher() {
    return root != this;
  }

  private boolean hasLoneCarriageReturn() {
    int at = line.indexOf('\r');
    while (at >= 0 && line.startsWith("\n", at + 1)) {
      at = line.indexOf('\r', at + 1);
    }
    return at >= 0;
  }

  /** Reads a string that the current shell runs as commands. */
  void script(String text) {
    script(text, bash);
  }

  /** Reads a string that bash, or else some other shell, runs as commands. */
  void script(String text, boolean byBash) {
    boolean outer = bash;
    bash = byBash;
    nested(text, Parser::script);
    bash = outer;
  }

  /** Reads text in which only expansions count, such as the body of a heredoc. */
  void expansionsIn(String text) {
    if (text.indexOf('$') >= 0 || text.indexOf('`') >= 0) {
      nested(text, Parser::expansions);
    }
  }

  private void nested(String text, Consumer<Parser> rule) {
    reread(text.length());
    enter();
    parse(text, rule);
    leave();
  }

  /** A string that does not parse fails when it is run, and the shell around it goes on. */
  private void parse(String text, Consumer<Parser> rule) {
    int outer = root.depth;
    Parser parser = new Parser(text, this);
    try {
      rule.accept(parser);
    } catch (Stop stop) {
      root.depth = outer;
      if (root.tooDeep && outer > 0) {
        throw stop;
      }
      opaque(parser.rest(), String.valueOf(stop.getMessage()));
    }
  }

  void enter() {
    if (++root.depth > MAX_DEPTH) {
      throw stopTooDeep();
    }
  }

  void leave() {
    root.depth--;
  }

  void reread(int length) {
    root.rereadBudget -= length;
    if (root.rereadBudget < 0) {
      throw stopTooDeep();
    }
  }

  private Stop stopTooDeep() {
    root.tooDeep = true;
    return new Stop("is nested too deeply");
  }

  /** Notes syntax that hides a command from bash which {@code sh} would run. */
  void bashOnly(String syntax) {
    if (!bash) {
      opaque(syntax, "means something else outside bash");
    }
  }

  SimpleCommand add(SimpleCommand command) {
    command.place(this, launcher, folders.here());
    commands.add(command);
    return command;
  }

  /** Applies redirects, which are opened in some folders, to the commands from the index on. */
  void add(
      @Nullable SimpleCommand command,
      List<Redirection.Redirect> redirects,
      int first,
      List<String> openedIn) {
    if (!redirects.isEmpty()) {
      Redirection redirection = new Redirection(command, redirects, openedIn, launcher);
      redirections.add(redirection);
      commands.subList(first, commands.size()).forEach(it -> it.add(redirection));
    }
  }

  /** Makes a command the launcher of those added next, and returns the one before. */
  @Nullable SimpleCommand launchFrom(@Nullable SimpleCommand command) {
    SimpleCommand outer = launcher;
    launcher = command;
    return outer;
  }

  Programs programs() {
    return programs;
  }

  Folders folders() {
    return folders;
  }

  /** Whether {@code cd} may run at other times than the order of the line shows. */
  boolean losesFolder() {
    boolean lost = folders.isRepeated() || (folders.hasMoved() && (defers || redefinesPrograms()));
    return lost || (isBehindLauncher() && root.losesFolder());
  }

  /** Notes a trap, whose commands run at any later time. */
  void markDeferring() {
    defers = true;
  }

  boolean redefinesPrograms() {
    return variables.definesFunctions() || unwrapper.definesAliases();
  }

  /** Notes that a substitution was taken for the text that it gives to {@code cat}. */
  void trustCat() {
    trustsCat = true;
  }

  List<String> documents() {
    return root.documents;
  }

  /** The variables that stay set for the rest of the line, harmless ones aside. */
  Set<String> lastingVariables() {
    if (lastingVariables == null) {
      lastingVariables = Set.of();
      for (SimpleCommand command : commands) {
        for (SimpleCommand.Variable variable : command.variables()) {
          if (variable.lasting() && !variable.isHarmless() && !command.isBehindLauncher()) {
            lastingVariables = lastingVariables.isEmpty() ? new HashSet<>() : lastingVariables;
            lastingVariables.add(variable.name());
          }
        }
      }
    }
    return lastingVariables;
  }

  List<SimpleCommand> commands() {
    return commands;
  }

  Variables variables() {
    return variables;
  }

  Unwrapper unwrapper() {
    return unwrapper;
  }

  /** Applies a redirect to the commands from the index on. */
  void redirect(int first, Output output) {
    for (int i = first; i < commands.size(); i++) {
      commands.get(i).redirect(output);
    }
  }

  /** After {@code 1<notes}, opening {@code /dev/stdout} opens that file for writing. */
  void markStreamsMoved() {
    streamsMoved = true;
  }

  void unreadable(SimpleCommand command, String why) {
    if (isBehindLauncher()) {
      root.unseen = root.unseen == null ? "'" + command.display() + "' " + why : root.unseen;
    } else if (unreadable == null) {
      unreadable = "'" + command.display() + "' " + why;
    }
  }

  /** Adds a command that stands for whatever the text may do. */
  void opaque(String source, String why) {
    SimpleCommand command = add(new SimpleCommand(source));
    command.markOpaque();
    unreadable(command, why);
  }
}
