package dev.bylaw.internal.tool;

import dev.bylaw.internal.command.RestrictionPattern;
import dev.bylaw.internal.reach.Targets;
import dev.bylaw.internal.shell.Programs;
import dev.bylaw.internal.shell.Redirection;
import dev.bylaw.internal.shell.Script;
import dev.bylaw.internal.shell.SimpleCommand;
import dev.bylaw.internal.support.Work;
import dev.bylaw.internal.syntax.Messages;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A call's command, as rules see it. One that is not shell has no steps.
 *
 * @param texts what a restricting pattern is searched in: each simple command, then every other
 *     spelling of the command or of a part
 * @param unreadable why some of it cannot be judged, if that is so
 * @param unseen likewise for what a launcher runs, which matters only to restrictions
 */
record Command(
    List<String> texts,
    List<SimpleCommand> steps,
    boolean shell,
    @Nullable String unreadable,
    @Nullable String unseen,
    boolean tooDeep) {
  /** Stands for the command when no rule looks at it. */
  static final Command UNREAD = new Command(List.of(), List.of(), false, null, null, false);

  /** Stands for a command that a partial evaluation does without. */
  static final Command UNKNOWN = new Command(List.of(), List.of(), false, null, null, false);

  @SuppressWarnings("ReferenceEquality")
  boolean unknown() {
    return this == UNKNOWN;
  }

  static Command ofText(List<String> texts, @Nullable String unreadable) {
    return new Command(texts, List.of(), false, unreadable, null, false);
  }

  /** Reads lines of which any or all may be run. */
  static Command ofShell(List<String> lines, @Nullable String problem, Programs programs) {
    String unseen = null;
    List<SimpleCommand> steps = List.of();
    List<String> others = new ArrayList<>(0);
    String unreadable = problem;
    boolean tooDeep = false;
    for (String text : lines) {
      Script line = Script.parse(text, programs);
      unseen = unseen == null ? line.unseen() : unseen;
      List<SimpleCommand> own = line.commands();
      steps = steps.isEmpty() ? own : Stream.concat(steps.stream(), own.stream()).toList();
      unreadable = unreadable == null ? line.unreadable() : unreadable;
      tooDeep |= line.tooDeep();
      if (own.size() != 1 || !own.get(0).text().equals(text)) {
        others.add(text);
      }
      for (Redirection redirection : line.redirections()) {
        RestrictionPattern.addTexts(redirection, others);
      }
    }
    List<String> texts = new ArrayList<>(steps.size() + others.size());
    for (SimpleCommand step : steps) {
      texts.add(step.text());
    }
    for (SimpleCommand step : steps) {
      RestrictionPattern.addOtherTexts(step, texts);
    }
    texts.addAll(others);
    return new Command(texts, steps, true, unreadable, unseen, tooDeep);
  }

  /** Whether it may run something that is not among its steps. */
  boolean mayHideSteps() {
    return unreadable != null || unseen != null;
  }

  Targets targets(List<String> folders, Map<String, ?> arguments, Work work) {
    return new Targets(folders, arguments, shell ? List.of() : texts, work);
  }

  /** The simple command that one of the texts spells, if it spells just one. */
  @Nullable SimpleCommand stepOf(int text) {
    if (text < steps.size()) {
      return steps.get(text);
    }
    List<String> others = new ArrayList<>();
    for (SimpleCommand step : steps) {
      RestrictionPattern.addOtherTexts(step, others);
      if (text < steps.size() + others.size()) {
        return step;
      }
    }
    return null;
  }

  /** The characters of all its texts, which is what one pattern may have to read. */
  int length() {
    int length = 0;
    for (int i = 0; i < texts.size(); i++) {
      length += texts.get(i).length();
    }
    return length;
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

  static String describe(SimpleCommand step) {
    return Messages.quote(step.display());
  }
}
