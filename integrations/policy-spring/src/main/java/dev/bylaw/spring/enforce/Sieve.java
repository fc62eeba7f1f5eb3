package dev.bylaw.spring.enforce;

import dev.bylaw.Action;
import dev.bylaw.Decision;
import dev.bylaw.Evaluation;
import dev.bylaw.Outcome;
import dev.bylaw.spring.CallContext;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells which items of one list an action is allowed on. They are evaluated together, so that they
 * see one version of the policies and ask each limiter once.
 */
final class Sieve<T extends @Nullable Object> {
  private final Evaluator evaluator;
  private final CallContext context;
  private final String action;
  private final List<T> items;
  private final List<T> kept = new ArrayList<>();

  Sieve(Evaluator evaluator, CallContext context, String action, List<T> items) {
    this.evaluator = evaluator;
    this.context = context;
    this.action = action;
    this.items = items;
  }

  /**
   * Sorts the items, takes the permits, and returns the one ruling that stands for the list.
   *
   * @param showLoss whether that is to be the ruling on an item that is left out, if one is
   */
  Ruling rule(boolean showLoss) {
    List<List<Action>> callsByItem = items.stream().map(this::callsOn).toList();
    List<Action> all = callsByItem.stream().flatMap(List::stream).toList();
    Evaluation evaluation = evaluator.engine().evaluate(context.principal(), all);
    List<Decision> decisions = evaluation.decisions();
    List<Action> allowed = new ArrayList<>();
    int lost = -1;
    int next = 0;
    for (int i = 0; i < items.size(); i++) {
      List<Action> calls = callsByItem.get(i);
      List<Decision> own = decisions.subList(next, next + calls.size());
      next += calls.size();
      Ruling ruling = calls.isEmpty() ? null : Ruling.strictest(calls, own, null);
      if (ruling == null || ruling.decision().outcome() == Outcome.DENY) {
        lost = lost < 0 ? i : lost;
      } else if (ruling.decision().permitted()) {
        kept.add(items.get(i));
        allowed.addAll(calls);
      } else {
        return ruling;
      }
    }
    if (kept.isEmpty()) {
      Action first = context.action(action, items.isEmpty() ? null : items.get(0));
      return evaluator.rule(context, first, items.isEmpty(), true);
    }
    if (lost < 0) {
      return Ruling.strictest(all, evaluation.charge(), null);
    }
    // An evaluation with a denial in it charges nothing.
    Ruling charged = evaluator.evaluate(context, allowed).charge();
    return showLoss
        ? evaluator.rule(context, context.action(action, items.get(lost)), false, false)
        : charged;
  }

  List<T> kept() {
    return kept;
  }

  /** Whether the ruling says no more than that a known caller may have none of the items. */
  boolean isMerelyEmpty(Ruling ruling) {
    return kept.isEmpty()
        && ruling.decision().outcome() == Outcome.DENY
        && context.unknownBecause() == null;
  }

  /** Returns what the engine must allow for the item to stay; nothing if it is refused already. */
  private List<Action> callsOn(T item) {
    Action whole = context.action(action, item);
    Contents contents;
    try {
      contents = new Contents(item, false);
    } catch (RuntimeException e) {
      return List.of();
    }
    if (evaluator.denial(context, whole) != null
        || evaluator.refusedPart(context, whole, contents) != null) {
      return List.of();
    }
    return contents.resources().stream().map(one -> context.action(action, one)).toList();
  }
}
