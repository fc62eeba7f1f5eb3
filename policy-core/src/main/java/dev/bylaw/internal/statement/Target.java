package dev.bylaw.internal.statement;

import dev.bylaw.Action;
import dev.bylaw.Request;
import dev.bylaw.internal.condition.CheckedCondition;
import dev.bylaw.internal.condition.Condition;
import dev.bylaw.internal.condition.DecisionState;
import dev.bylaw.internal.condition.Operand;
import dev.bylaw.internal.condition.TextConditions;
import dev.bylaw.internal.condition.Truth;
import dev.bylaw.internal.path.UrlPattern;
import dev.bylaw.internal.support.Glob;
import dev.bylaw.internal.support.OwnActions;
import dev.bylaw.internal.support.Work;
import dev.bylaw.model.ActionPattern;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One alternative of an action or an {@code except}: the calls that it covers. */
public sealed interface Target extends Condition, DecisionState.Variables {

  ActionPattern description();

  /** Whether the target covers the call being decided, which is a request or a named action. */
  @Override
  Truth test(DecisionState state);

  /** Whether an index offers this only for the paths or names that it covers. */
  default boolean isExactInIndex() {
    if (this instanceof Http http) {
      return http.pattern.isExactInTree();
    }
    return this instanceof Named named ? !named.isGlob() : equals(Unindexed.ANY);
  }

  /**
   * Whether this surely covers every call that the other does.
   *
   * @param known the values of those {@code #{name}} holes that are known
   */
  default boolean includes(Target other, Map<String, String> known, Work work) {
    if (this instanceof Http wide && other instanceof Http narrow) {
      return (narrow.methods & ~wide.methods) == 0
          && wide.pattern.includes(narrow.pattern, known, work);
    }
    if (this instanceof Named wide && other instanceof Named narrow) {
      return wide.covers(narrow.description.pattern());
    }
    return description().kind() == ActionPattern.Kind.ANY
        && (equals(Unindexed.ANY) || !OwnActions.isOwn(other.description().pattern()));
  }

  /** Whether this, as an exception, may cover a call that the other does. */
  default boolean overlaps(Target other, Work work) {
    if (this instanceof Http one && other instanceof Http two) {
      return one.pattern.overlaps(two.pattern, work);
    }
    if (this instanceof Named one && other instanceof Named two) {
      work.spend((long) one.description.pattern().length() * two.description.pattern().length());
      return Glob.overlap(one.description.pattern(), two.description.pattern());
    }
    return this instanceof Unindexed || other instanceof Unindexed;
  }

  @Override
  default @Nullable String variable(String name, DecisionState state) {
    return null;
  }

  /**
   * Requests, by method and path.
   *
   * @param broad whether doubt counts as a match, as it does in a deny and in an allow's exception
   * @param trusted whether the application's authors wrote it, so that matching needs no budget
   */
  record Http(
      ActionPattern description,
      int methods,
      UrlPattern pattern,
      List<Operand> holes,
      boolean broad,
      boolean trusted)
      implements Target {

    @Override
    public Truth test(DecisionState state) {
      if (!(state.call() instanceof Request request)) {
        return Truth.FALSE;
      }
      String path = state.path();
      if (path == null || (methods & HttpMethods.bitOf(request.method())) == 0) {
        return Truth.FALSE;
      }

      if (!holes.isEmpty() && state.unknowns() != null && state.unknowns().mayFill(holes)) {
        String[] any = new String[holes.size()];
        boolean possible = patternFor(state, path, any).matches(path, request.path(), any, broad);
        return possible ? Truth.UNDECIDED : Truth.FALSE;
      }
      @Nullable String[] values = TextConditions.holeValues(holes, state);
      for (String value : values) {
        if (value == null && !broad) {
          return Truth.FALSE;
        }
      }
      return Truth.of(patternFor(state, path, values).matches(path, request.path(), values, broad));
    }

    @Override
    public @Nullable String variable(String name, DecisionState state) {
      String path = state.path();
      @Nullable String[] values = TextConditions.holeValues(holes, state);
      return path == null ? null : patternFor(state, path, values).variable(name, path, values);
    }

    private UrlPattern patternFor(DecisionState state, String path, @Nullable String[] values) {
      UrlPattern routed = state.ignoresPathCase() ? pattern.ignoringCase() : pattern;
      if (!trusted) {
        routed.foresee(path, Objects.requireNonNull(state.request()).path(), values, state.work());
      }
      return routed;
    }
  }

  /**
   * Named actions, by a name in which {@code *} stands for any text.
   *
   * @param broad whether a star reaches into the prefixes of Bylaw's own actions
   */
  record Named(ActionPattern description, boolean broad) implements Target {
    @Override
    public Truth test(DecisionState state) {
      return Truth.of(state.call() instanceof Action action && covers(action.name()));
    }

    public boolean covers(String name) {
      return broad
          ? Glob.matches(description.pattern(), name)
          : OwnActions.grants(description.pattern(), name);
    }

    public boolean isGlob() {
      return description.pattern().contains("*");
    }
  }

  /**
   * Whatever a condition accepts: everything for {@code *}, or else an extension's choice.
   *
   * @param broad whether it covers Bylaw's own actions
   */
  record Unindexed(ActionPattern description, CheckedCondition matcher, boolean broad)
      implements Target {
    static final Unindexed ANY =
        new Unindexed(
            new ActionPattern(ActionPattern.Kind.ANY, Set.of(), "*", false),
            CheckedCondition.NONE,
            true);
    private static final Unindexed ANY_BUT_OWN =
        new Unindexed(ANY.description, CheckedCondition.NONE, false);

    static Unindexed any(boolean broad) {
      return broad ? ANY : ANY_BUT_OWN;
    }

    @Override
    public Truth test(DecisionState state) {
      boolean own =
          !broad && state.call() instanceof Action action && OwnActions.isOwn(action.name());
      return own ? Truth.FALSE : state.evaluate(matcher);
    }
  }
}
