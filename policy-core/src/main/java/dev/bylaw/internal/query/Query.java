package dev.bylaw.internal.query;

import dev.bylaw.Decision;
import dev.bylaw.Outcome;
import dev.bylaw.Residual;
import dev.bylaw.internal.condition.DecisionState;
import dev.bylaw.internal.condition.Hypothesis;
import dev.bylaw.internal.condition.Truth;
import dev.bylaw.internal.expr.Operator;
import dev.bylaw.internal.statement.Applicable;
import dev.bylaw.internal.statement.StatementPlan;
import dev.bylaw.internal.support.Work;
import dev.bylaw.internal.syntax.Messages;
import dev.bylaw.query.Field;
import dev.bylaw.query.Filter;
import dev.bylaw.query.Layout;
import dev.bylaw.query.UntranslatableException;
import java.time.DateTimeException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One translation of the statements on an action: a resource passes where some allow is true and
 * every deny is false. The statements that {@code permitted} asks are written out in its place, and
 * where they ask again of the same kind of object, they become an inherited grant.
 */
public final class Query {
  /** In a check, stands for whatever turns on the caller. */
  private static final Filter OPEN =
      new Filter.Null(new Field(null, "the caller", new Layout.Value(Object.class, true)), false);

  /** A limiter has no permit left, which refuses the whole query. */
  private static final class Limited extends RuntimeException {
    private static final long serialVersionUID = 1L;
    final Duration retryAfter;

    Limited(Duration retryAfter) {
      super(null, null, false, false);
      this.retryAfter = retryAfter;
    }
  }

  private final StatementPlan plan;
  private final @Nullable Set<String> faults;
  private final List<Question> questions = new ArrayList<>();
  private int items;

  private Query(StatementPlan plan, @Nullable Set<String> faults) {
    this.plan = plan;
    this.faults = faults;
  }

  public static Residual residual(
      StatementPlan plan,
      DecisionState state,
      Layout.Fields layout,
      Function<Object, Decision> recheck) {
    Decision decision;
    Filter filter = Filter.NONE;
    try {
      filter =
          new Query(plan, null).statements(state, new Field(null, Field.RESOURCE, layout), true);
      decision =
          filter.equals(Filter.NONE)
              ? Decision.denied("No statement allows any of the list")
              : decided(
                  Outcome.ALLOW, filter.equals(Filter.ALL) ? null : "The list is filtered", null);
    } catch (Limited e) {
      decision = decided(Outcome.RATE_LIMITED, "The rate limit is reached", e.retryAfter);
    }
    return new Residual(filter, decision.withVersion(plan.versionFor(state.principal())), recheck);
  }

  private static Decision decided(
      Outcome outcome, @Nullable String reason, @Nullable Duration wait) {
    return new Decision(outcome, null, null, reason, null, List.of(), List.of(), null, wait);
  }

  /** Translates every configured statement on the action, whoever it is for. */
  public static List<String> check(StatementPlan plan, DecisionState state, Layout.Fields layout) {
    Set<String> faults = new LinkedHashSet<>();
    state.payFrom(Work.unlimited());
    new Query(plan, faults).statements(state, new Field(null, Field.RESOURCE, layout), true);
    return List.copyOf(faults);
  }

  /** Where the statements allow the state's action, or else where they surely do not. */
  private Filter statements(DecisionState state, Field resource, boolean allowed) {
    Translator translator = new Translator(this, state, resource);
    List<Applicable> all = isCheck() ? plan.applicableToAnyone(state) : plan.applicable(state);
    // A limiter counts the query also where another statement settles it.
    all.stream().filter(Applicable::limited).forEach(it -> statement(it, translator, state, true));
    return join(
        allowed,
        List.of(Applicable.Kind.ALLOW, Applicable.Kind.DENY),
        kind -> {
          boolean truth = (kind == Applicable.Kind.ALLOW) == allowed;
          return join(
              !truth,
              all.stream().filter(it -> it.kind() == kind).toList(),
              it -> statement(it, translator, state, truth));
        });
  }

  private Filter statement(
      Applicable it, Translator translator, DecisionState state, boolean truth) {
    Hypothesis hypothesis = new Hypothesis(state);
    try {
      Supplier<Filter> covers =
          () ->
              isCheck() && hypothesis.run(it.covers()) == Truth.FALSE
                  ? Filters.of(!truth)
                  : known(hypothesis, () -> hypothesis.run(it.covers()), truth);
      Filter filter =
          join(
              truth,
              List.<Supplier<Filter>>of(covers, () -> translator.where(it.condition(), truth)),
              Supplier::get);
      // A known part that ran out of budget was undecided, which would shorten the list unseen.
      state.work().spend(0);
      return filter;
    } catch (IllegalArgumentException | DateTimeException | ArithmeticException | Work.Spent e) {
      String why = String.valueOf(e.getMessage());
      String message =
          "%s: %s cannot filter a query: %s"
              .formatted(it.position(), it.name(), it.secret() ? Messages.withoutQuotes(why) : why);
      if (faults == null) {
        throw new UntranslatableException(message);
      }
      faults.add(message);
      return OPEN;
    }
  }

  /**
   * Joins parts in order. One that cannot be translated is no fault if another settles the whole.
   */
  static <T extends @Nullable Object> Filter join(
      boolean all, Collection<? extends T> parts, Function<T, Filter> translate) {
    List<Filter> filters = new ArrayList<>();
    RuntimeException fault = null;
    for (T part : parts) {
      try {
        Filter filter = translate.apply(part);
        if (filter.equals(Filters.of(!all))) {
          return filter;
        }
        filters.add(filter);
      } catch (IllegalArgumentException | UntranslatableException e) {
        fault = fault == null ? e : fault;
      }
    }
    if (fault != null) {
      throw fault;
    }
    return Filters.join(all, filters);
  }

  Filter permitted(DecisionState state, String action, Field object, boolean truth) {
    for (int i = 0; i < questions.size(); i++) {
      if (questions.get(i).is(action, object)) {
        return questions.get(i).askedAgain(object, truth, questions.size() - i);
      }
    }
    int levelsLeft = Operator.Permitted.MOST_LEVELS - 1 - questions.size();
    if (levelsLeft < 0) {
      return Filter.NONE;
    }
    Question question = new Question(action, newItem(object.layout()), truth);
    questions.add(question);
    Filter filter;
    try {
      filter = statements(state.within(action, null, false), question.node, truth);
    } finally {
      questions.remove(question);
    }
    return question.close(filter, object, levelsLeft, questions);
  }

  /** The filter for a test that does not read the resource. */
  Filter known(Hypothesis hypothesis, Supplier<Truth> test, boolean truth) {
    if (isCheck()) {
      return OPEN;
    }
    Truth result = test.get();
    if (result == Truth.LIMITED) {
      throw new Limited(Objects.requireNonNull(hypothesis.state().retryAfter()));
    }
    return Filters.of(result == Truth.of(truth));
  }

  /** In a check, a result that is settled for this caller may not be for another. */
  Filter unsettled(Filter filter) {
    return isCheck() && (filter.equals(Filter.ALL) || filter.equals(Filter.NONE)) ? OPEN : filter;
  }

  boolean isCheck() {
    return faults != null;
  }

  Field newItem(Layout layout) {
    return new Field(null, "item" + ++items, layout);
  }
}
