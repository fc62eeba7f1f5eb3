package dev.bylaw.internal.tool;

import dev.bylaw.RiskLevel;
import dev.bylaw.internal.support.Glob;
import dev.bylaw.internal.support.Maps;
import dev.bylaw.internal.syntax.Fields;
import dev.bylaw.internal.syntax.InvalidInput;
import dev.bylaw.internal.syntax.Node;
import dev.bylaw.internal.syntax.Problems;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Facts about tools, from {@code policy.tools.catalog}. */
public final class Catalog {
  public static final List<String> KEYS =
      List.of("name", "riskLevel", "commandArgument", "commandSyntax");

  private static final Facts DEFAULTS = new Facts(null, "command", Syntax.SHELL);

  enum Syntax {
    SHELL,
    TEXT
  }

  record Facts(@Nullable RiskLevel risk, String commandArgument, Syntax syntax) {}

  private record Entry(int index, String name, Facts facts) {}

  private final List<Entry> globs = new ArrayList<>();
  private final Map<String, Facts> byName;

  public Catalog(List<Node> nodes, Problems problems) {
    Map<String, List<Entry>> named = new HashMap<>();
    for (int i = 0; i < nodes.size(); i++) {
      int index = i;
      Entry entry = problems.attempt(() -> read(index, nodes.get(index), problems));
      if (entry != null) {
        (entry.name().contains("*")
                ? globs
                : named.computeIfAbsent(entry.name(), name -> new ArrayList<>()))
            .add(entry);
      }
    }
    byName = Maps.mapValues(named, entries -> combine(entries.get(0).name(), entries));
  }

  private static Entry read(int index, Node node, Problems problems) {
    Fields fields = new Fields(node, "a catalog entry", KEYS, problems);
    String name = fields.required("name", ToolNames::read);
    Facts facts =
        new Facts(
            fields.optional("riskLevel", value -> value.oneOf(RiskLevel.class, "risk level")),
            fields.optional("commandArgument", Node::word, DEFAULTS.commandArgument()),
            fields.optional(
                "commandSyntax",
                value -> value.oneOf(Syntax.class, "command syntax"),
                DEFAULTS.syntax()));
    return new Entry(index, InvalidInput.unlessReported(name), facts);
  }

  /** The facts about a tool, whose name is in lower case. */
  Facts of(String tool) {
    Facts facts = byName.get(tool);
    return facts != null ? facts : globs.isEmpty() ? DEFAULTS : combine(tool, List.of());
  }

  /** The name of the argument that holds a tool's command. */
  public String commandArgument(String toolName) {
    return of(ToolNames.fold(toolName)).commandArgument();
  }

  /** The highest risk of all the entries for a tool, and otherwise what the first one says. */
  private Facts combine(String tool, List<Entry> named) {
    List<Entry> entries = new ArrayList<>(named);
    for (Entry glob : globs) {
      if (Glob.matches(glob.name(), tool)) {
        entries.add(glob);
      }
    }
    if (entries.isEmpty()) {
      return DEFAULTS;
    }
    RiskLevel risk = null;
    for (Entry entry : entries) {
      risk = higher(risk, entry.facts().risk());
    }
    Facts first = Collections.min(entries, Comparator.comparingInt(Entry::index)).facts();
    return new Facts(risk, first.commandArgument(), first.syntax());
  }

  static @Nullable RiskLevel higher(@Nullable RiskLevel a, @Nullable RiskLevel b) {
    return a == null || (b != null && b.compareTo(a) > 0) ? b : a;
  }
}
