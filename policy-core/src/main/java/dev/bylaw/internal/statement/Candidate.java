package dev.bylaw.internal.statement;

import dev.bylaw.Decision;
import dev.bylaw.Outcome;
import dev.bylaw.VerifyContext;
import dev.bylaw.internal.condition.CheckedCondition;
import dev.bylaw.internal.condition.Condition;
import dev.bylaw.internal.condition.Logic;
import dev.bylaw.internal.support.SortedArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the index holds: one target of one statement, with all that deciding needs close at hand. A
 * <em>gate</em> is a candidate without a statement, which stands for a policy condition that must
 * be evaluated on every call.
 *
 * <p>Arrays of candidates are sorted in evaluation order: gates, denies, allows; within each,
 * global policies first, then load order.
 */
final class Candidate {
  static final Candidate[] NONE = {};

  private static final Comparator<Candidate> IN_ORDER = Comparator.comparingLong(it -> it.order);
  private static final int STAGE_SHIFT = 61;
  private static final int ATTACHED_SHIFT = 60;
  private static final int STORED_SHIFT = 58;

  enum Stage {
    GATE(0),
    DENY(1),
    ALLOW(2);

    private final long rank;

    Stage(long rank) {
      this.rank = rank;
    }
  }

  private final long order;

  final int methods;

  /** Whether being offered by the index and having the right method proves that it covers. */
  final boolean exact;

  final boolean limited;
  final boolean stored;

  /** Whether it is a deny that answers as if nothing were there. */
  final boolean hides;

  final Target target;
  final @Nullable Condition except;
  final @Nullable Condition outOfBounds;
  final CheckedCondition condition;

  /** The policy's own condition, unless it has none, or a gate evaluates it. */
  final @Nullable CheckedCondition policyCondition;

  /** Made once, and shared by all the targets of the statement. A gate decides nothing. */
  final Decision decision;

  /**
   * Set only within an {@link ActionIndex}, where this then stands for all that the bucket holds.
   */
  final @Nullable Bucket bucket;

  // These come last, since a decision seldom reads them, and so seldom their line of the cache.
  final CheckedPolicy policy;

  /** Null for a gate. */
  final @Nullable CheckedStatement statement;

  @SuppressWarnings("ReferenceEquality") // ALWAYS is a sentinel.
  private Candidate(
      long place,
      CheckedPolicy policy,
      Target target,
      @Nullable CheckedStatement statement,
      Decision decision,
      @Nullable CheckedCondition rest,
      @Nullable Bucket bucket) {
    this.bucket = bucket;
    long attached = policy.isGlobal() ? 0 : 1;
    Stage stage = statement == null ? Stage.GATE : statement.denies() ? Stage.DENY : Stage.ALLOW;
    this.order = stage.rank << STAGE_SHIFT | attached << ATTACHED_SHIFT | place;
    this.policy = policy;
    this.target = target;
    this.decision = decision;
    this.methods = target instanceof Target.Http http ? http.methods() : HttpMethods.ANY;
    this.exact = target.isExactInIndex();
    this.statement = statement;
    CheckedCondition whole = statement == null ? policy.condition : statement.condition();
    this.condition = rest != null ? rest : whole;
    this.limited = whole.limited();
    this.except =
        statement == null || statement.except().isEmpty()
            ? null
            : Logic.anyOf(List.copyOf(statement.except()));
    this.outOfBounds = statement == null ? policy.outOfBounds : statement.outOfBounds();
    this.hides = decision.status() != null;
    this.stored = place >> STORED_SHIFT > 0;
    boolean none = policy.condition.code() == Condition.ALWAYS;
    this.policyCondition = none || policy.condition.observable() ? null : policy.condition;
  }

  /** The same candidate, for calls of which the index has shown all but this rest to hold. */
  Candidate given(CheckedCondition rest) {
    return new Candidate(
        order & ((1L << ATTACHED_SHIFT) - 1), policy, target, statement, decision, rest, null);
  }

  Candidate standingFor(Bucket all) {
    return new Candidate(0, policy, target, statement, decision, null, all);
  }

  /** Numbers the candidates of policies that are given to it in load order. */
  static final class Factory {
    private final @Nullable String version;
    private long next;

    /** Policies of a later layer, which are compiled apart, come after all of an earlier one. */
    Factory(int layer, @Nullable String version) {
      this.version = version;
      next = (long) layer << STORED_SHIFT;
    }

    List<Candidate> of(CheckedPolicy policy) {
      List<Candidate> candidates = new ArrayList<>();
      if (policy.condition.observable()) {
        candidates.add(
            new Candidate(
                next++,
                policy,
                Target.Unindexed.ANY,
                null,
                StatementEvaluator.IMPLICIT_DENY,
                null,
                null));
      }
      for (int i = 0; i < policy.statements.size(); i++) {
        CheckedStatement statement = policy.statements.get(i);
        Decision decision = decisionOf(policy, i);
        for (Target target : statement.targets()) {
          candidates.add(new Candidate(next++, policy, target, statement, decision, null, null));
        }
      }
      return candidates;
    }

    private Decision decisionOf(CheckedPolicy policy, int index) {
      CheckedStatement statement = policy.statements.get(index);
      boolean denies = statement.denies();
      var source = policy.isGlobal() ? VerifyContext.Source.GLOBAL : VerifyContext.Source.PRINCIPAL;
      var result = denies ? VerifyContext.Result.EXPLICIT_DENY : VerifyContext.Result.ALLOW;
      VerifyContext context =
          new VerifyContext(source, policy.description(), index, statement.description(), result);
      return new Decision(
          denies ? Outcome.DENY : Outcome.ALLOW,
          policy.description().id(),
          statement.description().name(),
          denies ? "A statement denies this" : null,
          null,
          List.of(),
          List.of(),
          context,
          null,
          version,
          statement.description().message(),
          statement.description().status(),
          List.of());
    }
  }

  static Candidate[] sorted(Collection<Candidate> candidates) {
    return SortedArrays.of(candidates.toArray(NONE), it -> it.order);
  }

  /** The index of the last of the sorted candidates that does not come after this one. */
  int placeIn(Candidate[] sorted) {
    int found = Arrays.binarySearch(sorted, this, IN_ORDER);
    return found >= 0 ? found : -found - 2;
  }

  @SuppressWarnings("ReferenceEquality") // Statements that are spelt alike are not the same.
  boolean isOf(@Nullable CheckedStatement other) {
    return statement == other;
  }

  boolean is(Stage stage) {
    return order >>> STAGE_SHIFT == stage.rank;
  }

  boolean precedes(Candidate other) {
    return order < other.order;
  }

  static Candidate[] merge(Candidate[] a, Candidate[] b) {
    return SortedArrays.merge(a, b, it -> it.order);
  }
}
