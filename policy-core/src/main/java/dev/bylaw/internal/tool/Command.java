package dev.bylaw.internal.tool;

import dev.bylaw.internal.command.CommandLine;
import dev.bylaw.internal.command.Step;
import dev.bylaw.internal.syntax.Messages;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A call's command, as rules see it. One that is not shell has no steps.
 *
 * @param texts what a restricting pattern is searched in: the raw text, then each simple command
 *     that is spelt differently
 * @param unreadable why some of it cannot be judged, if that is so
 */
record Command(
    List<String> texts,
    List<Step> steps,
    boolean shell,
    @Nullable String unreadable,
    boolean tooDeep) {
  private static final String LINE_BREAKS = "\n\r\u0085\u2028\u2029";

  /** Stands for the command when no rule looks at it. */
  static final Command UNREAD = new Command(List.of(), List.of(), false, null, false);

  static Command read(@Nullable Object value, Catalog.Syntax syntax) {
    if (!(value instanceof String text)) {
      String problem = value == null ? "the command is absent" : "the command is not a string";
      return new Command(List.of(), List.of(), false, problem, false);
    }
    if (syntax == Catalog.Syntax.TEXT) {
      return new Command(List.of(text), List.of(), false, null, false);
    }
    CommandLine line = CommandLine.read(text);
    List<String> texts = new ArrayList<>(line.steps().size() + 1);
    texts.add(text);
    for (Step step : line.steps()) {
      if (!step.text().equals(text)) {
        texts.add(step.text());
      }
      String flat = onOneLine(step);
      if (flat != null) {
        texts.add(flat);
      }
    }
    return new Command(texts, line.steps(), true, line.unreadable(), line.tooDeep());
  }

  /**
   * A simple command with spaces for its quoted line breaks, which would otherwise stop a pattern's
   * {@code .*} and so hide the words after them. Null if it has none.
   */
  static @Nullable String onOneLine(Step step) {
    String text = step.text();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if ((c < ' ' || c > '~') && LINE_BREAKS.indexOf(c) >= 0) {
        return text.replaceAll("[" + LINE_BREAKS + "]", " ");
      }
    }
    return null;
  }

  /** How many parts an allow-list must cover: the simple commands, or the one text. */
  int parts() {
    return shell ? steps.size() : texts.size();
  }

  boolean needsGrant(int part) {
    return !shell || steps.get(part).needsGrant();
  }

  boolean needsNoGrant() {
    for (int part = 0; part < parts(); part++) {
      if (needsGrant(part)) {
        return false;
      }
    }
    return parts() > 0;
  }

  static String describe(Step step) {
    return Messages.quote(step.display());
  }
}
