package dev.bylaw.internal.language;

import dev.bylaw.internal.condition.Names;
import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.syntax.InvalidInput;
import dev.bylaw.internal.syntax.Messages;
import dev.bylaw.internal.syntax.Node;
import dev.bylaw.internal.syntax.Problems;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Named conditions: those of one policy, within those of the root. Each is compiled once, on first
 * use, so their order does not matter, and its tree then stands wherever its name does.
 */
final class Definitions {
  private static final int MOST_LEVELS = 16;
  private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w{0,99}");

  /** The words that SpEL's parser takes for its own, in any letter case. */
  private static final Set<String> KEYWORDS =
      Set.of(
          "and or not true false null matches between instanceof new eq ne lt le gt ge div mod"
              .split(" "));

  /**
   * A compiled definition.
   *
   * @param levels how many definitions, itself included, stand within each other
   * @param secret whether a placeholder has put in what no cause may quote
   */
  record Definition(Expr tree, int levels, boolean secret) {}

  private final @Nullable Definitions outer;
  private final BiFunction<Node, Definitions, Definition> compiler;
  private final Problems problems;
  private final Map<String, Node.Entry> written = new LinkedHashMap<>();

  /** Empty for one whose errors have been reported. */
  private final Map<String, Optional<Definition>> compiled = new HashMap<>();

  private final List<String> open = new ArrayList<>();

  Definitions(
      @Nullable Definitions outer,
      BiFunction<Node, Definitions, Definition> compiler,
      Problems problems) {
    this.outer = outer;
    this.compiler = compiler;
    this.problems = problems;
  }

  /** Adds and checks definitions, also those that nothing uses. */
  void addAll(List<Node.Entry> entries, Predicate<String> isFunction) {
    for (Node.Entry entry : entries) {
      String name = Messages.quote(entry.key());
      Node.Entry first = entryOf(entry.key());
      if (!NAME.matcher(entry.key()).matches()) {
        problems.error(
            entry.position(),
            name + " cannot stand in an expression; use letters and digits, as in isOwner");
      } else if (isReserved(entry.key()) || isFunction.test(entry.key())) {
        problems.error(
            entry.position(), name + " is a built-in name or a function; choose another");
      } else if (first != null) {
        problems.error(
            entry.position(),
            name + " is already defined at " + first.position() + "; choose another name");
      } else {
        written.put(entry.key(), entry);
      }
    }
    written.keySet().forEach(name -> problems.run(() -> find(name)));
  }

  static boolean isReserved(String word) {
    return Names.isRoot(word)
        || ExpressionCalls.FUNCTIONS.contains(word)
        || KEYWORDS.contains(word.toLowerCase(Locale.ROOT));
  }

  private Node.@Nullable Entry entryOf(String name) {
    Node.Entry entry = written.get(name);
    return entry != null || outer == null ? entry : outer.entryOf(name);
  }

  boolean isOpen() {
    return !open.isEmpty();
  }

  boolean has(String name) {
    return entryOf(name) != null;
  }

  Stream<String> names() {
    return Stream.concat(written.keySet().stream(), outer == null ? Stream.empty() : outer.names());
  }

  /** Null if there is none such. Throws IllegalArgumentException for a cycle. */
  @Nullable Definition find(String name) {
    Node.Entry entry = written.get(name);
    if (entry == null) {
      return outer == null ? null : outer.find(name);
    }
    if (open.contains(name)) {
      String cycle = String.join(" -> ", open.subList(open.indexOf(name), open.size()));
      throw new IllegalArgumentException("the definitions form a cycle: " + cycle + " -> " + name);
    }
    if (!compiled.containsKey(name)) {
      requireLevels(open.size() + 1);
      int errors = problems.errorCount();
      open.add(name);
      Definition definition = problems.attempt(() -> compiler.apply(entry.value(), this));
      open.remove(name);
      compiled.put(name, Optional.ofNullable(problems.errorCount() == errors ? definition : null));
    }
    return InvalidInput.unlessReported(Objects.requireNonNull(compiled.get(name)).orElse(null));
  }

  static void requireLevels(int levels) {
    if (levels > MOST_LEVELS) {
      throw new IllegalArgumentException(
          "the definitions pass the limit of 16 levels within each other; flatten them");
    }
  }
}
