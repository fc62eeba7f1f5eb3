package dev.bylaw.internal.shell;

import dev.bylaw.internal.shell.Redirection.Redirect;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one simple command: assignments, then words, with redirects anywhere among them. */
record CommandReader(Cursor in, Reading reading, WordReader words, Redirects redirects) {

  /**
   * Reads a command, or the name of the function whose definition starts here.
   *
   * @param input what a pipe feeds it from
   */
  SimpleCommand read(@Nullable SimpleCommand input) {
    boolean redirected = false;
    int start = in.position;
    List<Word> found = new ArrayList<>();
    List<String> assigned = new ArrayList<>(0);
    Output output = Output.NONE;
    List<Redirect> seen = new ArrayList<>(0);
    boolean afterBothStreams = false;
    for (; ; in.skipBlanks()) {
      Word descriptor = null;
      if (in.atWord()) {
        Word word = found.isEmpty() ? assignmentOrProgram(assigned) : words.read();
        if (word == null) {
          continue;
        }
        if (!redirects.isDescriptor(word)) {
          if (afterBothStreams) {
            reading.bashOnly("&>");
          }
          found.add(word);
          continue;
        }
        descriptor = word;
      } else if (!redirects.atOperator()) {
        break;
      }
      afterBothStreams |= in.peek() == '&';
      redirected |= descriptor == null || !descriptor.is("2") || !in.at(">/dev/null");
      output = output.or(redirects.read(descriptor, seen));
    }
    if (in.peek() == '(' && found.size() == 1 && assigned.isEmpty()) {
      return new SimpleCommand(found);
    }
    if (in.position == start) {
      throw in.missing("a command");
    }
    // A message should show the assignment or redirect that keeps a command from being granted.
    boolean wordsSayAll = !found.isEmpty() && assigned.isEmpty() && output == Output.NONE;
    SimpleCommand command = new SimpleCommand(found, wordsSayAll ? "" : in.since(start));
    command.input = input;
    command.redirected = redirected;
    int first = reading.commands().size();
    add(command, assigned, output);
    reading.add(command, seen, first, command.folders);
    return command;
  }

  private void add(SimpleCommand command, List<String> assigned, Output output) {
    int first = reading.commands().size();
    boolean runsProgram = !command.words().isEmpty();
    for (String name : assigned) {
      if (runsProgram) {
        command.passes(name);
      } else {
        command.sets(name, false);
      }
    }
    if (runsProgram) {
      reading.unwrapper().run(command, true);
    } else {
      reading.add(command);
    }
    if (output != Output.NONE) {
      reading.redirect(first, output);
    }
  }

  /** Returns the next word, unless it is an assignment. */
  private @Nullable Word assignmentOrProgram(List<String> assigned) {
    int start = in.position;
    if (!in.skipName() || (in.peek() != '[' && in.peek() != '=' && !in.at("+="))) {
      in.position = start;
      return words.read();
    }
    String name = in.since(start);
    // Where an assignment may stand, brackets hold blanks and operators like quotes do.
    String subscript = in.accept('[') ? words.subscript() : null;
    if (!in.accept('=') && !in.accept("+=")) {
      words.read();
      return new Word(in.since(start)).with(Word.GLOB, 0);
    }
    if (subscript != null) {
      reading.bashOnly(name + "[");
      reading.variables().evaluate(subscript);
    }
    assigned.add(name);
    reading.variables().holds(name, words.value());
    return null;
  }

  /** Adds a reserved word that rules treat as a program. */
  void keyword(String name) {
    reading.add(new SimpleCommand(List.of(new Word(name))));
  }

  /** Reads the redirects after a compound command, whose commands start at the index. */
  void redirectsOfCompound(int first, int start, List<String> folders) {
    List<Redirect> seen = new ArrayList<>(0);
    Output output = Output.NONE;
    for (in.skipBlanks(); ; in.skipBlanks()) {
      Word descriptor = null;
      if (Cursor.isDigit(in.peek()) || in.peek() == '{') {
        descriptor = words.read();
        if (!redirects.isDescriptor(descriptor)) {
          throw in.missing(";");
        }
      } else if (!redirects.atOperator()) {
        break;
      }
      output = output.or(redirects.read(descriptor, seen));
    }
    if ((output != Output.NONE || !seen.isEmpty()) && reading.commands().size() == first) {
      reading.add(new SimpleCommand(in.since(start)));
    }
    reading.add(null, seen, first, folders);
    if (output != Output.NONE) {
      reading.redirect(first, output);
    }
  }
}
