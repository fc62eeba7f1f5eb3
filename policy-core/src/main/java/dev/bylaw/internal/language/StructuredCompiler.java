package dev.bylaw.internal.language;

import static dev.bylaw.internal.syntax.InvalidInput.unlessReported;

import dev.bylaw.RateLimitStore;
import dev.bylaw.internal.condition.Extensions;
import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.expr.Expr.Literal;
import dev.bylaw.internal.expr.Operator;
import dev.bylaw.internal.expr.Operator.Caller;
import dev.bylaw.internal.expr.Operator.Relation;
import dev.bylaw.internal.path.PathOptions;
import dev.bylaw.internal.regex.Regex;
import dev.bylaw.internal.syntax.Fields;
import dev.bylaw.internal.syntax.InvalidInput;
import dev.bylaw.internal.syntax.Messages;
import dev.bylaw.internal.syntax.Node;
import dev.bylaw.internal.syntax.PlainValues;
import dev.bylaw.internal.syntax.Problems;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Compiles one condition that is an object with one key, its type, or else an expression. */
record StructuredCompiler(
    TreeBuilder root,
    Scope scope,
    Extensions extensions,
    LimiterReader limiters,
    Supplier<String> owner,
    Problems problems) {
  static final int MAX_NESTING = 32;
  static final String TOO_DEEP =
      "the condition passes the limit of 32 levels of nesting; flatten it";

  private static final List<String> COMPARISON = List.of("part", "value", "ignoreCase", "negate");

  static final Map<String, List<String>> TYPES =
      Map.ofEntries(
          Map.entry("all", List.of("negate")),
          Map.entry("authenticated", List.of("negate")),
          Map.entry("inRole", List.of("value", "negate")),
          Map.entry("inTenant", List.of("value", "negate")),
          Map.entry("eq", COMPARISON),
          Map.entry("contains", COMPARISON),
          Map.entry("startsWith", COMPARISON),
          Map.entry("endsWith", COMPARISON),
          Map.entry("in", COMPARISON),
          Map.entry("regular", List.of("part", "pattern", "ignoreCase", "timeout", "negate")),
          Map.entry("path", List.of("part", "pattern", "options", "negate")),
          Map.entry("bool", List.of("and", "or", "negate")),
          Map.entry("time", TimeReader.KEYS),
          Map.entry("rateLimiter", LimiterReader.KEYS),
          Map.entry("groupedRateLimiter", LimiterReader.GROUPED_KEYS),
          Map.entry("redisRateLimiter", LimiterReader.KEYS),
          Map.entry("redisGroupedRateLimiter", LimiterReader.GROUPED_KEYS),
          Map.entry("spel", List.of("expression", "negate")));

  Expr compile(Node node) {
    return compile(node, 0);
  }

  private Expr compile(Node node, int depth) {
    if (depth > MAX_NESTING) {
      throw node.error(TOO_DEEP);
    }
    if (node instanceof Node.Scalar) {
      return expression(node);
    }
    if (node instanceof Node.Sequence) {
      throw node.error(
          "a condition is not a list; use {bool: {and: [...]}} or {bool: {or: [...]}}");
    }
    Node.Entry entry = Fields.soleEntry(node, "condition");
    String type = Fields.camelCase(entry.key());
    if (extensions.conditionTypes().contains(type)) {
      return custom(type, entry.value());
    }
    List<String> keys = TYPES.get(type);
    if (keys == null) {
      throw new InvalidInput(entry.position(), unknownType(entry.key()));
    }
    if (entry.value() instanceof Node.Scalar flag && keys.size() == 1) {
      Expr test = type.equals("all") ? Literal.TRUE : root.at(node).apply(Caller.AUTHENTICATED);
      return negate(test, !flag.bool());
    }
    Fields fields = new Fields(entry.value(), "'" + type + "'", keys, problems);
    boolean negated = keys.contains("negate") && fields.optional("negate", Node::bool, false);

    Expr condition = entry.value().checked(() -> builtIn(type, fields, root.at(node), depth));
    if (negated && condition.nodes().stream().anyMatch(Expr::isLimiter)) {
      fields.error("negate", "a rate limiter cannot be negated; move it out of this 'bool'");
    }
    return negate(condition, negated);
  }

  private String unknownType(String type) {
    if (type.equals("ognl")) {
      return "'ognl' is not supported; write the condition as an expression, such as condition: principal.id == 'admin'";
    }
    Set<String> known = new TreeSet<>(TYPES.keySet());
    known.addAll(extensions.conditionTypes());
    return Messages.unknown("condition type", type, known);
  }

  private static Expr negate(Expr condition, boolean negated) {
    return negated ? Expr.not(condition) : condition;
  }

  private Expr builtIn(String type, Fields fields, TreeBuilder tree, int depth) {
    return switch (type) {
      case "all" -> Literal.TRUE;
      case "authenticated" -> tree.apply(Caller.AUTHENTICATED);
      case "inRole" ->
          tree.apply(Caller.HAS_ROLE, unlessReported(fields.required("value", this::role)));
      case "inTenant" -> tree.apply(unlessReported(fields.required("value", this::tenantKind)));
      case "eq" -> comparison(fields, tree, Relation.EQUALS);
      case "contains" -> comparison(fields, tree, Relation.CONTAINS);
      case "startsWith" -> comparison(fields, tree, Relation.STARTS_WITH);
      case "endsWith" -> comparison(fields, tree, Relation.ENDS_WITH);
      case "in" -> in(fields, tree);
      case "regular" -> regular(fields, tree);
      case "path" -> path(fields, tree);
      case "bool" -> bool(fields, tree, depth);
      case "time" -> tree.apply(TimeReader.read(fields));
      case "spel" -> unlessReported(fields.required("expression", this::expression));
      default -> limiter(type, fields, tree);
    };
  }

  private Expr expression(Node node) {
    if (node.text().isBlank()) {
      throw node.error("the condition is empty; write one, or omit the key");
    }
    TreeBuilder tree = root.at(node);
    ExpressionCalls calls = new ExpressionCalls(tree, extensions);
    Consumer<String> warnings = warning -> problems.warn(node.position(), node.shown(warning));
    try {
      return new ExpressionCompiler(tree, calls, scope, warnings).compile(node.text());
    } catch (IllegalArgumentException e) {
      String problem = node.shown(String.valueOf(e.getMessage()));
      throw node.error("in " + Messages.quote(node.writtenText()) + ": " + problem);
    }
  }

  private Expr custom(String type, Node node) {
    Node.Mapping all = node.mapping("'" + type + "'");
    PlainValues.settings(all);
    Node negated = all.get("negate");
    List<Node.Entry> settings =
        all.entries().stream().filter(e -> !e.key().equals("negate")).toList();
    Operator test = extensions.newCondition(type, new Node.Mapping(settings, all.position()));
    return negate(root.at(node).apply(test), negated != null && negated.bool());
  }

  private @Nullable Expr part(Fields fields) {
    return fields.required("part", node -> node.checked(() -> root.at(node).name(node.word())));
  }

  private Operator tenantKind(Node node) {
    return node.oneOf(Operator.TenantKind.class, "kind of tenant");
  }

  private Expr role(Node node) {
    node.word();
    return value(node);
  }

  private Expr value(Node node) {
    return node.checked(() -> root.at(node).template(node.text()));
  }

  private Expr comparison(Fields fields, TreeBuilder tree, Relation relation) {
    Expr part = part(fields);
    Expr value = fields.required("value", this::value);
    boolean ignoreCase = fields.optional("ignoreCase", Node::bool, false);
    return tree.compare(unlessReported(part), relation, unlessReported(value), ignoreCase);
  }

  private Expr in(Fields fields, TreeBuilder tree) {
    Expr part = part(fields);
    fields.require("value");
    List<Expr> values = fields.list("value", this::value);
    boolean ignoreCase = fields.optional("ignoreCase", Node::bool, false);
    return tree.in(unlessReported(part), values, ignoreCase);
  }

  private Expr regular(Fields fields, TreeBuilder tree) {
    Expr part = Objects.requireNonNullElse(part(fields), tree.literal(""));
    boolean ignoreCase = fields.optional("ignoreCase", Node::bool, true);
    int timeout = fields.optional("timeout", Node::positive, Regex.DEFAULT_TIMEOUT_MILLIS);
    int longest = Regex.DEFAULT_TIMEOUT_MILLIS;
    if (timeout > longest && tree.allowance().isTenants()) {
      fields.error(
          "timeout", "'timeout' is above the limit of " + longest + " ms for a stored policy");
    }
    Function<Node, Expr> test =
        node -> node.checked(() -> tree.matches(part, node.text(), ignoreCase, timeout));
    return unlessReported(fields.required("pattern", test));
  }

  private Expr path(Fields fields, TreeBuilder tree) {
    Expr part = Objects.requireNonNullElse(part(fields), tree.literal(""));
    PathOptions options =
        fields.optional("options", node -> PathOptions.read(node, problems), PathOptions.DEFAULT);
    fields.require("pattern");
    return tree.anyOf(
        fields.list(
            "pattern", node -> node.checked(() -> tree.matchesPath(part, node.word(), options))));
  }

  private Expr bool(Fields fields, TreeBuilder tree, int depth) {
    if (!fields.has("and") && !fields.has("or")) {
      fields.error("and", "'bool' needs 'and', 'or' or both");
    }
    List<Expr> all = new ArrayList<>(fields.list("and", node -> compile(node, depth + 1)));
    if (fields.has("or")) {
      all.add(tree.anyOf(fields.list("or", node -> compile(node, depth + 1))));
    }
    return tree.allOf(all);
  }

  private Expr limiter(String type, Fields fields, TreeBuilder tree) {
    boolean grouped = LimiterReader.GROUPED_KEYS.equals(TYPES.get(type));
    tree.allowance().limiter(grouped);
    int keys =
        tree.allowance().isTenants() ? Allowance.LIMITER_KEYS : RateLimitStore.Limit.MOST_KEYS;
    Expr part = grouped ? part(fields) : null;
    Operator limit = limiters.read(type, fields, part != null, owner.get(), keys);
    return part == null ? tree.apply(limit) : tree.onScalars(limit, part);
  }
}
