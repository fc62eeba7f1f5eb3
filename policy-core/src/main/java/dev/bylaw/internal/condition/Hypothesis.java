package dev.bylaw.internal.condition;

import dev.bylaw.internal.expr.Expr;
import java.time.ZoneId;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates parts of a condition with given values in place of the resource's. A translation asks
 * this what a test comes to, so that no rule on types, nulls or doubt is written a second time.
 */
public record Hypothesis(DecisionState state) {

  /** What a test comes to if some of its nodes have these values. */
  public Truth test(Expr test, Map<Expr, @Nullable Object> given) {
    state.work().spend(Budget.NODE * 4L * test.nodes().size());
    return run(planner(given).condition(test));
  }

  /**
   * Runs code that may call an extension. Throws IllegalArgumentException if one reads the call.
   */
  public Truth run(Condition condition) {
    state.notes().extensionReadCall = false;
    Truth truth = state.evaluate(condition);
    state.takeCause();
    requireNoExtensionOnTheResource();
    return truth;
  }

  /** The same for a value, which may be an {@link Operand.Unknown}. */
  public @Nullable Object value(Expr value, Map<Expr, @Nullable Object> given) {
    state.notes().extensionReadCall = false;
    Object result = state.readQuietly(planner(given).operand(value));
    requireNoExtensionOnTheResource();
    return result;
  }

  private void requireNoExtensionOnTheResource() {
    if (state.notes().extensionReadCall) {
      throw new IllegalArgumentException(
          "an extension reads the call, and so may read the resource");
    }
  }

  /** The items of a value as a loop takes them, and then those of its other reading, if any. */
  public List<Collection<? extends @Nullable Object>> readings(Expr list, Object value) {
    return Lists.readings(state, Planner.OF_CALLS.operand(list), value);
  }

  /** The other spellings that a test of this node's text would be tried on. */
  public List<String> spellings(Expr node, String text) {
    return node.sources()
        .flatMap(name -> Names.spellingOf(name).otherReadings(text).stream())
        .toList();
  }

  /** Runs work while a loop's variable stands for an item. */
  public <T> T with(String variable, @Nullable Object item, Supplier<T> work) {
    return Lists.with(state, variable, item, work);
  }

  /** The node's value as an Instant or a Duration; null if it is neither. */
  public @Nullable Object time(Expr node, @Nullable Object value) {
    return Times.read(state, value, node.comesFrom(Expr.Name.CLAIM));
  }

  public ZoneId zone() {
    return state.zone();
  }

  private static Planner planner(Map<Expr, @Nullable Object> given) {
    Map<Expr, Operand.Reader> readers = new HashMap<>();
    given.forEach((node, value) -> readers.put(node, state -> value));
    return Planner.supplying(readers);
  }
}
