package dev.bylaw.internal.compare;

import dev.bylaw.internal.condition.Operand;
import dev.bylaw.internal.condition.Values;
import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.expr.Operator;
import dev.bylaw.internal.expr.Operator.Value;
import dev.bylaw.internal.expr.Shape;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Proposes values for what a test reads, from the literals and the other values around each. They
 * are mere guesses: one that is missing makes a change unknown, and never hides it.
 *
 * @param segmentOf finds the segment of a path's variable; negative if it has none
 */
record Guesses(Expr test, ToIntFunction<String> segmentOf) implements Atom.Proposals {
  private static final int MOST_READS = 5;
  private static final Duration DAY = Duration.ofDays(1);

  /** A value of the call, with the innermost test that reads it. */
  private record Read(Expr value, Expr.Apply by) {}

  @Override
  public Stream<Draft> of(Draft draft, List<Object> samples) {
    if (test instanceof Expr.Apply(Operator.TimeWindow window, var _, var _)) {
      return times(window, draft.time()).map(time -> draft.with(Draft.TIME, time));
    }
    List<Read> reads = new ArrayList<>();
    addReads(test, new Expr.Apply(Operator.Connective.AND, List.of(test), Expr.NOWHERE), reads);
    List<Object> own =
        samples.stream()
            .filter(it -> !(it instanceof Enum<?>) || it instanceof Operand.Unknown)
            .toList();
    Stream<Draft> empty =
        test instanceof Expr.Apply(Operator.Quantifier _, List<Expr> operands, var _)
            ? Stream.ofNullable(slotOf(operands.getFirst(), draft))
                .map(slot -> draft.with(Objects.requireNonNull(slot), List.of()))
            : Stream.empty();
    return lazily(empty, vary(draft, reads.subList(0, Math.min(reads.size(), MOST_READS)), own));
  }

  /** Unlike {@code Stream.concat}, this makes no more drafts than are taken. */
  static Stream<Draft> lazily(Stream<Draft> first, Stream<Draft> second) {
    return Stream.of(first, second).flatMap(Function.identity());
  }

  /** Each half hour of a week, from now and from the window's start. */
  private static Stream<Instant> times(Operator.TimeWindow window, Instant now) {
    Stream<Instant> ends =
        Stream.of(window.notBefore(), window.notAfter())
            .filter(it -> !it.equals(Instant.MIN) && !it.equals(Instant.MAX));
    return Stream.concat(
            ends.flatMap(it -> Stream.of(it, it.minus(DAY))),
            Stream.of(now.truncatedTo(ChronoUnit.HOURS)))
        .flatMap(from ->
            IntStream.range(0, 7 * 48).mapToObj(i -> from.plus(30L * i, ChronoUnit.MINUTES)));
  }

  private void addReads(Expr node, Expr.Apply by, List<Read> reads) {
    if (slotOf(node, Draft.EMPTY) != null) {
      if (reads.stream().noneMatch(it -> it.value.equals(node))) {
        reads.add(new Read(node, by));
      }
    } else if (node instanceof Expr.Apply apply) {
      boolean loops = apply.operator() instanceof Operator.Quantifier || node.is(Value.UNLESS_NULL);
      Expr.Apply inner = apply.operator() instanceof Operator.Test ? apply : by;
      apply.operands().stream().skip(loops ? 1 : 0).forEach(part -> addReads(part, inner, reads));
    }
  }

  private Stream<Draft> vary(Draft draft, List<Read> reads, List<Object> samples) {
    if (reads.isEmpty()) {
      return Stream.of(draft);
    }
    Read read = reads.getFirst();
    List<String> slot = Objects.requireNonNull(slotOf(read.value, draft));
    Stream<Draft> kept = draft.get(slot) == null ? Stream.empty() : Stream.of(draft);
    Stream<Draft> changed =
        valuesFor(read, draft, samples).map(value -> put(draft, slot, value, read));
    return Stream.concat(kept, changed)
        .flatMap(next -> vary(next, reads.subList(1, reads.size()), samples));
  }

