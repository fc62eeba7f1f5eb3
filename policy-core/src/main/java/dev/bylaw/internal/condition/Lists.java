package dev.bylaw.internal.condition;

import dev.bylaw.internal.condition.Operand.Unknown;
import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.expr.Operator;
import dev.bylaw.object.ObjectReader;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/**
 * Tests over the items of a list. One value counts as a list of one. But text in a claim or an
 * argument may be meant as several items, and a map as its values: a test that this would turn is
 * undecided.
 */
final class Lists {
  /** The variable of a loop that is running. */
  static final class Binding {
    private final String variable;
    private final @Nullable Binding outer;
    private @Nullable Object item;

    private Binding(String variable, @Nullable Binding outer) {
      this.variable = variable;
      this.outer = outer;
    }
  }

  /** Up to this many pairs, comparing each is faster than hashing. */
  private static final int FEW_PAIRS = 32;

  /** What parts the items of a list that a model sends as text, also as JSON within text. */
  private static final String LIST_SYNTAX = ",;\r\n[]\"";

  private static final String CLAIM_SYNTAX = TextConditions.WORD_SEPARATORS + LIST_SYNTAX;

  private Lists() {}

  static Operand.Reader item(String variable) {
    return state -> {
      Binding binding = Objects.requireNonNull(state.notes().binding);
      while (!binding.variable.equals(variable)) {
        binding = Objects.requireNonNull(binding.outer);
      }
      return binding.item;
    };
  }

  static Condition quantified(
      Operator.Quantifier quantifier, Operand list, Expr body, Condition test) {
    long nodes = body.nodes().stream().filter(node -> !(node instanceof Expr.Literal)).count();
    return new Quantified(quantifier, new Source(list), test, Budget.NODE * (1 + nodes));
  }

  static Condition overlap(Operand held, Operand wanted, boolean all, boolean fold) {
    return new Overlap(new Source(held), new Source(wanted), all, fold);
  }

  static Condition isEmpty(Operand operand) {
    return state -> {
      Object value = operand.value(state);
      if (value == null || value instanceof Unknown) {
        return operand.undecided(state, value, "a list");
      }
      String text = Values.text(value);
      Collection<?> items =
          value instanceof Map<?, ?> map ? map.keySet() : ObjectReader.items(value);
      if (text != null || items != null) {
        return Truth.of(items != null ? items.isEmpty() : "".equals(text));
      }
      // Such as a page, which is no collection.
      return ObjectReader.property(value, "empty") instanceof Boolean empty
          ? Truth.of(empty)
          : operand.undecided(state, value, "a list");
    };
  }

  /** Runs work while a variable stands for an item. */
  static <T> T with(DecisionState state, String variable, @Nullable Object item, Supplier<T> work) {
    Binding binding = new Binding(variable, state.notes().binding);
    binding.item = ObjectReader.plain(item);
    state.notes().binding = binding;
    try {
      return work.get();
    } finally {
      state.notes().binding = binding.outer;
    }
  }

  /** The items of a value, and then those of its other reading, if it has one. */
  static List<Collection<? extends @Nullable Object>> readings(
      DecisionState state, Operand list, Object value) {
    Collection<? extends @Nullable Object> others = new Source(list).otherReading(state, value);
    return others == null ? List.of(itemsOf(value)) : List.of(itemsOf(value), others);
  }

  private static Collection<? extends @Nullable Object> itemsOf(Object value) {
    Collection<? extends @Nullable Object> items =
        value instanceof String ? null : ObjectReader.items(value);
    return items != null ? items : List.of(value);
  }

  /** An operand that is read as a list. */
  private record Source(Operand operand, boolean argument, boolean resource, boolean literal) {
    Source(Operand operand) {
      this(
          operand,
          operand.node.comesFrom(Expr.Name.ARGUMENTS) || operand.node.comesFrom(Expr.Name.HISTORY),
          operand.node.comesFrom(Expr.Name.RESOURCE),
          operand.node.isLiteralList());
    }

    /** The other reading of text; null if it has none. */
    @Nullable List<String> wordsOf(DecisionState state, Object value) {
      boolean sent = argument || (resource && state.resourceWasSent);
      String separators = operand.isClaim ? CLAIM_SYNTAX : sent ? LIST_SYNTAX : "";
      return value instanceof String text && separators.chars().anyMatch(c -> text.indexOf(c) >= 0)
          ? List.of(StringUtils.tokenizeToStringArray(text, separators))
          : null;
    }

    @Nullable Collection<? extends @Nullable Object> otherReading(
        DecisionState state, Object value) {
      return value instanceof String ? wordsOf(state, value) : valuesOf(state, value);
    }

    Truth ambiguous(DecisionState state) {
      return state.undecided(operand + " may be one item or several");
    }
  }

