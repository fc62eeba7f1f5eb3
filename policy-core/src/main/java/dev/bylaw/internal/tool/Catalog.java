package dev.bylaw.internal.tool;

import dev.bylaw.RiskLevel;
import dev.bylaw.internal.command.ProgramTable;
import dev.bylaw.internal.shell.Programs;
import dev.bylaw.internal.support.Glob;
import dev.bylaw.internal.support.Maps;
import dev.bylaw.internal.syntax.Fields;
import dev.bylaw.internal.syntax.InvalidInput;
import dev.bylaw.internal.syntax.Messages;
import dev.bylaw.internal.syntax.Node;
import dev.bylaw.internal.syntax.Problems;
import dev.bylaw.model.Position;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Facts about tools, from {@code policy.tools.catalog}. */
public final class Catalog {
  public static final List<String> KEYS =
      List.of(
          "name",
          "riskLevel",
          "commandArgument",
          "commandSyntax",
          "workingDirectory",
          "labels",
          "approvalIgnores");

  private static final List<String> USUAL_ARGUMENTS = List.of("command", "cmd", "script");
  private static final Facts DEFAULTS = new Facts(null, USUAL_ARGUMENTS, Syntax.SHELL, null);

  enum Syntax {
    SHELL,
    TEXT,
    NONE
  }

  /** What all entries together say of a tool, whose command may be in any of some arguments. */
  record Facts(
      @Nullable RiskLevel risk,
      List<String> commandArguments,
      Syntax syntax,
      @Nullable String workingDirectory) {}

  private record Entry(
      int index,
      String name,
      @Nullable RiskLevel risk,
      @Nullable String commandArgument,
      @Nullable Syntax syntax,
      @Nullable String workingDirectory,
      Position position) {
    boolean tellsOfACommand() {
      return commandArgument != null || (syntax != null && syntax != Syntax.NONE);
    }
  }

  private final List<Entry> globs = new ArrayList<>();
  private final Map<String, Facts> byName;
  private final boolean hasText;
  private final List<String> addedPrograms;
  private final Traits traits = new Traits();

  private final Supplier<Programs> programs;
  private final @Nullable String someWorkingDirectory;

  public Catalog(List<Node> nodes, List<Node> added, Problems problems) {
    Supplier<Programs> programs = ProgramTable.with(added, problems);
    addedPrograms = added.stream().map(Node::flow).toList();
    this.programs = programs;
    Map<String, List<Entry>> named = new HashMap<>();
    List<Entry> all = new ArrayList<>();
    for (int i = 0; i < nodes.size(); i++) {
      int index = i;
      Entry entry = problems.attempt(() -> read(index, nodes.get(index), problems));
      if (entry != null) {
        all.add(entry);
        if (entry.name().contains("*")) {
          globs.add(entry);
        } else {
          named.computeIfAbsent(entry.name(), name -> new ArrayList<>()).add(entry);
        }
      }
    }
    byName = Maps.mapValues(named, entries -> combine(entries.get(0).name(), entries));
    all.forEach(entry -> checkNotHidden(entry, problems));
    traits.check(tool -> of(tool).commandArguments(), problems);
    someWorkingDirectory =
        all.stream().map(Entry::workingDirectory).filter(Objects::nonNull).findFirst().orElse(null);
    hasText = all.stream().anyMatch(entry -> entry.syntax() == Syntax.TEXT);
  }

  private Entry read(int index, Node node, Problems problems) {
    Fields fields = new Fields(node, "a catalog entry", KEYS, problems);
    String name = fields.required("name", ToolNames::read);
    RiskLevel risk =
        fields.optional("riskLevel", value -> value.oneOf(RiskLevel.class, "risk level"));
    String argument = fields.optional("commandArgument", Node::word);
    Syntax syntax =
        fields.optional("commandSyntax", value -> value.oneOf(Syntax.class, "command syntax"));
    if (argument != null && syntax == Syntax.NONE) {
      fields.error(
          "commandArgument",
          "with 'commandSyntax: none' no argument holds a command; remove one of the two");
    }
    traits.add(InvalidInput.unlessReported(name), fields, node.position());
    String folder = fields.optional("workingDirectory", WorkingDirectory::read);
    return new Entry(
        index, InvalidInput.unlessReported(name), risk, argument, syntax, folder, node.position());
  }

  /** An earlier glob that says "none" would silently take the tool's commands from every rule. */
  private void checkNotHidden(Entry entry, Problems problems) {
    for (Entry glob : globs) {
      if (glob.syntax() == Syntax.NONE
          && glob.index() < entry.index()
          && Glob.matches(glob.name(), entry.name())
          && entry.tellsOfACommand()
          && of(entry.name()).syntax() == Syntax.NONE) {
        problems.error(
            entry.position(),
            "the entry at %s says first that %s has no command; move this entry before it"
                .formatted(glob.position(), Messages.quote(entry.name())));
      }
    }
  }

  /** The text of the entries that the application adds to the table of programs. */
  List<String> addedPrograms() {
    return addedPrograms;
  }

  /** The names and globs that it has entries for. */
  Stream<String> names() {
    return Stream.concat(byName.keySet().stream(), globs.stream().map(Entry::name));
  }

  /** What it says of tools for conversations and approvals. */
  public Traits traits() {
    return traits;
  }

  /** The table of programs, which is read when it is first asked for. */
  Programs programs() {
    return programs.get();
  }

  @Nullable String someWorkingDirectory() {
    return someWorkingDirectory;
  }

  /** The facts about a tool, whose name is in lower case. */
  Facts of(String tool) {
    Facts facts = byName.get(tool);
    return facts != null ? facts : globs.isEmpty() ? DEFAULTS : combine(tool, List.of());
  }

  /** The argument that the catalog names for a tool's command, or else {@code command}. */
  public String commandArgument(String toolName) {
    return of(ToolNames.fold(toolName)).commandArguments().stream().findFirst().orElse("command");
  }

  /** Whether a rule for these names and globs, or else for every tool, may meet a text command. */
  boolean mayTakeText(List<String> tools) {
    Predicate<String> mayBeText = tool -> tool.contains("*") || of(tool).syntax() == Syntax.TEXT;
    return hasText && (tools.isEmpty() || tools.stream().anyMatch(mayBeText));
  }

  /**
   * The highest risk of all the entries for a tool, and of each other field the first stated value.
   */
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
    entries.sort(Comparator.comparingInt(Entry::index));
    RiskLevel risk = null;
    String argument = null;
    Syntax syntax = null;
    String folder = null;
    for (Entry entry : entries) {
      folder = folder == null ? entry.workingDirectory() : folder;
      risk = higher(risk, entry.risk());
      argument = argument == null ? entry.commandArgument() : argument;
      // To name the command's argument is to state that there is a command.
      if (syntax == null && (argument == null || entry.syntax() != Syntax.NONE)) {
        syntax = entry.syntax();
      }
    }
    if (syntax == Syntax.NONE) {
      return new Facts(risk, List.of(), syntax, folder);
    }
    List<String> arguments = argument == null ? USUAL_ARGUMENTS : List.of(argument);
    return new Facts(risk, arguments, syntax == null ? Syntax.SHELL : syntax, folder);
  }

  public static @Nullable RiskLevel higher(@Nullable RiskLevel a, @Nullable RiskLevel b) {
    return a == null || (b != null && b.compareTo(a) > 0) ? b : a;
  }
}