  private static Draft put(Draft draft, List<String> slot, Object value, Read read) {
    Operator operator = read.by.operator();
    boolean first = read.by.operands().getFirst().nodes().contains(read.value);
    if (operator == Operator.Content.CONTAINS_KEY && first) {
      return draft.with(Stream.concat(slot.stream(), Stream.of(value.toString())).toList(), true);
    }
    boolean contains =
        operator instanceof Operator.Comparison(Operator.Relation relation, var _)
            && (relation == Operator.Relation.CONTAINS
                || relation == Operator.Relation.CONTAINS_ITEM);
    boolean list =
        (contains && first && read.value.shape() != Shape.SCALAR)
            || operator instanceof Operator.Content;
    return list && !(value instanceof List<?>)
        ? draft.withItem(slot, value)
        : draft.with(slot, value);
  }

  private Stream<Object> valuesFor(Read read, Draft draft, List<Object> samples) {
    List<Object> near = new ArrayList<>(samples);
    for (Expr node : read.by.nodes()) {
      List<String> slot = node.equals(read.value) ? null : slotOf(node, draft);
      Object value =
          node instanceof Expr.Literal literal
              ? literal.value()
              : slot == null ? null : draft.get(slot);
      if (value != null) {
        near.addAll(value instanceof List<?> items ? items : List.of(value));
      } else if (node.is(Value.NOW)) {
        near.add(Duration.ZERO);
      } else if (node instanceof Expr.Apply(Operator.InNetwork range, var _, var _)) {
        near.add(range.network().longForm());
      }
    }
    boolean epoch = read.value.comesFrom(Expr.Name.CLAIM);
    return Stream.concat(
            near.stream().flatMap(value -> variants(value, read, draft.time(), epoch)),
            Stream.of("x", 1, true, false, "/x", List.of()))
        .distinct();
  }

  private static Stream<Object> variants(Object value, Read read, Instant now, boolean epoch) {
    if (value instanceof Duration span) {
      return Stream.of(span, span.negated(), span.plus(DAY), span.plus(DAY).negated())
          .map(now::minus)
          .map(time -> epoch ? (Object) time.getEpochSecond() : time);
    }
    Predicate<Operator> under =
        it ->
            read.by.nodes().stream()
                .anyMatch(node -> node.is(it) && node.operands().contains(read.value));
    Number number = value instanceof Number ? Values.number(value) : null;
    if (number != null) {
      BigDecimal exact = Values.decimal(number);
      return under.test(Value.SIZE)
          ? Stream.of(Collections.nCopies(Math.clamp(exact.longValue(), 0, 1_000), "x"))
          : Stream.of(value, exact.add(BigDecimal.ONE), exact.subtract(BigDecimal.ONE));
    }
    if (under.test(Value.HOST)) {
      return Stream.of("https://" + value + "/");
    }
    return read.by.operator() instanceof Operator.IsUnder
        ? Stream.of(value + "/x", value)
        : Stream.of(value);
  }

  /** Where in the call a value is found; null if it is computed. */
  private @Nullable List<String> slotOf(Expr node, Draft draft) {
    return switch (node) {
      case Expr.Name name when name.reads(Expr.Name.PATH_VARIABLE) ->
          Draft.segment(segmentOf.applyAsInt(String.join(".", name.keys())));
      case Expr.Name name when name.root().matches("request\\.(header|query|cookie)") ->
          List.of(name.root(), String.join(".", name.keys()));
      case Expr.Name name -> then(List.of(name.root()), name.keys());
      case Expr.Apply(Operator.Item(var _, Expr.Name origin), var _, var _) when origin != null ->
          slotOf(origin, draft);
      case Expr.Apply(Operator.Field field, List<Expr> owner, var _) ->
          then(slotOf(owner.getFirst(), draft), field.keys());
      case Expr.Apply entry when entry.is(Value.ENTRY) -> {
        Expr key = entry.operands().get(1);
        List<String> slot = slotOf(key, draft);
        Object value =
            key instanceof Expr.Literal literal
                ? literal.value()
                : slot == null ? null : draft.get(slot);
        yield then(slotOf(entry.operands().getFirst(), draft), List.of(String.valueOf(value)));
      }
      default -> null;
    };
  }

  private static @Nullable List<String> then(@Nullable List<String> slot, List<String> keys) {
    return slot == null ? null : Stream.concat(slot.stream(), keys.stream()).toList();
  }
}
