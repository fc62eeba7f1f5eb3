package dev.bylaw.internal.reach;

import dev.bylaw.internal.shell.SimpleCommand;
import dev.bylaw.internal.support.Work;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the parts of one call reach. Each is worked out once, when a rule first asks. */
public final class Targets {
  final List<String> folders;
  final Work work;

  private final Map<String, ?> arguments;
  private final List<String> texts;
  private final IdentityHashMap<SimpleCommand, Reach> steps = new IdentityHashMap<>(2);
  private @Nullable Reach ofArguments;

  /**
   * Describes a call.
   *
   * @param folders where it may start, of which the first is the catalog's working directory
   * @param texts its commands that are not shell
   */
  public Targets(List<String> folders, Map<String, ?> arguments, List<String> texts, Work work) {
    this.folders = folders;
    this.arguments = arguments;
    this.texts = texts;
    this.work = work;
  }

  Reach of(SimpleCommand step) {
    Reach reach = steps.get(step);
    if (reach == null) {
      reach = new Reach(folders, work);
      StepReader.read(step, reach);
      steps.put(step, reach);
    }
    return reach;
  }

  /** What the call names other than in a shell command. */
  Reach ofArguments() {
    if (ofArguments == null) {
      Reach reach = new Reach(folders, work);
      ToolArguments.read(arguments, reach);
      texts.forEach(text -> reach.mentionParts(text.replace('\\', '/')));
      ofArguments = reach;
    }
    return ofArguments;
  }
}
