package dev.bylaw.internal.compile;

import dev.bylaw.internal.statement.PolicyReader;
import dev.bylaw.internal.syntax.Digest;
import dev.bylaw.internal.syntax.Fields;
import dev.bylaw.internal.syntax.InvalidInput;
import dev.bylaw.internal.syntax.Messages;
import dev.bylaw.internal.syntax.Node;
import dev.bylaw.internal.syntax.Problems;
import dev.bylaw.internal.syntax.SourceText;
import dev.bylaw.internal.tool.ToolPolicyReader;
import dev.bylaw.model.Position;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Sorts documents into policies, tool policies and catalog entries, which are yet to be read. */
public final class Documents {
  public static final List<String> TREE_KEYS = List.of("policies", "tools", "definitions");
  public static final List<String> TOOLS_KEYS = List.of("policies", "catalog", "programs");

  final List<Node> policies = new ArrayList<>();
  final List<Node> toolPolicies = new ArrayList<>();
  final List<Node> catalog = new ArrayList<>();
  final List<Node> programs = new ArrayList<>();
  final List<Node.Entry> definitions = new ArrayList<>();

  /** Policies that are checked but not used: those replaced, and those of inactive documents. */
  final List<Node> unusedPolicies = new ArrayList<>();

  final List<Node> unusedToolPolicies = new ArrayList<>();
  private final List<Node.Entry> unusedDefinitions = new ArrayList<>();

  private final Problems problems;

  Documents(Problems problems) {
    this.problems = problems;
  }

  /** Adds every document of a policy file. An empty one may have been cut short, so is refused. */
  void addFile(SourceText file, SourceText.Limit limit) {
    List<Node> documents = file.documents(limit);
    if (documents.isEmpty()) {
      throw new InvalidInput(
          new Position(file.name(), 1, 1), "the file is empty; add a policy, or remove the file");
    }
    documents.forEach(document -> problems.run(() -> add(document)));
  }

  /** Adds one policy, one tool policy, or a tree of them with or without its root. */
  void add(Node document) {
    Node.Mapping all = document.mapping("a policy, a tool policy, or 'policies' and 'tools'");
    List<Node.Entry> own =
        all.entries().stream().filter(it -> !it.key().equals("$schema")).toList();
    Node.Mapping mapping = new Node.Mapping(own, all.position());
    if (mapping.get("policy") != null) {
      new Fields(mapping, "a policy file", List.of("policy"), problems)
          .optional("policy", tree -> addTree(tree, TREE_KEYS));
    } else if (hasKeyLike(mapping, TREE_KEYS)
        && Stream.of("id", "statements", "rules").allMatch(key -> mapping.get(key) == null)) {
      addTree(mapping, TREE_KEYS);
    } else {
      List<String> keys = new ArrayList<>(ToolPolicyReader.POLICY_KEYS);
      keys.removeAll(PolicyReader.POLICY_KEYS);
      boolean tool = !hasKeyLike(mapping, List.of("statements")) && hasKeyLike(mapping, keys);
      (tool ? toolPolicies : policies).add(mapping);
    }
  }

  boolean hasUnused() {
    return !unusedPolicies.isEmpty()
        || !unusedToolPolicies.isEmpty()
        || !unusedDefinitions.isEmpty();
  }

  /** The definitions that unused policies are checked with: also those that are inactive. */
  List<Node.Entry> allDefinitions() {
    Map<String, Node.Entry> all = new LinkedHashMap<>();
    Stream.concat(definitions.stream(), unusedDefinitions.stream())
        .forEach(entry -> all.put(entry.key(), entry));
    return List.copyOf(all.values());
  }

  /** A digest of what has been added, wherever it stands. */
  Digest digest() {
    Digest digest = new Digest();
    Stream.of(policies, toolPolicies, catalog, programs)
        .forEach(nodes -> nodes.forEach(digest::add));
    definitions.forEach(entry -> digest.add(entry.key()).add(entry.value()));
    return digest;
  }

  /** Misspellings count, so that their errors suggest the keys of the right kind of document. */
  private static boolean hasKeyLike(Node.Mapping mapping, List<String> keys) {
    return mapping.entries().stream()
        .anyMatch(entry -> Messages.closest(entry.key(), keys) != null);
  }

  private Node addTree(Node tree, List<String> keys) {
    Fields fields = new Fields(tree, "'policy'", keys, problems);
    policies.addAll(fields.list("policies", Function.identity()));
    definitions.addAll(
        fields.optional("definitions", node -> node.mapping("'definitions'").entries(), List.of()));
    Fields tools =
        fields.optional("tools", node -> new Fields(node, "'tools'", TOOLS_KEYS, problems));
    if (tools != null) {
      toolPolicies.addAll(tools.list("policies", Function.identity()));
      catalog.addAll(tools.list("catalog", Function.identity()));
      programs.addAll(tools.list("programs", Function.identity()));
    }
    return tree;
  }

  /**
   * Adds one property source, which outranks those added before it. Add them all before any file,
   * since a file's policies are never replaced.
   */
  void addConfiguration(
      ConfigurationDocument document, UnaryOperator<String> placeholders, boolean active) {
    Node tree = document.policyTree(active ? placeholders : lenient(placeholders), problems);
    if (tree == null) {
      return;
    }
    Documents layer = new Documents(problems);
    layer.addTree(tree, Stream.concat(TREE_KEYS.stream(), document.settings().stream()).toList());
    if (active) {
      overlay(policies, layer.policies, unusedPolicies);
      overlay(toolPolicies, layer.toolPolicies, unusedToolPolicies);
      catalog.addAll(0, layer.catalog);
      programs.addAll(layer.programs);
      layer.definitions.forEach(own -> definitions.removeIf(it -> it.key().equals(own.key())));
      definitions.addAll(layer.definitions);
    } else {
      unusedPolicies.addAll(layer.policies);
      unusedToolPolicies.addAll(layer.toolPolicies);
      unusedDefinitions.addAll(layer.definitions);
    }
  }

  /** An inactive document's placeholders need not resolve here. */
  private static UnaryOperator<String> lenient(UnaryOperator<String> placeholders) {
    return text -> {
      try {
        return placeholders.apply(text);
      } catch (IllegalArgumentException e) {
        return text;
      }
    };
  }

  /** A policy takes the place of the one with its id. A repeat within the layer stays a repeat. */
  private static void overlay(List<Node> base, List<Node> layer, List<Node> replaced) {
    Map<String, Integer> places = new HashMap<>();
    for (int i = 0; i < base.size(); i++) {
      places.put(idOf(base.get(i)), i);
    }
    places.remove("");
    for (Node policy : layer) {
      Integer place = places.remove(idOf(policy));
      if (place == null) {
        base.add(policy);
      } else {
        replaced.add(base.set(place, policy));
      }
    }
  }

  private static String idOf(Node policy) {
    return policy instanceof Node.Mapping mapping && mapping.get("id") instanceof Node.Scalar id
        ? id.value()
        : "";
  }
}
