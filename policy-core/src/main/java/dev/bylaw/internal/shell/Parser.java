package dev.bylaw.internal.shell;

import static dev.bylaw.internal.shell.Cursor.END;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Bash's grammar of lists and compound commands, by recursive descent. It builds no tree: which
 * branch runs is never known, so each simple command goes straight to the {@link Reading}.
 */
final class Parser {

  private static final String[] RESERVED =
      ("{ [[ if for select while until case function coproc time !"
              + " } ]] then elif else fi do done esac in")
          .split(" ", -1);
  private static final Set<String> OPENERS =
      Set.of("{", "[[", "if", "for", "select", "while", "until", "case");
  private static final Set<String> CLOSERS =
      Set.of("}", "]]", "then", "elif", "else", "fi", "do", "done", "esac", "in");

  private final Cursor in;
  private final Reading reading;
  private final WordReader words;
  private final Redirects redirects;
  private final CommandReader commands;
  private int commandStart;

  Parser(String text, Reading reading) {
    this.in = new Cursor(text);
    this.reading = reading;
    this.words = new WordReader(in, reading, this);
    this.redirects = new Redirects(in, reading, words);
    this.commands = new CommandReader(in, reading, words, redirects);
  }

  void script() {
    list();
    if (in.peek() != END) {
      throw new Stop("does not parse: unexpected " + (char) in.peek());
    }
    redirects.requireNoHeredoc();
  }

  void expansions() {
    words.expansionsToEnd();
  }

  /** The text from the start of the command that was being read. */
  String rest() {
    return in.text.substring(commandStart);
  }

  /** Reads the commands of a substitution, and its closing character. */
  void substitution(char closer) {
    int outerStart = commandStart;
    reading.enter();
    List<String> folders = reading.folders().here();
    redirects.inSubstitution(this::list);
    if (closer == ')') {
      reading.folders().returnTo(folders);
    }
    in.expect(closer);
    reading.leave();
    commandStart = outerStart;
  }

  /** Steps over blanks, comments, newlines and the heredocs that follow them. */
  void skipLines() {
    in.skipBlanks();
    while (in.accept('\n')) {
      redirects.readHeredocs();
      in.skipBlanks();
    }
  }

  /** Reads commands up to whatever closes the list, and tells whether there were any. */
  private boolean list() {
    boolean any = false;
    do {
      skipLines();
      if (in.peek() == END || in.peek() == ')' || atCaseEnd() || CLOSERS.contains(reserved())) {
        break;
      }
      any = true;
      andOr();
    } while (!atCaseEnd() && (in.accept(';') || in.accept('&') || in.peek() == '\n'));
    return any;
  }

  /** Only within a chain of {@code &&} is a {@code cd} known to have succeeded. */
  private void andOr() {
    SimpleCommand last = pipeline();
    Folders folders = reading.folders();
    List<String> possible = folders.here();
    boolean succeeding = true;
    for (boolean and = in.accept("&&"); and || in.accept("||"); and = in.accept("&&")) {
      succeeding &= and;
      if (succeeding) {
        folders.succeeded(last);
      } else {
        folders.returnTo(possible);
      }
      skipLines();
      last = pipeline();
      possible = Folders.either(possible, folders.here());
    }
    folders.returnTo(possible);
  }

  private boolean atCaseEnd() {
    return in.peek() == ';' && (in.at(";;") || in.at(";&"));
  }

  /** Returns the simple command, if the pipeline is nothing more. */
  private @Nullable SimpleCommand pipeline() {
    boolean prefixed = false;
    while (in.acceptWord("!") || timeKeyword()) {
      prefixed = true;
      in.skipBlanks();
    }
    if (prefixed && (in.peek() == END || in.peek() == '\n' || in.peek() == ';')) {
      return null;
    }
    SimpleCommand last = command(null);
    boolean alone = !prefixed;
    while (in.peek() == '|' && !in.at("||")) {
      in.position++;
      boolean withErrors = in.accept('&');
      skipLines();
      last = command(last == null || withErrors ? new SimpleCommand("") : last);
      alone = false;
    }
    return alone ? last : null;
  }

  /** Before a plain program, {@code time} is left to be read like any other wrapper. */
  private boolean timeKeyword() {
    int start = in.position;
    if (!in.acceptWord("time")) {
      return false;
    }
    in.skipBlanks();
    in.acceptWord("-p");
    in.skipBlanks();
    in.acceptWord("--");
    in.skipBlanks();
    int next = in.position;
    boolean plain = in.peek() == '-' || (reserved().isEmpty() && in.skipName() && in.at(" "));
    plain |= in.position > next && in.peek() == END;
    in.position = plain ? start : next;
    if (!plain) {
      commands.keyword("time");
    }
    return !plain;
  }

