package dev.bylaw.internal.compare;

import dev.bylaw.RateLimitStore;
import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.expr.Operator;
import dev.bylaw.internal.expr.Operator.Connective;
import dev.bylaw.internal.expr.Operator.Value;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/**
 * Writes a condition out, much as its author would. Conditions that differ get different texts, so
 * a text also tells which tests of two versions are the same.
 */
final class ExprText {
  private static final Pattern PLAIN_KEY = Pattern.compile("[A-Za-z_]\\w*");

  private final UnaryOperator<String> pathVariables;

  /** Takes what to write for a path's variable, given its name. */
  ExprText(UnaryOperator<String> pathVariables) {
    this.pathVariables = pathVariables;
  }

  String of(Expr node) {
    return switch (node) {
      case Expr.Literal literal -> literal(literal.value());
      case Expr.Name name when name.reads(Expr.Name.PATH_VARIABLE) ->
          name.root() + "." + pathVariables.apply(String.join(".", name.keys()));
      case Expr.Name name -> name.root() + keys(name.keys());
      case Expr.Apply apply ->
          of(
              apply.operator(),
              apply.operands().stream().map(it -> operand(it, apply.operator())).toList());
    };
  }

  private String operand(Expr node, Operator of) {
    boolean loose =
        node.is(Connective.AND)
            || node.is(Connective.OR)
            || node.is(Value.ELVIS)
            || node.is(Value.CHOICE);
    boolean infix =
        node instanceof Expr.Apply(Operator operator, var _, var _)
            && (operator instanceof Operator.Arithmetic || operator instanceof Operator.Test);
    boolean bracketed =
        of instanceof Operator.Quantifier
            ? node.is(Value.ELVIS) || node.is(Value.CHOICE)
            : loose || (infix && of != Connective.AND && of != Connective.OR);
    return bracketed ? "(" + of(node) + ")" : of(node);
  }

  static String literal(@Nullable Object value) {
    return switch (value) {
      case String text -> "'" + text.replace("'", "''") + "'";
      case Duration span ->
          "duration('"
              + span.toString().replaceFirst("^PT(\\d+[HMS])$", "$1").toLowerCase(Locale.ROOT)
              + "')";
      case null, default -> String.valueOf(value);
    };
  }

  private static String keys(List<String> keys) {
    return keys.stream()
        .map(key -> PLAIN_KEY.matcher(key).matches() ? "." + key : "[" + literal(key) + "]")
        .collect(Collectors.joining());
  }

  private static String of(Operator operator, List<String> parts) {
    String first = parts.isEmpty() ? "" : parts.getFirst();
    String all = String.join(", ", parts);
    String rest = parts.stream().skip(1).collect(Collectors.joining(", "));
    return switch (operator) {
      case Connective it ->
          it == Connective.NOT ? "not " + first : infix(it == Connective.AND ? "and" : "or", parts);
      case Operator.Comparison it ->
          comparison(it.relation(), first, rest) + (it.ignoreCase() ? " in any letter case" : "");
      case Operator.Order it ->
          infix(
              switch (it) {
                case LESS -> "<";
                case AT_MOST -> "<=";
                case AT_LEAST -> ">=";
                case GREATER -> ">";
              },
              parts);
      case Operator.Arithmetic it ->
          infix(
              switch (it) {
                case ADD -> "+";
                case SUBTRACT -> "-";
                case MULTIPLY -> "*";
                case DIVIDE -> "/";
                case REMAINDER -> "%";
              },
              parts);
      case Operator.Matches it ->
          first + " matches " + literal(it.regex().source()) + it.regex().settings();
      case Operator.MatchesPath it ->
          "%s is the path %s%s%s"
              .formatted(
                  first,
                  literal(it.text()),
                  it.pattern().options().describe(),
                  it.decode() ? " once decoded" : "");
      case Operator.IsUnder _ -> "isUnder(" + all + ")";
      case Operator.InNetwork it -> first + " is in " + it.network().shortForm() + "/" + it.bits();
      case Operator.Quantifier it ->
          "%s.%s(%s, %s)".formatted(first, it.all() ? "all" : "any", it.variable(), rest);
      case Operator.Content it -> first + "." + camelCase(it) + "(" + rest + ")";
      case Operator.Permitted it -> "permitted(" + literal(it.action()) + ", " + first + ")";
      case Operator.Caller it -> camelCase(it) + (parts.isEmpty() ? "" : "(" + all + ")");
      case Operator.TenantKind it -> "inTenant(" + camelCase(it) + ")";
      case Operator.TimeWindow it -> window(it);
      case Operator.RateLimit(RateLimitStore.Limit it, var _, var _) ->
          "rateLimiter(%d per %s, burst %d%s; %s)"
              .formatted(
                  it.permits(), it.period(), it.capacity(), it.strict() ? ", strict" : "", all);
      case Operator.CustomTest it -> it.type() + ": " + it.settings();
      case Operator.CustomFunction it -> it.name() + "(" + all + ")";
      case Value it -> value(it, parts, all);
      case Operator.Item it -> it.variable();
      case Operator.Field it -> first + keys(it.keys());
      case Operator.Fill it -> literal(it.template().fill(i -> "#{" + parts.get(i) + "}"));
      case Operator.Withheld _ -> "withheld(" + all + ")";
    };
  }

  private static String comparison(Operator.Relation relation, String subject, String others) {
    return switch (relation) {
      case EQUALS -> subject + " == " + others;
      case IN -> "{" + others + "}.contains(" + subject + ")";
      case CONTAINS_ITEM -> subject + ".includes(" + others + ")";
      case CONTAINS, STARTS_WITH, ENDS_WITH ->
          subject + "." + camelCase(relation) + "(" + others + ")";
    };
  }

  private static String value(Value value, List<String> parts, String all) {
    return switch (value) {
      case LIST -> "{" + all + "}";
      case ELVIS -> infix("?:", parts);
      case CHOICE -> "%s ? %s : %s".formatted(parts.toArray());
      case LOWER_CASE -> all + ".toLowerCase()";
      case SIZE -> all + ".size()";
      case HOST, NOW, DURATION -> camelCase(value) + "(" + all + ")";
      case ENTRY -> "%s[%s]".formatted(parts.toArray());
      case UNLESS_NULL ->
          parts.get(1).startsWith(parts.getFirst() + ".")
              ? parts.getFirst() + "?" + parts.get(1).substring(parts.getFirst().length())
              : "unlessNull(" + all + ")";
    };
  }

  private static String window(Operator.TimeWindow it) {
    return "the time is"
        + (it.from().equals(it.to()) ? "" : " from " + it.from() + " to " + it.to())
        + (it.days().isEmpty() ? "" : " on " + new TreeSet<>(it.days()))
        + (it.notBefore().equals(Instant.MIN) ? "" : " not before " + it.notBefore())
        + (it.notAfter().equals(Instant.MAX) ? "" : " before " + it.notAfter())
        + " in "
        + (it.zone().equals(ZoneOffset.UTC) ? "UTC" : it.zone());
  }

  private static String infix(String sign, List<String> parts) {
    return String.join(" " + sign + " ", parts);
  }

  private static String camelCase(Enum<?> constant) {
    return StringUtils.uncapitalize(
        Stream.of(constant.name().toLowerCase(Locale.ROOT).split("_", -1))
            .map(StringUtils::capitalize)
            .collect(Collectors.joining()));
  }
}
