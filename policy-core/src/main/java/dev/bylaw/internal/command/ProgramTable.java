package dev.bylaw.internal.command;

import dev.bylaw.internal.shell.Program;
import dev.bylaw.internal.shell.ProgramName;
import dev.bylaw.internal.shell.Programs;
import dev.bylaw.internal.syntax.Messages;
import dev.bylaw.internal.syntax.Node;
import dev.bylaw.internal.syntax.Problems;
import dev.bylaw.internal.syntax.SourceText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.springframework.core.io.ClassPathResource;
import org.springframework.util.Assert;
import org.springframework.util.function.SingletonSupplier;

/** Reads the table of programs: {@code bylaw/programs.yml}, and {@code policy.tools.programs}. */
public final class ProgramTable {
  private static final Supplier<ProgramTable> BUILT_IN =
      SingletonSupplier.of(ProgramTable::readBuiltIn);

  private final Map<String, List<ProgramEntry>> entries;
  private final Programs programs;

  private ProgramTable(Map<String, List<ProgramEntry>> entries, Programs programs) {
    this.entries = entries;
    this.programs = programs;
  }

  /** The built-in table, which is read on first use. */
  public static Programs builtIn() {
    return BUILT_IN.get().programs;
  }

  /**
   * The built-in table with what these entries add. Without any, it is not read until asked for.
   */
  public static Supplier<Programs> with(List<Node> nodes, Problems problems) {
    if (nodes.isEmpty()) {
      return ProgramTable::builtIn;
    }
    Programs programs = BUILT_IN.get().plus(nodes, problems).programs;
    return () -> programs;
  }

  private static ProgramTable readBuiltIn() {
    SourceText text =
        SourceText.read(
            new ClassPathResource("bylaw/programs.yml", ProgramTable.class.getClassLoader()));
    Problems problems = new Problems();
    List<Node> nodes = text.documents(SourceText.Limit.FILE).getFirst().items();
    ProgramTable table = new ProgramTable(Map.of(), new Programs(Map.of())).plus(nodes, problems);
    Assert.state(problems.errorCount() == 0, () -> problems.errors().toString());
    return table;
  }

  private ProgramTable plus(List<Node> nodes, Problems problems) {
    Map<String, List<ProgramEntry>> changed = new HashMap<>();
    for (ProgramEntry entry : problems.each(nodes, node -> ProgramEntry.read(node, problems))) {
      for (String name : entry.names()) {
        if (name.contains("|") || name.contains("/")) {
          problems.error(
              entry.position(),
              Messages.quote(name) + " is no program's name; list names without their folder");
        }
        changed
            .computeIfAbsent(
                ProgramName.of(name), key -> new ArrayList<>(entries.getOrDefault(key, List.of())))
            .add(entry);
      }
    }
    Map<String, Program> all = new HashMap<>(programs.entries());
    changed.forEach((name, own) -> all.put(name, ProgramEntry.merge(own)));
    return new ProgramTable(changed, new Programs(all));
  }
}
