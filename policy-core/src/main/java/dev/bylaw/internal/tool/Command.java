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
 * @param texts what a restricting pattern is searched in: each simple command, then the raw text if
 *     that is spelt differently, then on one line each simple command that has line breaks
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
    for (Step step : line.steps()) {
      texts.add(step.text());
    }
    if (texts.size() != 1 || !texts.get(0).equals(text)) {
      texts.add(text);
    }
    // A quoted line break would stop a pattern's .* and so hide the words after it.
    for (Step step : line.steps()) {
      if (hasLineBreak(step.text())) {
        texts.add(step.text().replaceAll("[" + LINE_BREAKS + "]", " "));
      }
    }
    return new Command(texts, line.steps(), true, line.unreadable(), line.tooDeep());
  }

  private static boolean hasLineBreak(String text) {
    for (int i = 0; i < LINE_BREAKS.length(); i++) {
      if (text.indexOf(LINE_BREAKS.charAt(i)) >= 0) {
        return true;
      }
    }
    return false;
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
