package dev.bylaw.reference;

import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Request;
import dev.bylaw.RiskLevel;
import dev.bylaw.reference.Condition.Junction;
import dev.bylaw.reference.Condition.Simple;
import dev.bylaw.reference.Facts.NoValue;
import dev.bylaw.reference.Term.Literal;
import dev.bylaw.reference.Term.Name;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Generates conditions, and the values that they read. Few words make for many matches. */
final class ConditionGenerator {
  static final List<String> ROLES = List.of("ADMIN", "SUPPORT", "AUTHOR");
  static final List<String> TEXTS =
      List.of("a", "b", "ab", "A", "no", "010", "5", "é", "*", "a'b", "false", "10", "GET");
  static final List<String> TENANTS = List.of("acme", "globex", "(0)", "(platform)");

  /** The names that a condition may read, by what they hold, and the tests that only it has. */
  record Scope(List<String> texts, List<String> amounts, Kind kind) {
    enum Kind {
      STATEMENT,
      TOOL
    }

    static final Scope REQUEST =
        of(Kind.STATEMENT).withTexts("request.header.X-Team", "request.query.q", "request.method");
    static final Scope ACTION = REQUEST.withTexts("resource.text").withAmount("resource.amount");
    static final Scope TOOL =
        of(Kind.TOOL)
            .withTexts("arguments.text", "metadata.text", "sender.senderId", "agentId")
            .withAmount("arguments.amount");

    private static Scope of(Kind kind) {
      return new Scope(List.of(), List.of("principal.attributes.amount"), kind)
          .withTexts("principal.id", "context.principal.id")
          .withTexts("principal.attributes.text", "tenant.tenantId");
    }

    Scope withTexts(String... more) {
      return new Scope(Stream.concat(texts.stream(), Stream.of(more)).toList(), amounts, kind);
    }

    Scope withAmount(String more) {
      return new Scope(texts, Stream.concat(amounts.stream(), Stream.of(more)).toList(), kind);
    }
  }

  private final Dice dice;
  private final boolean withLimiters;
  private final DataGenerator data;
  private int limiters;

  ConditionGenerator(Dice dice, boolean withLimiters) {
    this.dice = dice;
    this.withLimiters = withLimiters && !dice.oneIn(4);
    this.data = new DataGenerator(dice, this, !this.withLimiters);
  }

  /** A condition that can stand within an expression. */
  Condition expression(Scope scope) {
    return tree(scope, dice.between(0, 1), true);
  }

  /** What the index can file: equalities, items and roles, in any order among other tests. */
  Condition filed(Scope scope) {
    List<Condition> parts = new ArrayList<>(dice.list(1, 3, () -> key(scope)));
    if (dice.oneIn(2)) {
      parts.add(
          dice.oneIn(2) ? condition(scope) : new Junction("or", dice.list(2, 3, () -> key(scope))));
    }
    return new Junction("and", dice.shuffled(parts));
  }

  private Condition key(Scope scope) {
    Name text = new Name(dice.pickFrom(scope.texts));
    Literal word = new Literal(dice.pick("a", "a", "", dice.pickFrom(TEXTS)));
    return switch (dice.between(0, 6)) {
      case 0 -> new Comparison.In(text, dice.maybeSome(1, TEXTS), dice.oneIn(3));
      case 1 ->
          new Comparison(data.field(scope, "amount"), "==", new Literal(dice.pick(0, 1, 5, 10)));
      case 2 -> inRole(dice.pickFrom(ROLES));
      case 3 -> DataConditions.contains(data.field(scope, "tags"), dice.pick("a", "b", "10"));
      case 4 -> new Condition.Not(new Comparison(text, "!=", word));
      default -> new Comparison(text, "==", word);
    };
  }

  Condition condition(Scope scope) {
    return tree(scope, dice.between(0, 2), false);
  }

