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

  private static final int MOST_DEPTH = 64;

  /** It takes this much of the stack again at each of its own levels. */
  private static final int MOST_DEPTH_OF_PERMITTED = 12;

  private final Definitions definitions;
  private final Names vocabulary;
  private final Allowance allowance;
  private final Map<String, Expr> variables = new HashMap<>();
  private int repeated;
  private int levels;
  private boolean secret;
  private boolean value;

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

  boolean defines(String word) {
    return definitions.has(word);
  }

  /** Says that a value is being compiled, and no condition. */
  Scope forValue() {
    value = true;
    return this;
  }

  /** Whether the whole expression may be a value, as a definition's may. */
  boolean takesValue() {
    return value || definitions.isOpen();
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
            .mapToInt(it ->
                it instanceof Expr.Name name
                    ? 1 + name.keys().size() + name.text().length() / 64
                    : 1)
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
    boolean bounded =
        levels > 0 || tree.nodes().stream().anyMatch(node -> node.is(Operator.Value.ENTRY));
    List<Expr> level = List.of(tree);
    for (int depth = 1; !level.isEmpty(); depth++) {
      if (bounded && depth > MOST_DEPTH) {
        throw new IllegalArgumentException(
            "written out, the condition passes the limit of 64 levels of nesting; flatten it");
      }
      if (depth > MOST_DEPTH_OF_PERMITTED && level.stream().anyMatch(Scope::isPermitted)) {
        throw new IllegalArgumentException(
            "permitted() is past the limit of 12 levels of nesting; flatten the condition");
      }
      bounded |= level.stream().anyMatch(Scope::isPermitted);
      level = level.stream().flatMap(node -> node.operands().stream()).toList();
    }
    return new Definitions.Definition(tree, levels + 1, secret || ownSecret);
  }

  private static boolean isPermitted(Expr node) {
    return node instanceof Expr.Apply it && it.operator() instanceof Operator.Permitted;
  }
}
