package dev.bylaw.internal.tool;

import dev.bylaw.internal.support.Glob;
import dev.bylaw.internal.syntax.Fields;
import dev.bylaw.internal.syntax.Messages;
import dev.bylaw.internal.syntax.Problems;
import dev.bylaw.model.Position;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The catalog's {@code labels} and {@code approvalIgnores}. Only its constructor adds to them. */
public final class Traits {

  private record Entry(
      int index, String name, Set<String> labels, Set<String> ignored, Position position) {}

  private final List<Entry> all = new ArrayList<>();
  private final List<Entry> globs = new ArrayList<>();
  private final Map<String, List<Entry>> byName = new HashMap<>();
  private final Map<String, List<String>> byLabel = new TreeMap<>();

  Traits() {}

  void add(String name, Fields fields, Position position) {
    Set<String> labels = Set.copyOf(fields.list("labels", TermsReader::label));
    Entry entry = new Entry(all.size(), name, labels, fields.ids("approvalIgnores"), position);
    if (!labels.isEmpty() || !entry.ignored.isEmpty()) {
      all.add(entry);
      (name.contains("*") ? globs : byName.computeIfAbsent(name, _ -> new ArrayList<>()))
          .add(entry);
      labels.forEach(label -> byLabel.computeIfAbsent(label, _ -> new ArrayList<>()).add(name));
    }
  }

  /** An approval that ignored the command would be one for any command. */
  void check(Function<String, List<String>> commandArguments, Problems problems) {
    for (Entry entry : all) {
      for (String argument : commandArguments.apply(entry.name)) {
        if (entry.ignored.contains(argument)) {
          problems.error(
              entry.position,
              "'approvalIgnores' names %s, which holds the command; remove it, or write 'commandSyntax: none'"
                  .formatted(Messages.quote(argument)));
        }
      }
    }
  }

  public Map<String, List<String>> toolsByLabel() {
    return Collections.unmodifiableMap(byLabel);
  }

  Set<String> labels() {
    return byLabel.keySet();
  }

  /** The tools that have any of the labels; all, if there are none. */
  ToolNames toolsWith(List<String> labels) {
    return ToolNames.of(
        labels.stream()
            .flatMap(it -> byLabel.getOrDefault(it, List.of()).stream())
            .distinct()
            .toList());
  }

  /** Those of all the entries for a tool, whose name is in lower case. */
  public Set<String> labelsOf(String tool) {
    List<Entry> entries = entriesOf(tool);
    return entries.size() == 1
        ? entries.getFirst().labels
        : entries.stream().flatMap(it -> it.labels.stream()).collect(Collectors.toSet());
  }

  /** Those of the first entry for the tool that states any. */
  public Set<String> approvalIgnores(String toolName) {
    return entriesOf(ToolNames.fold(toolName)).stream()
        .filter(entry -> !entry.ignored.isEmpty())
        .min(Comparator.comparingInt(Entry::index))
        .map(Entry::ignored)
        .orElse(Set.of());
  }

  private List<Entry> entriesOf(String tool) {
    List<Entry> entries = new ArrayList<>(byName.getOrDefault(tool, List.of()));
    for (Entry glob : globs) {
      if (Glob.matches(glob.name, tool)) {
        entries.add(glob);
      }
    }
    return entries;
  }
}