  /** A condition that holds a limiter once in so many times. */
  Condition perhapsLimited(int odds, Scope scope) {
    if (!withLimiters || !dice.oneIn(odds)) {
      return condition(scope);
    }
    // The period tells the limiters apart, and divides evenly into permits.
    Duration period = Duration.ofHours(6L * ++limiters);
    String part = dice.maybe(2, () -> dice.pickFrom(scope.texts));
    Condition limiter = new Condition.Limiter(dice.between(1, 3), period, dice.between(1, 4), part);
    if (dice.oneIn(2)) {
      return limiter;
    }
    List<Condition> parts = dice.shuffled(List.of(limiter, perhapsLimited(5, scope)));
    return new Junction(dice.pick("and", "and", "or"), parts);
  }

  private Condition tree(Scope scope, int depth, boolean inExpression) {
    if (!inExpression && dice.oneIn(3)) {
      return new Condition.Expression(tree(scope, depth, true));
    }
    if (depth == 0) {
      return !inExpression && dice.oneIn(10) ? time() : leaf(scope);
    }
    if (dice.oneIn(3)) {
      return new Condition.Not(tree(scope, depth - 1, inExpression));
    }
    return new Junction(
        dice.pick("and", "or"), dice.list(2, 3, () -> tree(scope, depth - 1, inExpression)));
  }

  private Condition leaf(Scope scope) {
    if (scope.texts.size() < 14 && dice.oneIn(3)) {
      return data.leaf(scope);
    }
    Name text = new Name(dice.pickFrom(scope.texts));
    Name amount = new Name(dice.pickFrom(scope.amounts));
    Name any = dice.pick(text, amount);
    Name otherText = new Name(dice.pickFrom(scope.texts));
    Literal word = new Literal(dice.oneIn(10) ? "" : dice.pickFrom(TEXTS));
    Literal number = new Literal(dice.<Object>pick(0, 1, 5, 10, new BigDecimal("2.5")));
    String equality = dice.pick("==", "!=");
    String relation = dice.oneIn(3) ? equality : dice.pickFrom(Comparison.ORDERINGS);
    return switch (dice.between(0, 16)) {
      case 0 -> new Comparison(any, equality, dice.pick(word, new Literal(NoValue.ABSENT)));
      case 1 -> new Comparison(any, equality, otherText);
      case 2 -> new Comparison(dice.<Term>pick(word, number), equality, any);
      case 3 ->
          new Comparison(text, dice.pickFrom(Comparison.METHODS), dice.<Term>pick(word, otherText));
      case 4 -> new Comparison(text, "matches", new Literal(dice.pick("a.*", "[ab]", "\\d*")));
      case 5 -> new Comparison.In(text, dice.maybeSome(1, TEXTS), dice.oneIn(2));
      case 6 -> new Comparison(amount, relation, dice.<Term>pick(number, number, any));
      case 7 -> new Comparison(new Term.Elvis(amount, number), relation, new Literal(5));
      case 8 -> new Comparison(arithmetic(amount), relation, number);
      case 9 -> new Comparison(new Term.Size(text), relation, number);
      case 10 -> scope.kind == Scope.Kind.TOOL ? risk(relation) : address();
      case 11 -> inTenant();
      case 12 ->
          new Simple(
              dice.pick("authenticated", "isAuthenticated()", "principal.authenticated"),
              Tree.of("authenticated", true),
              facts -> Truth.of(facts.principal().authenticated()));
      case 13 -> new Comparison(new Term.Ternary(leaf(scope), any, otherText), equality, word);
      case 14 -> isUnder(new Name(dice.pickFrom(scope.amounts).replace("amount", "file")));
      default -> inRole(dice.pickFrom(ROLES));
    };
  }

  private Term arithmetic(Name amount) {
    return new Term.Arithmetic(amount, dice.pick('+', '-', '*', '/'), dice.pick(1, 2, 4, 5));
  }

