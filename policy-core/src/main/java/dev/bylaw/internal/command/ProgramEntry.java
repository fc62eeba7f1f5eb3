package dev.bylaw.internal.command;

import dev.bylaw.internal.shell.Options;
import dev.bylaw.internal.shell.Options.Spec;
import dev.bylaw.internal.shell.Program;
import dev.bylaw.internal.shell.Role;
import dev.bylaw.internal.shell.Trait;
import dev.bylaw.internal.syntax.Fields;
import dev.bylaw.internal.syntax.Node;
import dev.bylaw.internal.syntax.Problems;
import dev.bylaw.model.Position;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One entry of the table, as it is written. Entries of one name add up, so that nobody drops what
 * is known of a program by adding an option.
 *
 * @param names in a subcommand, each may list synonyms as {@code remove|rm}
 */
public record ProgramEntry(
    List<String> names,
    List<Role> operands,
    List<Spec> options,
    List<Trait> traits,
    List<ProgramEntry> subcommands,
    @Nullable Pattern harmless,
    Position position) {

  public static final List<String> KEYS =
      List.of("name", "operands", "options", "traits", "subcommands", "harmless");

  private static final Set<Role> OF_OPERANDS =
      EnumSet.of(Role.TEXT, Role.ANY, Role.PATH, Role.HOST, Role.REMOTE, Role.CODE, Role.WRITES);
  private static final Set<Trait> INHERITED =
      EnumSet.of(Trait.SHARES_OPTIONS, Trait.NO_CLUSTERS, Trait.STARTS_HERE, Trait.WORKS_HERE);
  private static final List<Spec> USUAL =
      List.of(Spec.parse("--help", Role.IDLE), Spec.parse("--version", Role.IDLE));

  static ProgramEntry read(Node node, Problems problems) {
    Fields fields = new Fields(node, "a program", KEYS, problems);
    fields.require("name");
    return new ProgramEntry(
        words(fields, "name", Node::text),
        words(fields, "operands", ProgramEntry::operand),
        fields.optional("options", options -> options(options, problems), List.of()),
        words(fields, "traits", word -> word.oneOf(Trait.class, "trait")),
        fields.list("subcommands", subcommand -> subcommand(subcommand, problems)),
        fields.optional("harmless", regex -> regex.checked(() -> Pattern.compile(regex.word()))),
        node.position());
  }

  private static ProgramEntry subcommand(Node node, Problems problems) {
    Node.Entry name = new Node.Entry("name", node.position(), node);
    return read(
        node instanceof Node.Scalar ? new Node.Mapping(List.of(name), node.position()) : node,
        problems);
  }

  private static Role operand(Node word) {
    Role role = word.oneOf(Role.class, "role");
    if (!OF_OPERANDS.contains(role)) {
      throw word.error("an operand is text, any, path, host, remote, code or writes");
    }
    return role;
  }

  private static List<Spec> options(Node node, Problems problems) {
    List<Spec> specs = new ArrayList<>();
    for (Node.Entry entry : node.mapping("'options', which are roles").entries()) {
      problems.run(() -> {
        Role role = new Node.Scalar(entry.key(), false, entry.position()).oneOf(Role.class, "role");
        split(entry.value())
            .forEach(word -> specs.add(word.checked(() -> Spec.parse(word.text(), role))));
      });
    }
    return specs;
  }

  private static <T> List<T> words(Fields fields, String key, Function<Node, T> reader) {
    return fields.optional(key, node -> split(node).map(reader).toList(), List.of());
  }

  /** A list may be written as words with blanks between them. */
  private static Stream<Node> split(Node node) {
    return node.items().stream()
        .flatMap(item ->
            Stream.of(item.word().strip().split("\\s+", -1))
                .map(word -> new Node.Scalar(word, false, item.position())));
  }

  static Program merge(List<ProgramEntry> entries) {
    return merge(entries, List.of(), Set.of());
  }

  private static Program merge(List<ProgramEntry> entries, List<Spec> shared, Set<Trait> given) {
    Set<Trait> traits = EnumSet.noneOf(Trait.class);
    traits.addAll(given);
    List<Role> operands = List.of(Role.ANY);
    Pattern harmless = null;
    Map<String, Spec> own = new LinkedHashMap<>();
    for (ProgramEntry entry : entries) {
      traits.addAll(entry.traits);
      operands = entry.operands.isEmpty() ? operands : entry.operands;
      harmless = entry.harmless == null ? harmless : entry.harmless;
      entry.options.forEach(spec -> add(spec, own));
    }
    Set<Spec> specs = new LinkedHashSet<>(USUAL);
    specs.addAll(shared);
    own.values().forEach(specs::remove);
    specs.addAll(own.values());
    Options options = new Options(specs, !traits.contains(Trait.NO_CLUSTERS));
    List<Spec> passed = traits.contains(Trait.SHARES_OPTIONS) ? List.copyOf(specs) : List.of();
    return new Program(options, operands, traits, subcommands(entries, passed, traits), harmless);
  }

  private static void add(Spec spec, Map<String, Spec> byName) {
    Spec merged = spec;
    for (String name : spec.names()) {
      Spec earlier = byName.get(name);
      merged = earlier == null ? merged : earlier.and(merged);
    }
    for (String name : merged.names()) {
      byName.put(name, merged);
    }
  }

  private static Map<String, Program> subcommands(
      List<ProgramEntry> parents, List<Spec> shared, Set<Trait> traits) {
    Map<String, String> firstNames = new HashMap<>();
    Map<String, List<ProgramEntry>> byFirstName = new HashMap<>();
    for (ProgramEntry entry : parents.stream().flatMap(it -> it.subcommands.stream()).toList()) {
      for (String name : entry.names) {
        List<String> synonyms = List.of(name.split("\\|", -1));
        String first = firstNames.getOrDefault(synonyms.getFirst(), synonyms.getFirst());
        synonyms.forEach(synonym -> firstNames.putIfAbsent(synonym, first));
        byFirstName.computeIfAbsent(first, _ -> new ArrayList<>()).add(entry);
      }
    }
    Set<Trait> inherited = EnumSet.copyOf(INHERITED);
    inherited.retainAll(traits);
    Map<String, Program> merged = new HashMap<>();
    byFirstName.forEach((name, own) -> merged.put(name, merge(own, shared, inherited)));
    firstNames.forEach((name, first) -> merged.put(name, merged.get(first)));
    return merged;
  }
}
