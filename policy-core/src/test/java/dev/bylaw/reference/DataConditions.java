package dev.bylaw.reference;

import dev.bylaw.Action;
import dev.bylaw.reference.Facts.NoValue;
import dev.bylaw.reference.Term.Name;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The conditions on lists, times and other actions. */
final class DataConditions {
  private DataConditions() {}

  private static Truth join(boolean all, Stream<Truth> truths) {
    List<Truth> each = truths.toList();
    return each.contains(Truth.of(!all))
        ? Truth.of(!all)
        : each.contains(Truth.UNDECIDED) ? Truth.UNDECIDED : Truth.of(all);
  }

  private static List<?> items(Object value) {
    return value instanceof List<?> list ? list : List.of(value);
  }

  /** The items, if text from a claim or an argument is read as several. */
  private static List<?> words(Name name, Object value) {
    String separators =
        Facts.isClaim(name.name()) ? "[ ,]" : Facts.isArgument(name.name()) ? "," : null;
    return value instanceof String text && separators != null
        ? List.of(text.split(separators, -1))
        : items(value);
  }

  record Loop(Name list, boolean all, String variable, Condition body) implements Condition {
    @Override
    public Truth test(Facts facts) {
      Object value = list.value(facts);
      if (value instanceof NoValue) {
        return Truth.UNDECIDED;
      }
      Truth truth = over(items(value), facts);
      boolean stands = (!all && truth == Truth.TRUE) || over(words(list, value), facts) == truth;
      return stands ? truth : Truth.UNDECIDED;
    }

    private Truth over(List<?> items, Facts facts) {
      return join(all, items.stream().map(item -> body.test(facts.with(variable, item))));
    }

    @Override
    public String expression() {
      return "%s.%s(%s, %s)"
          .formatted(list.expression(), all ? "all" : "any", variable, body.expression());
    }
  }

  /** Against another name, or else against the given texts. */
  record Overlap(Name held, boolean all, @Nullable Name other, List<String> texts)
      implements Condition {
    @Override
    public Truth test(Facts facts) {
      Object has = held.value(facts);
      Object wants = other == null ? texts : other.value(facts);
      has = has == NoValue.ABSENT && other == null ? List.of() : has;
      if (has instanceof NoValue || wants instanceof NoValue) {
        return Truth.UNDECIDED;
      }
      Truth truth = compare(items(has), items(wants));
      Truth ofWords = compare(words(held, has), other == null ? texts : words(other, wants));
      return truth == Truth.FALSE && ofWords != truth ? Truth.UNDECIDED : truth;
    }

    private Truth compare(List<?> has, List<?> wants) {
      return join(
          all,
          wants.stream()
              .map(it ->
                  it == null || it.equals("") ? Truth.UNDECIDED : Truth.of(has.contains(it))));
    }

    @Override
    public String expression() {
      String list =
          texts.stream()
              .map(it -> new Term.Literal(it).expression())
              .collect(Collectors.joining(", ", "{", "}"));
      return held.expression()
          + (all ? ".containsAll(" : ".containsAny(")
          + (other == null ? list : other.expression())
          + ")";
    }
  }

  static Condition contains(Name list, String text) {
    Comparison inText = new Comparison(list, "contains", new Term.Literal(text));
    return new Condition.Simple(
        inText.expression(),
        facts ->
            list.value(facts) instanceof List<?> items
                ? Truth.of(items.contains(text))
                : inText.test(facts));
  }

  static Condition isEmpty(Name list) {
    return new Condition.Simple(
        list.expression() + ".isEmpty()",
        facts -> {
          Object value = list.value(facts);
          return value instanceof NoValue
              ? Truth.UNDECIDED
              : Truth.of(value.equals("") || value.equals(List.of()));
        });
  }

  static Condition containsKey(Term.Entry entry) {
    return new Condition.Simple(
        entry.map().expression() + ".containsKey(" + entry.key().expression() + ")",
        facts -> {
          Object value = entry.value(facts);
          return value == NoValue.UNDECIDED ? Truth.UNDECIDED : Truth.of(value != NoValue.NULL);
        });
  }

  /** Whether a time lies less than so many days back, in one of its spellings. */
  static Condition isRecent(Name time, int days, String spelling) {
    return new Condition.Simple(
        spelling.formatted(time.expression(), days),
        facts -> {
          Object value = time.value(facts);
          if (value instanceof Long seconds && Facts.isClaim(time.name())) {
            value = Instant.ofEpochSecond(seconds);
          } else if (value instanceof String text && text.matches(".*T.*(Z|\\+01:00)")) {
            value = OffsetDateTime.parse(text).toInstant();
          }
          return value instanceof Instant at
              ? Truth.of(at.plus(Duration.ofDays(days)).isAfter(facts.now()))
              : Truth.UNDECIDED;
        });
  }

  /** In a resource that was sent, as in an argument, a null field counts as omitted. */
  private static @Nullable Object withoutNulls(@Nullable Object value) {
    if (value instanceof List<?> items) {
      return items.stream().map(DataConditions::withoutNulls).toList();
    }
    if (!(value instanceof Map<?, ?> fields)) {
      return value;
    }
    Map<Object, Object> kept = new LinkedHashMap<>(fields);
    kept.values().removeIf(field -> field == null);
    kept.replaceAll((key, field) -> withoutNulls(field));
    return kept;
  }

  /** Of the resource itself if there is no name. */
  record Permitted(String action, @Nullable Name resource) implements Condition {
    @Override
    public Truth test(Facts facts) {
      Object value = resource == null ? ((Action) facts.call()).resource() : resource.value(facts);
      if (value == null || value == NoValue.ABSENT) {
        return Truth.FALSE;
      }
      if (resource != null && Facts.isClaim(resource.name())) {
        value = withoutNulls(value);
      }
      String question = action + " of " + value;
      if (value instanceof NoValue || facts.derived().containsKey(question)) {
        return Truth.UNDECIDED;
      }
      Map<String, Object> open = new HashMap<>(facts.derived());
      open.keySet().removeIf(key -> !key.contains(" of ") && !key.equals(StatementModel.ITSELF));
      open.put(question, true);
      Facts inner =
          new Facts(
              facts.principal(),
              new Action(action, value, facts.request()),
              facts.now(),
              facts.buckets(),
              open);
      // Tool policies are generated without statements.
      return open.get(StatementModel.ITSELF) instanceof StatementModel model
          ? model.permits(inner)
          : Truth.FALSE;
    }

    @Override
    public String expression() {
      return "permitted('%s', %s)"
          .formatted(action, resource == null ? "resource" : resource.expression());
    }
  }
}
