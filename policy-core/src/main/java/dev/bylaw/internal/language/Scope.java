package dev.bylaw.internal.language;

import dev.bylaw.internal.condition.Names;
import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.expr.Operator;
import dev.bylaw.internal.syntax.Messages;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The definitions and loop variables that one condition can use. Both put a tree in a name's place,
 * so a short text could stand for a huge condition: what is repeated is counted here.
 */
final class Scope {
  private static final int MOST_NODES = 100_000;

  /** Bounds the stack, which {@code permitted} takes again at each level, and a value's origin. */
  private static final int MOST_DEPTH = 64;

  private final Definitions definitions;
  private final Names vocabulary;
  private final Allowance allowance;
  private final Map<String, Expr> variables = new HashMap<>();
  private int repeated;
  private int levels;
  private boolean secret;

  Scope(Definitions definitions, Names vocabulary, Allowance allowance) {
    this.definitions = definitions;
    this.vocabulary = vocabulary;
    this.allowance = allowance;
  }

  /** What a variable or a definition stands for; null if the word is neither. */
  @Nullable Expr find(String word) {
    Expr variable = variables.get(word);
    if (variable != null) {
      return repeat(variable);
    }
    Definitions.Definition definition = definitions.find(word);
    if (definition == null) {
      return null;
    }
    levels = Math.max(levels, definition.levels());
    secret |= definition.secret();
    for (Expr node : repeat(definition.tree()).nodes()) {
      if (node instanceof Expr.Name name) {
        vocabulary.require(name);
      }
    }
    return definition.tree();
  }

  /** The variable or definition that a word may be a slip for. */
  @Nullable String closest(String word) {
    return Messages.closest(
        word, Stream.concat(variables.keySet().stream(), definitions.names()).toList());
  }

  /** Compiles the body of a loop. */
  Expr with(String variable, Expr value, Supplier<Expr> body) {
    if (Definitions.isReserved(variable)
        || definitions.has(variable)
        || variables.containsKey(variable)) {
      throw new IllegalArgumentException(
          Messages.quote(variable) + " already means something; choose another name for the item");
    }
    variables.put(variable, value);
    try {
      return body.get();
    } finally {
      variables.remove(variable);
    }
  }

  /** Counts a tree that is about to stand in one more place. */
  Expr repeat(Expr tree) {
    int nodes =
        tree.nodes().stream()
            .mapToInt(it -> it instanceof Expr.Name name ? 1 + name.keys().size() : 1)
            .sum();
    repeated += nodes;
    if (repeated > MOST_NODES) {
      throw new IllegalArgumentException(
          "written out, the condition passes the limit of 100,000 parts; simplify it");
    }
    allowance.nodes(nodes);
    return tree;
  }

  /** Checks the finished tree, and describes it as a definition. */
  Definitions.Definition close(Expr tree, boolean ownSecret) {
    if ((levels > 0 || tree.nodes().stream().anyMatch(Scope::paysForDepth))
        && depthOf(tree) > MOST_DEPTH) {
      throw new IllegalArgumentException(
          "written out, the condition passes the limit of 64 levels of nesting; flatten it");
    }
    return new Definitions.Definition(tree, levels + 1, secret || ownSecret);
  }

  private static boolean paysForDepth(Expr node) {
    return node.is(Operator.Value.ENTRY)
        || (node instanceof Expr.Apply it && it.operator() instanceof Operator.Permitted);
  }

  private static int depthOf(Expr tree) {
    int depth = 0;
    for (List<Expr> level = List.of(tree); !level.isEmpty(); depth++) {
      level = level.stream().flatMap(node -> node.operands().stream()).toList();
    }
    return depth;
  }
}
