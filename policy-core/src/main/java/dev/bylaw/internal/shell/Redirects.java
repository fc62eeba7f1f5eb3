package dev.bylaw.internal.shell;

import dev.bylaw.internal.shell.Redirection.Redirect;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads redirects, and the heredocs that they announce. */
final class Redirects {

  private record Heredoc(String delimiter, boolean expands, boolean stripsTabs) {}

  private static final Set<String> STREAMS =
      Set.of("/dev/stdout", "/dev/stderr", "/dev/fd/1", "/dev/fd/2");
  private static final Pattern DESCRIPTOR = Pattern.compile("0*+\\d{0,10}");
  private static final Pattern DUPLICATE = Pattern.compile("\\d++-?|-");

  private final Cursor in;
  private final Reading reading;
  private final WordReader words;
  private List<Heredoc> pending = List.of();
  private boolean inSubstitution;

  Redirects(Cursor in, Reading reading, WordReader words) {
    this.in = in;
    this.reading = reading;
    this.words = words;
  }

  boolean atOperator() {
    int c = in.peek();
    return c == '<' || c == '>' || (c == '&' && in.at("&>"));
  }

  /** Whether the word just read is the {@code 2} or <code>{fd}</code> of a redirect. */
  boolean isDescriptor(Word word) {
    if (in.peek() != '<' && in.peek() != '>') {
      return false;
    }
    String text = word.text();
    boolean braced = text.startsWith("{") && text.endsWith("}");
    if (braced && text.indexOf('[') > 0) {
      reading.opaque(text, "may set any variable");
    }
    if (!word.isBare(text)) {
      return false;
    }
    return braced
        ? Cursor.isName(text.substring(1, text.length() - 1))
        : DESCRIPTOR.matcher(text).matches();
  }

  /**
   * Reads one redirect, and adds it to those seen unless it only names a descriptor or a heredoc.
   */
  Output read(@Nullable Word descriptor, List<Redirect> seen) {
    int start = in.position;
    if (descriptor != null && descriptor.text().startsWith("{")) {
      String text = descriptor.text();
      reading.add(new SimpleCommand(text)).sets(text.substring(1, text.length() - 1), false);
    }
    if (in.accept("<<<")) {
      reading.documents().add(target(start, seen).text());
      return Output.NONE;
    }
    if (in.accept("<<")) {
      announceHeredoc(in.accept('-'));
      return Output.NONE;
    }
    if (in.accept(">&") || in.accept("<&")) {
      return duplicate(in.since(start), seen);
    }
    if (!in.accept("<>") && in.accept('<')) {
      if (descriptor != null) {
        reading.markStreamsMoved();
      }
      // Bash opens a connection for these names, which sends data whichever way the arrow points.
      String path = target(start, seen).text();
      boolean connects = path.startsWith("/dev/tcp/") || path.startsWith("/dev/udp/");
      return connects ? Output.FILE : Output.NONE;
    }
    in.accept('&');
    if (in.accept('>') && !in.accept('>')) {
      in.accept('|');
    }
    return outputTo(target(start, seen));
  }

  private Output duplicate(String operator, List<Redirect> seen) {
    in.skipBlanks();
    // The dash is a token of its own: what follows it without a blank is the next word.
    if (in.accept('-')) {
      return Output.NONE;
    }
    Word target = words.required();
    if (target.is("1") || target.is("2")) {
      return Output.NONE;
    }
    if (DUPLICATE.matcher(target.text()).matches()) {
      reading.markStreamsMoved();
      return Output.NONE;
    }
    seen.add(new Redirect(operator, target));
    // Bash expands a file name after >& twice.
    if (target.literal()) {
      reading.expansionsIn(target.text());
    } else {
      Runnable refuse = () -> reading.opaque(target.text(), "is expanded twice");
      reading.variables().ifSteered(target, refuse);
    }
    return outputTo(target);
  }

  private static Output outputTo(Word target) {
    if (target.is("/dev/null") || target.has(Word.ONLY_PIPE)) {
      return Output.NONE;
    }
    return STREAMS.contains(target.text()) ? Output.STREAM : Output.FILE;
  }

  private Word target(int operatorStart, List<Redirect> seen) {
    String operator = in.since(operatorStart);
    Word target = target();
    // Plainly written, the commonest target hides nothing that the raw text would not show.
    if (!target.isBare("/dev/null")) {
      seen.add(new Redirect(operator, target));
    }
    return target;
  }

  private Word target() {
    in.skipBlanks();
    return words.required();
  }

  private void announceHeredoc(boolean stripsTabs) {
    Word delimiter = target();
    if (delimiter.has(Word.VARIABLE | Word.SUBSTITUTION | Word.PIPE | Word.GLOB | Word.ARRAY)
        || delimiter.text().chars().anyMatch(Character::isISOControl)) {
      reading.opaque("<<" + delimiter.text(), "has a delimiter that shells read differently");
    }
    if (pending.isEmpty()) {
      pending = new ArrayList<>();
    }
    pending.add(new Heredoc(delimiter.text(), !delimiter.has(Word.QUOTED), stripsTabs));
  }

  /** A substitution has heredocs of its own; those announced before it wait until it ends. */
  void inSubstitution(Runnable commands) {
    List<Heredoc> outerPending = pending;
    boolean outer = inSubstitution;
    pending = List.of();
    inSubstitution = true;
    commands.run();
    requireNoHeredoc();
    pending = outerPending;
    inSubstitution = outer;
  }

  void requireNoHeredoc() {
    if (!pending.isEmpty()) {
      throw in.missing("a heredoc's body");
    }
  }

  /** Reads the bodies that start after the newline just passed. */
  void readHeredocs() {
    List<Heredoc> heredocs = pending;
    pending = List.of();
    for (Heredoc heredoc : heredocs) {
      StringBuilder body = new StringBuilder();
      int start = in.position;
      boolean closed = readBody(heredoc, body);
      reading.documents().add(in.text.substring(start, in.position));
      reading.expansionsIn(body.toString());
      if (!closed) {
        throw in.missing("the end of a heredoc");
      }
    }
  }

  private boolean readBody(Heredoc heredoc, StringBuilder body) {
    String delimiter = heredoc.delimiter();
    while (in.position < in.text.length()) {
      int start = in.position;
      String line = line(heredoc);
      if (line.equals(delimiter)) {
        if (in.position - start > line.length() + 1 && !heredoc.stripsTabs()) {
          reading.bashOnly(delimiter);
        }
        return true;
      }
      // In a substitution, bash lets the closing parenthesis share the delimiter's line.
      if (inSubstitution
          && line.startsWith(delimiter)
          && line.indexOf(')', delimiter.length()) >= 0) {
        in.position = start;
        reading.bashOnly(line);
        return in.accept(delimiter);
      }
      if (heredoc.expands()) {
        body.append(line).append('\n');
      }
    }
    return false;
  }

  private String line(Heredoc heredoc) {
    StringBuilder line = new StringBuilder();
    while (true) {
      int c = heredoc.expands() ? in.peek() : in.rawAt(in.position);
      if (c == Cursor.END || in.takeRaw('\n') == '\n') {
        return line.toString();
      }
      if (c != '\t' || !heredoc.stripsTabs() || !line.isEmpty()) {
        line.append((char) c);
      }
      if (c == '\\' && heredoc.expands() && in.rawAt(in.position) == '\\') {
        line.append(in.takeRaw('\n'));
      }
    }
  }
}