  private Condition inRole(String role) {
    return new Simple(
        dice.pick("hasRole('%s')", "hasAnyRole('NONE', '%s')", "principal.roles.contains('%s')")
            .replace("%s", role),
        Tree.of("inRole", Tree.of("value", role)),
        facts -> Truth.of(facts.principal().roles().contains(role)));
  }

  private Condition inTenant() {
    String kind = dice.pick("default", "platform");
    String tenant = kind.equals("default") ? "(0)" : "(platform)";
    return new Simple(
        "tenantId === '" + tenant + "'",
        Tree.of("inTenant", Tree.of("value", kind)),
        facts -> Truth.of(facts.principal().tenantId().equals(tenant)));
  }

  private static Condition isUnder(Name file) {
    return new Simple(
        "isUnder(" + file.expression() + ", '/a/b')",
        facts -> {
          if (!(file.value(facts) instanceof String path) || !path.startsWith("/")) {
            return Truth.UNDECIDED;
          }
          return Truth.of(Path.of(path).normalize().startsWith("/a/b"));
        });
  }

  private static Condition address() {
    return new Simple(
        "hasIpAddress('192.0.2.0/24')",
        facts -> {
          Request request = facts.request();
          String address = request == null ? null : request.remoteIp();
          return Truth.of(address != null && address.startsWith("192.0.2."));
        });
  }

  private Condition risk(String relation) {
    RiskLevel level = dice.pick(RiskLevel.values());
    int ofAbsent = Comparison.ORDERINGS.contains(relation) ? 0 : -1;
    return new Simple(
        "riskLevel " + relation + " '" + level + "'",
        facts -> {
          int rank = facts.value("riskLevel") instanceof RiskLevel it ? rank(it) : ofAbsent;
          return new Comparison(new Literal(rank), relation, new Literal(rank(level))).test(facts);
        });
  }

  private static int rank(RiskLevel level) {
    return level.compareTo(RiskLevel.LOW);
  }

  private Condition time() {
    int from = dice.between(0, 23);
    int to = (from + dice.between(1, 23)) % 24;
    List<DayOfWeek> days = dice.maybeSome(2, List.of(DayOfWeek.values()));
    ZoneId zone = ZoneId.of(dice.pick("UTC", "Europe/Berlin", "Asia/Kolkata"));
    return new Condition.Time(days, from, to, zone);
  }

  PolicyPrincipal principal(List<String> policyIds) {
    if (dice.oneIn(6)) {
      return PolicyPrincipal.anonymous();
    }
    return PolicyPrincipal.builder(dice.pick("a", "a", "b", "é", "*", "{id}", "a/b"))
        .tenantId(dice.pickFrom(TENANTS))
        .roles(dice.maybeSome(2, ROLES))
        .policies(dice.maybeSome(2, policyIds))
        .attributes(fields())
        .build();
  }

  /** A {@code text}, an {@code amount} and a {@code file}, which may be missing or malformed. */
  Map<String, @Nullable Object> fields() {
    return fields(2);
  }

  Map<String, @Nullable Object> fields(int depth) {
    Map<String, @Nullable Object> fields = new HashMap<>();
    data.addTo(fields, depth);
    if (!dice.oneIn(5)) {
      fields.put("text", dice.oneIn(10) ? null : text());
    }
    if (!dice.oneIn(5)) {
      Object amount = dice.<Object>pick(0, 1, 5L, 10, -3, 2.5, 5.0, "5", "010", "2.50", "a", true);
      fields.put("amount", dice.oneIn(10) ? null : amount);
    }
    if (!dice.oneIn(5)) {
      List<String> steps = dice.list(0, 3, () -> dice.pick("a", "b", "bc", "..", ".", ""));
      fields.put("file", dice.pick("/a/b/", "/a/", "/", "a/b/") + String.join("/", steps));
    }
    return fields;
  }

  String text() {
    return dice.oneIn(10) ? dice.pick("", "", "a\nb", "a b") : dice.pick("a", dice.pickFrom(TEXTS));
  }
}