  /** The other reading of a map that has no field of its own: objects by their names. */
  private static @Nullable Collection<? extends @Nullable Object> valuesOf(
      DecisionState state, Object value) {
    if (!(value instanceof Map<?, ?> map)) {
      return null;
    }
    state.spendOn((long) Budget.NODE * map.size());
    return map.values().stream().allMatch(it -> Values.text(ObjectReader.plain(it)) == null)
        ? map.values()
        : null;
  }

  private record Quantified(Operator.Quantifier quantifier, Source list, Condition test, long cost)
      implements Condition {
    @Override
    public Truth test(DecisionState state) {
      Object value = list.operand.value(state);
      if (value == null || value instanceof Unknown) {
        return list.operand.undecided(state, value, "a list");
      }
      Truth truth = over(state, itemsOf(value));
      boolean settled = value instanceof String && truth == Truth.TRUE && !quantifier.all();
      Collection<? extends @Nullable Object> others =
          settled || truth == Truth.UNDECIDED ? null : list.otherReading(state, value);
      return others == null || over(state, others) == truth ? truth : list.ambiguous(state);
    }

    private Truth over(DecisionState state, Collection<? extends @Nullable Object> items) {
      Truth decisive = Truth.of(!quantifier.all());
      Truth result = decisive.not();
      Binding binding = new Binding(quantifier.variable(), state.notes().binding);
      state.notes().binding = binding;
      try {
        for (Object item : items) {
          state.work().spend(cost);
          binding.item = ObjectReader.plain(item);
          Truth truth = state.evaluate(test);
          if (truth == decisive) {
            return truth;
          }
          result = truth == Truth.UNDECIDED ? truth : result;
        }
        return result;
      } finally {
        state.notes().binding = binding.outer;
      }
    }
  }

  /** {@code containsAny} or {@code containsAll}. */
  private record Overlap(Source held, Source wanted, boolean all, boolean fold)
      implements Condition {
    @Override
    public Truth test(DecisionState state) {
      Object a = held.operand.value(state);
      Object b = wanted.operand.value(state);
      // As with contains, what is absent has none of what the policy spells out.
      a = a == null && wanted.literal ? List.of() : a;
      b = b == null && held.literal && !all ? List.of() : b;
      if (a == null || a instanceof Unknown) {
        return held.operand.undecided(state, a, "a list");
      }
      if (b == null || b instanceof Unknown) {
        return wanted.operand.undecided(state, b, "a list");
      }
      Truth truth = compare(state, itemsOf(a), itemsOf(b));
      List<String> x = truth == Truth.FALSE ? held.wordsOf(state, a) : null;
      List<String> y = truth == Truth.FALSE ? wanted.wordsOf(state, b) : null;
      if ((x != null || y != null)
          && compare(state, x == null ? itemsOf(a) : x, y == null ? itemsOf(b) : y) != truth) {
        return (x != null ? held : wanted).ambiguous(state);
      }
      return truth == Truth.UNDECIDED
          ? state.undecided(
              "an item of " + held.operand + " cannot be compared with one of " + wanted.operand)
          : truth;
    }

    private Truth compare(
        DecisionState state,
        Collection<? extends @Nullable Object> items,
        Collection<? extends @Nullable Object> sought) {
      state.spendOn(8L * (items.size() + sought.size()));
      for (Form form :
          fold || (long) items.size() * sought.size() <= FEW_PAIRS ? new Form[0] : Form.values()) {
        Set<String> have = keysOf(state, items, form);
        Set<String> want = have == null ? null : keysOf(state, sought, form);
        if (have != null && want != null) {
          return Truth.of(all ? have.containsAll(want) : !Collections.disjoint(have, want));
        }
      }
      Truth result = Truth.of(all);
      for (Object wrapped : sought) {
        Object one = ObjectReader.plain(wrapped);
        state.work().spend(Budget.NODE * (1L + items.size()));
        Truth found =
            one == null || one.equals("")
                ? Truth.UNDECIDED
                : Comparisons.among(state, items, one, fold);
        if (found == Truth.of(!all)) {
          return found;
        }
        result = found == Truth.UNDECIDED ? found : result;
      }
      return result;
    }

    /** Null unless each item has a key that is not empty. */
    private static @Nullable Set<String> keysOf(
        DecisionState state, Collection<? extends @Nullable Object> items, Form form) {
      state.work().spend(4L * Budget.NODE * items.size());
      Set<String> keys = new HashSet<>();
      for (Object item : items) {
        String key = form.keyOf(ObjectReader.plain(item));
        if (key == null || key.isEmpty()) {
          return null;
        }
        keys.add(key);
      }
      return keys;
    }
  }
}