  /** Returns the command if it is a simple one. */
  private @Nullable SimpleCommand command(@Nullable SimpleCommand input) {
    commandStart = in.position;
    SimpleCommand simple = null;
    if (in.acceptWord("coproc")) {
      coprocess();
    } else if (in.acceptWord("function")) {
      in.skipBlanks();
      function(words.required());
    } else if (atCompound()) {
      compound();
    } else {
      simple = commands.read(input);
      if (!simple.isPlaced()) {
        function(simple.words().getFirst());
        simple = null;
      }
    }
    in.skipBlanks();
    return simple;
  }

  private String reserved() {
    int start = in.position;
    int first = in.peek();
    for (String word : RESERVED) {
      if (word.charAt(0) == first && in.acceptWord(word)) {
        in.position = start;
        return word;
      }
    }
    return "";
  }

  private boolean atCompound() {
    String word = reserved();
    if (CLOSERS.contains(word) || word.equals("!")) {
      throw new Stop("does not parse: unexpected " + word);
    }
    return in.peek() == '(' || OPENERS.contains(word);
  }

  private void coprocess() {
    in.skipBlanks();
    int start = in.position;
    if (!atCompound() && in.skipName()) {
      String name = in.since(start);
      in.skipBlanks();
      if (in.peek() == '(' || OPENERS.contains(reserved())) {
        reading.variables().setBy("coproc " + name, name);
      } else {
        in.position = start;
      }
    }
    if (atCompound()) {
      compound();
    } else if (!commands.read(null).isPlaced()) {
      throw in.missing("a command");
    }
  }

  private void function(Word name) {
    in.skipBlanks();
    int start = in.position;
    if (in.accept('(')) {
      in.skipBlanks();
      if (!in.accept(')')) {
        in.position = start;
      }
    }
    skipLines();
    if (!atCompound()) {
      throw in.missing("a function's body");
    }
    reading.variables().defineFunction(name.text());
    compound();
  }

  private void compound() {
    int first = reading.commands().size();
    int start = in.position;
    List<String> folders = reading.folders().here();
    String keyword = reserved();
    in.accept(keyword);
    reading.enter();
    switch (keyword) {
      case "{" -> body("}");
      case "[[" -> new Conditional(in, reading, words, this).read();
      case "if" -> branches();
      case "for", "select" -> loop(keyword);
      case "while", "until" -> {
        body("do");
        body("done");
      }
      case "case" -> cases();
      default -> parentheses();
    }
    reading.leave();
    switch (keyword) {
      case "for", "select", "while", "until" -> reading.folders().looped(folders);
      case "" -> reading.folders().returnTo(folders);
      default -> {}
    }
    commandStart = start;
    commands.redirectsOfCompound(first, start, folders);
  }

  private void parentheses() {
    if (words.arithmetic()) {
      reading.bashOnly("((");
      return;
    }
    in.expect('(');
    commandsRequired();
    in.expect(')');
  }

  private void branches() {
    do {
      body("then");
      commandsRequired();
    } while (in.acceptWord("elif"));
    if (in.acceptWord("else")) {
      commandsRequired();
    }
    expectWord("fi");
  }

  private void loop(String keyword) {
    in.skipBlanks();
    if (!words.arithmetic()) {
      loopVariable(keyword);
    }
    in.skipBlanks();
    in.accept(';');
    skipLines();
    if (in.acceptWord("{")) {
      body("}");
    } else {
      expectWord("do");
      body("done");
    }
  }

  private void loopVariable(String keyword) {
    String name = words.required().text();
    if (!Cursor.isName(name)) {
      throw in.missing("a loop variable");
    }
    reading.add(new SimpleCommand(keyword + " " + name)).sets(name, false);
    skipLines();
    if (!in.acceptWord("in")) {
      reading.variables().holds(name, null);
      return;
    }
    for (in.skipBlanks(); in.atWord(); in.skipBlanks()) {
      reading.variables().holds(name, words.read());
    }
  }

  private void cases() {
    in.skipBlanks();
    words.required();
    skipLines();
    expectWord("in");
    for (skipLines(); !in.acceptWord("esac"); skipLines()) {
      in.accept('(');
      do {
        in.skipBlanks();
        words.required();
        in.skipBlanks();
      } while (in.accept('|'));
      in.expect(')');
      list();
      if (!in.accept(";;&") && !in.accept(";;") && !in.accept(";&")) {
        expectWord("esac");
        return;
      }
    }
  }

  private void body(String closer) {
    commandsRequired();
    expectWord(closer);
  }

  private void commandsRequired() {
    if (!list()) {
      throw in.missing("a command");
    }
  }

  private void expectWord(String word) {
    if (!in.acceptWord(word)) {
      throw in.missing(word);
    }
  }
}
