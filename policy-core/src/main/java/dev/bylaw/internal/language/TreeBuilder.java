package dev.bylaw.internal.language;

import dev.bylaw.internal.condition.Names;
import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.expr.Operator;
import dev.bylaw.internal.expr.Operator.Connective;
import dev.bylaw.internal.expr.Operator.Relation;
import dev.bylaw.internal.expr.Shape;
import dev.bylaw.internal.path.PathOptions;
import dev.bylaw.internal.path.SpringPattern;
import dev.bylaw.internal.path.Template;
import dev.bylaw.internal.regex.Regex;
import dev.bylaw.internal.support.IpAddress;
import dev.bylaw.internal.syntax.Messages;
import dev.bylaw.internal.syntax.Node;
import dev.bylaw.model.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds the nodes that are written at one place, and gives each meaning one form however it is
 * spelt. Operands that can never fit are an IllegalArgumentException with a message for the author.
 */
record TreeBuilder(Names vocabulary, Allowance allowance, Position position) {
  private static final Pattern STEP =
      Pattern.compile("\\G(?:(?:^|\\.)([^.\\[\\]\\s]+)|\\['([^']+)']|\\[\"([^\"]+)\"]|\\[(\\d+)])");

  TreeBuilder at(Node node) {
    return new TreeBuilder(vocabulary, allowance, node.position());
  }

  Expr literal(@Nullable Object value) {
    return new Expr.Literal(value, position);
  }

  Expr name(List<String> steps) {
    return unlessWithheld(vocabulary.resolve(steps, position));
  }

  /** Null if there is no such name. */
  @Nullable Expr findName(List<String> steps, boolean asMap) {
    Expr name = vocabulary.find(steps, asMap, position);
    return name == null ? null : unlessWithheld(name);
  }

  private Expr unlessWithheld(Expr name) {
    boolean withheld = allowance.isTenants() && name.reads("request.attributes");
    String why = "a stored policy cannot read request.attributes, which are the server's own";
    return withheld ? apply(new Operator.Withheld(why), name) : name;
  }

  /**
   * Resolves a name as a {@code part} or a {@code #{name}} spells it, where keys may hold dashes.
   */
  Expr name(String text) {
    List<String> steps = new ArrayList<>();
    Matcher step = STEP.matcher(text);
    int end = 0;
    while (step.find()) {
      IntStream.rangeClosed(1, 4)
          .mapToObj(step::group)
          .filter(Objects::nonNull)
          .forEach(steps::add);
      end = step.end();
    }
    if (steps.isEmpty() || end < text.length()) {
      throw new IllegalArgumentException(
          Messages.quote(text) + " is not a name; write one such as principal.id");
    }
    return name(steps);
  }

  Expr apply(Operator operator, Expr... operands) {
    return apply(operator, List.of(operands));
  }

  Expr apply(Operator operator, List<Expr> operands) {
    return new Expr.Apply(operator, List.copyOf(operands), position);
  }

  /** Applies an operator whose operands are all single values. */
  Expr onScalars(Operator operator, Expr... operands) {
    Stream.of(operands).forEach(TreeBuilder::requireScalar);
    return apply(operator, operands);
  }

  /** {@code any} or {@code all}, with a body that is built from the item. */
  Expr loop(Expr list, boolean all, String variable, UnaryOperator<Expr> body) {
    Expr.Name origin = list.origin();
    Expr item =
        apply(
            new Operator.Item(
                variable, origin == null ? null : origin.then(List.of(Expr.Name.EACH))));
    return apply(new Operator.Quantifier(all, variable), list, body.apply(item));
  }

  Expr scalar(Expr operand) {
    requireScalar(operand);
    return operand;
  }

  Expr anyOf(List<Expr> tests) {
    return Expr.join(Connective.OR, tests, position);
  }

  Expr allOf(List<Expr> tests) {
    return Expr.join(Connective.AND, tests, position);
  }

  Expr compare(Expr subject, Relation relation, Expr other, boolean ignoreCase) {
    Operator operator = new Operator.Comparison(relation, ignoreCase);
    if (relation == Relation.EQUALS) {
      boolean swap = subject instanceof Expr.Literal && !(other instanceof Expr.Literal);
      List<Expr> pair = swap ? List.of(other, subject) : List.of(subject, other);
      requireComparable(pair.get(0), pair.get(1));
      return apply(operator, pair);
    }
    if (relation == Relation.STARTS_WITH || relation == Relation.ENDS_WITH) {
      return onScalars(operator, subject, other);
    }
    if (subject.is(Operator.Value.LIST)) {
      return in(other, subject.operands(), ignoreCase);
    }
    if (!ignoreCase && subject.reads("principal.roles") && other.literalText() != null) {
      // The principal may know other spellings of a role, such as Spring's with its prefix.
      return apply(Operator.Caller.HAS_ROLE, other);
    }
    requireScalar(other);
    return apply(operator, subject, other);
  }

