package dev.bylaw.reference;

import static java.util.stream.Collectors.joining;

import dev.bylaw.reference.Facts.NoValue;
import dev.bylaw.reference.Term.Literal;
import dev.bylaw.reference.Term.Name;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Two terms and an operator or method between them: the rules on absent values are here. */
record Comparison(Term left, String operator, Term right) implements Condition {
  static final List<String> ORDERINGS = List.of("<", "<=", ">", ">=");
  static final List<String> METHODS = List.of("contains", "startsWith", "endsWith");

  @Override
  public Truth test(Facts facts) {
    if (operator.equals("!=")) {
      return new Comparison(left, "==", right).test(facts).not();
    }
    Truth truth = compare(left.value(facts), right.value(facts));
    return truth == Truth.FALSE && holdsOnAnotherReading(facts) ? Truth.UNDECIDED : truth;
  }

  private boolean holdsOnAnotherReading(Facts facts) {
    return !ORDERINGS.contains(operator)
        && Stream.concat(left.names().stream(), right.names().stream())
            .flatMap(name ->
                facts.otherReadings(name, !METHODS.contains(operator)).stream()
                    .map(text -> facts.with(name, text)))
            .anyMatch(read -> compare(left.value(read), right.value(read)) == Truth.TRUE);
  }

  private boolean searchesAClaim() {
    return operator.equals("contains") && Facts.isClaim(left.expression());
  }

  private Truth compare(Object first, Object second) {
    List<Object> both = List.of(first, second);
    if (both.contains(NoValue.UNDECIDED)) {
      return Truth.UNDECIDED;
    }
    if (right.equals(new Literal(NoValue.ABSENT))) {
      return Truth.of(first instanceof NoValue);
    }
    if (both.contains(NoValue.NULL)) {
      Object other = first == NoValue.NULL ? second : first;
      boolean none = other instanceof NoValue || (other.equals("") && !(right instanceof Literal));
      return none ? Truth.UNDECIDED : Truth.FALSE;
    }
    boolean absent = both.contains(NoValue.ABSENT);
    boolean againstLiteral = left instanceof Literal || right instanceof Literal;
    if (both.contains(NoValue.MISSING) || ((absent || both.contains("")) && !againstLiteral)) {
      return Truth.UNDECIDED;
    }
    if (ORDERINGS.contains(operator)) {
      return compareNumbers(first, second);
    }
    if (first instanceof Number || second instanceof Number) {
      return absent ? Truth.FALSE : compareNumbers(first, second);
    }
    String text = first == NoValue.ABSENT ? "" : first.toString();
    String other = second == NoValue.ABSENT ? "" : second.toString();
    if (Stream.of(left, right).anyMatch(it -> it.expression().startsWith("request.method"))) {
      text = text.toLowerCase(Locale.ROOT);
      other = other.toLowerCase(Locale.ROOT);
    }
    if (searchesAClaim() && text.contains(other) && !text.equals(other)) {
      return List.of(text.split("[ ,]")).contains(other) ? Truth.TRUE : Truth.UNDECIDED;
    }
    if (operator.equals("matches")
        && !Pattern.matches(other, text)
        && Pattern.matches("(?s)" + other, text)) {
      return Truth.UNDECIDED;
    }
    return Truth.of(
        switch (operator) {
          case "contains" -> text.contains(other);
          case "startsWith" -> text.startsWith(other);
          case "endsWith" -> text.endsWith(other);
          case "matches" -> Pattern.matches(other, text);
          default -> text.equals(other);
        });
  }

  private Truth compareNumbers(Object first, Object second) {
    BigDecimal one = Term.number(first);
    BigDecimal other = Term.number(second);
    if (one == null || other == null) {
      return Truth.UNDECIDED;
    }
    int order = one.compareTo(other);
    if (order == 0 && operator.equals("==") && Stream.of(first, second).anyMatch("010"::equals)) {
      return Truth.UNDECIDED;
    }
    return Truth.of(operator.contains(order < 0 ? "<" : order > 0 ? ">" : "="));
  }

  @Override
  public String expression() {
    return METHODS.contains(operator)
        ? left.expression() + "." + operator + "(" + right.expression() + ")"
        : left.expression() + " " + operator + " " + right.expression();
  }

  @Override
  public Tree structured() {
    String value = "";
    if (right instanceof Name name) {
      value = "#{" + name.name() + "}";
    } else if (right instanceof Literal literal && literal.value() instanceof String text) {
      value = text;
    }
    if (value.isEmpty()
        || searchesAClaim()
        || ORDERINGS.contains(operator)
        || !(left instanceof Name name)) {
      return Condition.super.structured();
    }
    Tree part = Tree.of("part", name.name());
    return switch (operator) {
      case "==" -> Tree.of("eq", part.and("value", value));
      case "!=" -> Tree.of("eq", part.and("value", value).and("negate", true));
      case "matches" -> Tree.of("regular", part.and("pattern", value).and("ignoreCase", false));
      default -> Tree.of(operator, part.and("value", value));
    };
  }

  /** Whether a name has one of some texts as its value. */
  record In(Name name, List<String> texts, boolean ignoreCase) implements Condition {
    private Term term() {
      return ignoreCase ? new Term.LowerCase(name) : name;
    }

    private List<Literal> literals() {
      return texts.stream()
          .map(text -> new Literal(ignoreCase ? text.toLowerCase(Locale.ROOT) : text))
          .toList();
    }

    @Override
    public Truth test(Facts facts) {
      List<Condition> equalities =
          literals().stream().<Condition>map(text -> new Comparison(term(), "==", text)).toList();
      return new Junction("or", equalities).test(facts);
    }

    @Override
    public String expression() {
      String list = literals().stream().map(Literal::expression).collect(joining(", ", "{", "}"));
      return list + ".contains(" + term().expression() + ")";
    }

    @Override
    public Tree structured() {
      return Tree.of(
          "in", Tree.of("part", name.name()).and("value", texts).and("ignoreCase", ignoreCase));
    }
  }
}
