package dev.bylaw.internal.language;

import static dev.bylaw.internal.syntax.InvalidInput.unlessReported;

import dev.bylaw.RateLimitStore;
import dev.bylaw.internal.condition.Comparisons;
import dev.bylaw.internal.condition.Condition;
import dev.bylaw.internal.condition.Extensions;
import dev.bylaw.internal.condition.Functions;
import dev.bylaw.internal.condition.Logic;
import dev.bylaw.internal.condition.Operand;
import dev.bylaw.internal.condition.PrincipalConditions;
import dev.bylaw.internal.condition.TextConditions;
import dev.bylaw.internal.path.PathOptions;
import dev.bylaw.internal.path.SpringPattern;
import dev.bylaw.internal.path.Template;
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
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Compiles one condition that is an object with one key, its type, or else an expression. */
final class StructuredCompiler {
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

  private interface Comparison {
    Condition of(Operand part, Operand value, boolean ignoreCase);
  }

  private final Usage usage;
  private final Extensions extensions;
  private final LimiterReader limiters;
  private final Supplier<String> owner;
  private final int longestTimeout;
  private final Problems problems;

  StructuredCompiler(
      Usage usage,
      Extensions extensions,
      LimiterReader limiters,
      Supplier<String> owner,
      int longestTimeout,
      Problems problems) {
    this.longestTimeout = longestTimeout;
    this.usage = usage;
    this.extensions = extensions;
    this.limiters = limiters;
    this.owner = owner;
    this.problems = problems;
  }

  Condition compile(Node node) {
    return compile(node, 0);
  }

