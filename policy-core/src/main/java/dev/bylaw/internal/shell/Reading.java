package dev.bylaw.internal.shell;

import java.util.ArrayList;
import java.util.List;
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

  private final String line;
  private final List<SimpleCommand> commands = new ArrayList<>();
  private final List<Redirection> redirections = new ArrayList<>(0);
  private final Variables variables = new Variables(this);
  private final Unwrapper unwrapper = new Unwrapper(this);

  private boolean streamsMoved;
  private @Nullable String unreadable;
  private boolean tooDeep;
  private boolean bash = true;
  private int depth;
  private long rereadBudget;

  Reading(String line) {
    this.line = line;
    this.rereadBudget = Math.min(2L * MAX_DEPTH * line.length(), MAX_REREAD);
  }

  Script read() {
    parse(line, Parser::script);
    variables.resolve();
    if (streamsMoved) {
      commands.forEach(SimpleCommand::takeStreamsForFiles);
    }
    // Bash and the terminal in front of it disagree on what these characters do.
    if (line.indexOf(0) >= 0 || hasLoneCarriageReturn()) {
      opaque(line, "holds a NUL or a lone carriage return");
    }
    return new Script(commands, redirections, unreadable, tooDeep);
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
    int outer = depth;
    Parser parser = new Parser(text, this);
    try {
      rule.accept(parser);
    } catch (Stop stop) {
      depth = outer;
      if (tooDeep && depth > 0) {
        throw stop;
      }
      opaque(parser.rest(), String.valueOf(stop.getMessage()));
    }
  }

  void enter() {
    if (++depth > MAX_DEPTH) {
      throw stopTooDeep();
    }
  }

  void leave() {
    depth--;
  }

  void reread(int length) {
    rereadBudget -= length;
    if (rereadBudget < 0) {
      throw stopTooDeep();
    }
  }

  private Stop stopTooDeep() {
    tooDeep = true;
    return new Stop("is nested too deeply");
  }

  /** Notes syntax that hides a command from bash which {@code sh} would run. */
  void bashOnly(String syntax) {
    if (!bash) {
      opaque(syntax, "means something else outside bash");
    }
  }

  SimpleCommand add(SimpleCommand command) {
    commands.add(command);
    return command;
  }

  void add(@Nullable SimpleCommand command, List<Redirection.Redirect> redirects) {
    if (!redirects.isEmpty()) {
      redirections.add(new Redirection(command, redirects));
    }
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
    if (unreadable == null) {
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