  Expr in(Expr value, List<Expr> items, boolean ignoreCase) {
    requireScalar(value);
    if (value instanceof Expr.Literal) {
      return anyOf(
          items.stream().map(item -> compare(value, Relation.EQUALS, item, ignoreCase)).toList());
    }
    items.forEach(item -> requireComparable(value, item));
    List<Expr> operands = Stream.concat(Stream.of(value), items.stream()).toList();
    return apply(new Operator.Comparison(Relation.IN, ignoreCase), operands);
  }

  Expr order(Expr left, Operator.Order order, Expr right) {
    Expr test = onScalars(order, left, right);
    requireRiskLevel(left, right);
    requireRiskLevel(right, left);
    return test;
  }

  Expr matches(Expr subject, String source, boolean ignoreCase, int timeoutMillis) {
    allowance.regex(source);
    boolean fold = ignoreCase || subject.shape().ignoresCase();
    Regex regex = Regex.compile(source, fold, timeoutMillis, allowance.trust());
    boolean readsPath = subject.sources().anyMatch(name -> name.reads(Expr.Name.PATH));
    Regex inAnyCase =
        readsPath && !fold ? Regex.compile(source, true, timeoutMillis, allowance.trust()) : regex;
    return onScalars(new Operator.Matches(regex, inAnyCase), subject);
  }

  Expr matchesPath(Expr subject, String text, PathOptions options) {
    allowance.pattern(text);
    SpringPattern pattern =
        new SpringPattern(text, subject.shape().ignoresCase() ? options.ignoringCase() : options);
    // Decoding the request's path or its variables a second time would change what they say.
    boolean decoded = subject.reads(Expr.Name.PATH) || subject.reads(Expr.Name.PATH_VARIABLE);
    requireScalar(subject);
    return apply(
        new Operator.MatchesPath(text, pattern, options.decode() && !decoded, allowance.trust()),
        Stream.concat(Stream.of(subject), pattern.holes().stream().map(this::name)).toList());
  }

  Expr inNetwork(String cidr) {
    Expr address = name("request.remoteIp");
    String[] parts = cidr.split("/", 2);
    IpAddress network = IpAddress.parse(parts[0]);
    int most = network == null ? 0 : network.bits();
    int bits =
        parts.length == 1 ? most : parts[1].matches("\\d{1,3}") ? Integer.parseInt(parts[1]) : -1;
    if (network == null || bits < 0 || bits > most) {
      throw new IllegalArgumentException(
          Messages.quote(cidr) + " is no IP address or range; write it like '192.0.2.0/24'");
    }
    return apply(new Operator.InNetwork(network, bits), address);
  }

  /** Text with {@code #{name}} holes. */
  Expr template(String text) {
    Template template = Template.parse(text);
    Expr[] holes = template.names().stream().map(this::name).toArray(Expr[]::new);
    Expr filled = onScalars(new Operator.Fill(template), holes);
    if (holes.length == 0) {
      return literal(text);
    }
    return template.literals().equals(List.of("", "")) ? holes[0] : filled;
  }

  private static void requireComparable(Expr subject, Expr other) {
    if (!(other instanceof Expr.Literal literal && literal.value() == null)) {
      requireScalar(subject);
      requireScalar(other);
      requireRiskLevel(subject, other);
    }
  }

  private static void requireScalar(Expr operand) {
    if (operand.shape() == Shape.LIST) {
      throw new IllegalArgumentException(
          operand + " is a list, which cannot be compared with a single value; use contains");
    }
  }

  private static void requireRiskLevel(Expr name, Expr other) {
    if (name.shape() == Shape.RISK_LEVEL && other instanceof Expr.Literal literal) {
      String word = String.valueOf(literal.value());
      if (!Names.RISK_LEVELS.contains(word.toLowerCase(Locale.ROOT))) {
        throw new IllegalArgumentException(Messages.unknown("risk level", word, Names.RISK_LEVELS));
      }
    }
  }
}
