package dev.bylaw.reference;

import dev.bylaw.reference.ConditionGenerator.Scope;
import dev.bylaw.reference.DataConditions.Loop;
import dev.bylaw.reference.DataConditions.Overlap;
import dev.bylaw.reference.DataConditions.Permitted;
import dev.bylaw.reference.Facts.NoValue;
import dev.bylaw.reference.Term.Literal;
import dev.bylaw.reference.Term.Name;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Generates lists, maps, nested objects and times, and the conditions that read them. */
final class DataGenerator {
  private static final List<String> TAGS = List.of("a", "b", "ab", "10", "GET");
  private static final Instant START = Instant.parse("2027-03-22T00:00:00Z");

  private final Dice dice;
  private final ConditionGenerator conditions;
  private final boolean refers;
  private int variables;
  private int objects;

  /** Takes whether to ask about other actions, which the model does only without limiters. */
  DataGenerator(Dice dice, ConditionGenerator conditions, boolean refers) {
    this.dice = dice;
    this.conditions = conditions;
    this.refers = refers;
  }

  Name field(Scope scope, String key) {
    return new Name(dice.pickFrom(scope.amounts()).replace("amount", key));
  }

  Condition leaf(Scope scope) {
    Name tags = field(scope, "tags");
    Name text = new Name(dice.pickFrom(scope.texts()));
    Term.Entry entry = new Term.Entry(field(scope, "members"), text);
    Term other =
        dice.<Term>pick(
            new Literal(dice.pick("a", "b", "")),
            new Literal(NoValue.ABSENT),
            new Name("principal.id"));
    return switch (dice.between(0, refers ? 10 : 8)) {
      case 0 -> loop(tags, scope, false);
      case 1 -> loop(field(scope, "shares"), scope, true);
      case 2 ->
          new Overlap(
              tags,
              dice.oneIn(2),
              dice.maybe(2, () -> field(scope, "tags")),
              dice.maybeSome(1, TAGS));
      case 3 ->
          dice.oneIn(2)
              ? DataConditions.isEmpty(tags)
              : DataConditions.contains(tags, dice.pickFrom(TAGS));
      case 4 -> DataConditions.containsKey(entry);
      case 5 -> new Comparison(entry, dice.pick("==", "!="), other);
      case 6 ->
          new Comparison(
              new Term.SafeField(field(scope, "parent"), "text"), dice.pick("==", "!="), other);
      case 7, 8 ->
          DataConditions.isRecent(
              field(scope, "at"),
              dice.between(1, 3),
              dice.pick(
                  "now() - %s < duration('%dd')",
                  "%s + duration('P%dD') > now()", "%s > now() - duration('%dd')"));
      default -> {
        boolean itself = scope.amounts().contains("resource.amount") && dice.oneIn(3);
        yield new Permitted(
            dice.pick("order:read", "doc:read"), itself ? null : field(scope, "parent"));
      }
    };
  }

  private Condition loop(Name list, Scope scope, boolean ofObjects) {
    String origin =
        Facts.isClaim(list.name()) ? "claim" : Facts.isArgument(list.name()) ? "argument" : "item";
    String variable = origin + variables++;
    Scope inner =
        ofObjects
            ? scope
                .withTexts(variable + ".text", variable + ".text")
                .withAmount(variable + ".amount")
                .withAmount(variable + ".amount")
            : new Scope(List.of(variable, variable, "principal.id"), scope.amounts(), scope.kind());
    return new Loop(list, dice.oneIn(2), variable, conditions.expression(inner));
  }

  /** Adds fields, any of which may be missing or null. */
  void addTo(Map<String, @Nullable Object> fields, int depth) {
    // It keeps equal objects apart, as their identity does in the engine.
    fields.put("serial", objects++);
    put(
        fields,
        "tags",
        () ->
            dice.oneIn(4)
                ? dice.pick("a", "b", "a b", "a,b", "")
                : dice.list(0, dice.oneIn(8) ? 9 : 3, () -> dice.pickFrom(TAGS)));
    put(
        fields,
        "members",
        () ->
            dice.maybeSome(1, TAGS).stream()
                .collect(Collectors.toMap(key -> key, key -> dice.pick("a", "b"))));
    put(fields, "at", this::time);
    if (depth > 0) {
      put(fields, "parent", () -> conditions.fields(depth - 1));
      put(
          fields,
          "shares",
          () -> dice.oneIn(8) ? conditions.fields(0) : dice.list(0, 3, () -> conditions.fields(0)));
    }
  }

  private void put(Map<String, @Nullable Object> fields, String key, Supplier<Object> value) {
    if (!dice.oneIn(8)) {
      fields.put(key, dice.oneIn(8) ? null : value.get());
    }
  }

  private Object time() {
    Instant time = START.plus(Duration.ofHours(dice.between(-48, 120)));
    OffsetDateTime offset = time.atOffset(ZoneOffset.ofHours(1));
    return dice.<Object>pick(
        time,
        time,
        time.toString(),
        offset.toString(),
        time.getEpochSecond(),
        offset.toLocalDateTime().toString());
  }
}