  private Condition compile(Node node, int depth) {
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
      return negate(
          type.equals("all") ? Condition.ALWAYS : PrincipalConditions.AUTHENTICATED, !flag.bool());
    }
    Fields fields = new Fields(entry.value(), "'" + type + "'", keys, problems);
    boolean negated = keys.contains("negate") && fields.optional("negate", Node::bool, false);
    int limitersBefore = usage.limiters();
    Condition condition = entry.value().checked(() -> builtIn(type, fields, depth));
    if (negated && usage.limiters() > limitersBefore) {
      fields.error("negate", "a rate limiter cannot be negated; move it out of this 'bool'");
    }
    return negate(condition, negated);
  }

  private String unknownType(String type) {
    if (type.equals("ognl")) {
      return "'ognl' is not supported; write the condition as an expression, such as"
          + " condition: principal.id == 'admin'";
    }
    Set<String> known = new TreeSet<>(TYPES.keySet());
    known.addAll(extensions.conditionTypes());
    return Messages.unknown("condition type", type, known);
  }

  private static Condition negate(Condition condition, boolean negated) {
    return negated ? Logic.not(condition) : condition;
  }

  private Condition builtIn(String type, Fields fields, int depth) {
    return switch (type) {
      case "all" -> Condition.ALWAYS;
      case "authenticated" -> PrincipalConditions.AUTHENTICATED;
      case "inRole" -> usage.hasRole(unlessReported(fields.required("value", this::role)));
      case "inTenant" ->
          unlessReported(
              fields.required(
                  "value",
                  node -> node.oneOf(PrincipalConditions.TenantKind.class, "kind of tenant")));
      case "eq" -> comparison(fields, noting(usage::compares, Comparisons::equal));
      case "contains" -> comparison(fields, TextConditions::contains);
      case "startsWith" ->
          comparison(fields, noting(usage::comparesStart, TextConditions::startsWith));
      case "endsWith" -> comparison(fields, TextConditions::endsWith);
      case "in" -> in(fields);
      case "regular" -> regular(fields);
      case "path" -> path(fields);
      case "bool" -> bool(fields, depth);
      case "time" -> TimeReader.read(fields);
      case "spel" -> unlessReported(fields.required("expression", this::expression));
      default -> limiter(type, fields);
    };
  }

  private Condition expression(Node node) {
    if (node.text().isBlank()) {
      throw node.error("the condition is empty; write one, or omit the key");
    }
    ExpressionCompiler compiler =
        new ExpressionCompiler(
            usage, extensions, warning -> problems.warn(node.position(), node.shown(warning)));
    try {
      return compiler.compile(node.text());
    } catch (IllegalArgumentException e) {
      throw node.error(
          "in "
              + Messages.quote(node.writtenText())
              + ": "
              + node.shown(String.valueOf(e.getMessage())));
    }
  }

  private Condition custom(String type, Node node) {
    usage.addExtension();
    Node.Mapping all = node.mapping("'" + type + "'");
    PlainValues.settings(all);
    Node negated = all.get("negate");
    List<Node.Entry> settings =
        all.entries().stream().filter(e -> !e.key().equals("negate")).toList();
    Condition condition = extensions.newCondition(type, new Node.Mapping(settings, all.position()));
    return negate(condition, negated != null && negated.bool());
  }

  private @Nullable Operand part(Fields fields) {
    return fields.required("part", node -> node.checked(() -> usage.name(node.word())));
  }

  private Operand role(Node node) {
    node.word();
    return value(node);
  }

  private Operand value(Node node) {
    return node.checked(
        () -> {
          Template template = Template.parse(node.text());
          return Functions.template(template, template.names().stream().map(usage::name).toList());
        });
  }

  private Condition comparison(Fields fields, Comparison comparison) {
    Operand part = part(fields);
    Operand value = fields.required("value", this::value);
    boolean ignoreCase = fields.optional("ignoreCase", Node::bool, false);
    return comparison.of(unlessReported(part), unlessReported(value), ignoreCase);
  }

  private static Comparison noting(BiConsumer<Operand, Operand> note, Comparison comparison) {
    return (part, value, ignoreCase) -> {
      note.accept(part, value);
      return comparison.of(part, value, ignoreCase);
    };
  }

  private Condition in(Fields fields) {
    Operand part = part(fields);
    fields.require("value");
    List<Operand> values = fields.list("value", this::value);
    boolean ignoreCase = fields.optional("ignoreCase", Node::bool, false);
    values.forEach(value -> usage.compares(unlessReported(part), value));
    return Comparisons.in(unlessReported(part), values, ignoreCase);
  }

  private Condition regular(Fields fields) {
    Operand part = Objects.requireNonNullElse(part(fields), new Operand.Literal(""));
    boolean ignoreCase = fields.optional("ignoreCase", Node::bool, true);
    int timeout = fields.optional("timeout", Node::positive, Regex.DEFAULT_TIMEOUT_MILLIS);
    if (timeout > longestTimeout) {
      fields.error(
          "timeout",
          "'timeout' is above the limit of " + longestTimeout + " ms for a stored policy");
    }
    return unlessReported(
        fields.required(
            "pattern",
            node -> node.checked(() -> usage.regex(part, node.text(), ignoreCase, timeout))));
  }

  private Condition path(Fields fields) {
    Operand part = Objects.requireNonNullElse(part(fields), new Operand.Literal(""));
    PathOptions options =
        fields.optional("options", node -> PathOptions.read(node, problems), PathOptions.DEFAULT);
    // Decoding the request's path or its variables a second time would change what they say.
    boolean decode = options.decode() && !part.toString().startsWith("request.path");
    fields.require("pattern");
    return Logic.anyOf(
        fields.list(
            "pattern",
            node ->
                node.checked(
                    () -> {
                      usage.matches(part, node.word());
                      usage.allowance.pattern(node.word());
                      SpringPattern pattern =
                          new SpringPattern(
                              node.word(),
                              Comparisons.ignoresCase(part) ? options.ignoringCase() : options);
                      List<Operand> holes = pattern.holes().stream().map(usage::name).toList();
                      return TextConditions.path(
                          part, pattern, decode, holes, usage.allowance.trust());
                    })));
  }

  private Condition bool(Fields fields, int depth) {
    if (!fields.has("and") && !fields.has("or")) {
      fields.error("and", "'bool' needs 'and', 'or' or both");
    }
    List<Condition> all = new ArrayList<>(fields.list("and", node -> compile(node, depth + 1)));
    if (fields.has("or")) {
      all.add(Logic.anyOf(fields.list("or", node -> compile(node, depth + 1))));
    }
    return Logic.allOf(all);
  }

  private Condition limiter(String type, Fields fields) {
    boolean grouped = LimiterReader.GROUPED_KEYS.equals(TYPES.get(type));
    usage.addLimiter(grouped);
    int keys =
        usage.allowance.isTenants() ? Allowance.LIMITER_KEYS : RateLimitStore.Limit.MOST_KEYS;
    return limiters.read(type, fields, grouped ? part(fields) : null, owner.get(), keys);
  }
}
