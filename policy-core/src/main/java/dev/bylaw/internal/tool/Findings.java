package dev.bylaw.internal.tool;

import dev.bylaw.ApprovalNeed;
import dev.bylaw.Decision;
import dev.bylaw.Outcome;
import dev.bylaw.internal.condition.DecisionState;
import dev.bylaw.internal.shell.SimpleCommand;
import dev.bylaw.model.ToolPolicy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the rules have found about one call so far, and the strictest result that it adds up to. */
final class Findings {

  /** One result, and who gave it. */
  private record Result(
      Outcome outcome, @Nullable Clause by, @Nullable String reason, @Nullable String cause) {}

  private static final String UNREADABLE = "The command cannot be read";

  private final Command command;
  private List<String> warnings = List.of();
  private List<String> applied = List.of();

  /** The first of the strictest results that rules and violations gave. */
  private @Nullable Result strictest;

  private List<ApprovalNeed> needs = List.of();
  private @Nullable Result doubt;
  private @Nullable Grant grant;
  private @Nullable Ranked firstGrant;
  private @Nullable String undecidedAllow;

  Findings(Command command) {
    this.command = command;
  }

  boolean isFinal() {
    return strictest != null && strictest.outcome() == Outcome.DENY;
  }

  /** Notes an allow rule. One whose limiter is exhausted still grants, so the caller hears why. */
  void allow(
      Ranked ranked,
      @Nullable BitSet parts,
      boolean grants,
      boolean limited,
      @Nullable String cause) {
    CheckedRule rule = ranked.rule();
    applied = applied.isEmpty() ? ranked.sole().appliedRules() : with(applied, rule.id());
    if (limited) {
      add(new Result(Outcome.RATE_LIMITED, rule, "The rate limit is reached", cause));
    }
    if (grants) {
      if (grant == null) {
        grant = new Grant();
        firstGrant = ranked;
      }
      grant.add(parts);
    }
  }

  void undecidedAllow(CheckedRule rule, @Nullable String cause) {
    if (undecidedAllow == null) {
      undecidedAllow = rule.id() + " is undecided: " + cause;
    }
  }

  void restrict(CheckedRule rule, @Nullable SimpleCommand step, @Nullable String undecided) {
    applied = with(applied, rule.id());
    String reason = rule.description().reason();
    if (rule.effect() == ToolPolicy.RuleAction.WARN) {
      warnings = with(warnings, reason);
      return;
    }
    Outcome outcome =
        rule.effect() == ToolPolicy.RuleAction.DENY ? Outcome.DENY : Outcome.REQUIRE_APPROVAL;
    String cause =
        undecided != null || step == null ? undecided : "it runs " + Command.describe(step);
    add(new Result(outcome, rule, reason, cause));
  }

  /** Notes a limit that is exceeded, or else why it cannot count the call. */
  void stop(CheckedRule limit, Outcome outcome, @Nullable String uncounted) {
    applied = with(applied, limit.id());
    String reason =
        uncounted == null ? limit.description().reason() : "A limit cannot count this call";
    add(new Result(outcome, limit, reason, uncounted));
  }

  /** Notes that the command may hide what a rule, or else any rule, looks for. */
  void doubt(@Nullable CheckedRule rule, String cause) {
    need(new Result(Outcome.REQUIRE_APPROVAL, rule, UNREADABLE, null));
    if (doubt == null) {
      doubt = unreadable(rule, cause);
    }
  }

  void violate(CheckedToolPolicy.Violation violation, @Nullable String undecided) {
    ToolPolicy.Violation description = violation.description();
    if (description.severity() == ToolPolicy.Severity.WARNING) {
      warnings = with(warnings, description.message());
    } else {
      add(new Result(Outcome.DENY, violation, description.message(), undecided));
    }
  }

  void fail(Clause clause, RuntimeException failure) {
    warnings = List.of();
    applied = List.of();
    String cause = DecisionState.describe(failure);
    add(new Result(Outcome.DENY, clause, "Policy evaluation error: " + cause, cause));
  }

  Decision conclude(Levels levels, @Nullable Duration retryAfter, Decision plainAllow) {
    boolean granted = grant != null && grant.covers(command);
    String defaultOf = null;
    if (!isFinal()) {
      if (command.unreadable() != null) {
        add(unreadable(null, command.unreadable()));
      } else if (doubt != null) {
        add(doubt);
      }
      if (!granted && levels.ungranted() != Outcome.ALLOW) {
        if (add(new Result(levels.ungranted(), null, "No rule grants this call", whyUngranted()))) {
          defaultOf = levels.all().get(levels.lastGranting()).statedBy;
        }
      }
    }
    if (strictest == null && applied.isEmpty() && warnings.isEmpty()) {
      return plainAllow;
    }
    if (strictest == null
        && granted
        && firstGrant != null
        && applied.size() == 1
        && warnings.isEmpty()) {
      return firstGrant.sole();
    }
    Clause granter = granted && firstGrant != null ? firstGrant.clause() : null;
    Result result = strictest != null ? strictest : new Result(Outcome.ALLOW, granter, null, null);
    return new Decision(
        result.outcome,
        result.by != null ? result.by.policyId() : defaultOf,
        result.by != null ? result.by.id() : null,
        result.reason,
        result.cause,
        warnings,
        applied,
        null,
        result.outcome == Outcome.RATE_LIMITED ? retryAfter : null,
        plainAllow.version(),
        result.by instanceof CheckedRule rule && result.outcome != Outcome.ALLOW
            ? rule.description().message()
            : null,
        null,
        result.outcome == Outcome.REQUIRE_APPROVAL ? needs : List.of());
  }

  private @Nullable String whyUngranted() {
    int missing =
        command.shell() ? (grant == null ? new Grant() : grant).firstMissing(command) : -1;
    if (undecidedAllow != null || command.unreadable() != null) {
      return undecidedAllow != null ? undecidedAllow : command.unreadable();
    }
    return missing < 0 ? null : Command.describe(command.steps().get(missing)) + " is not granted";
  }

  private static Result unreadable(@Nullable CheckedRule rule, String cause) {
    return new Result(Outcome.REQUIRE_APPROVAL, rule, UNREADABLE, cause);
  }

  /** Tells whether the result is now the one that counts. */
  private boolean add(Result result) {
    if (result.outcome == Outcome.REQUIRE_APPROVAL) {
      need(result);
    }
    boolean stricter = strictest == null || result.outcome().compareTo(strictest.outcome()) > 0;
    strictest = stricter ? result : strictest;
    return stricter;
  }

  /** Each result that asks for approval must be met, and not only the one that counts. */
  private void need(Result result) {
    ApprovalNeed own = result.by instanceof CheckedRule rule ? rule.terms().need() : null;
    String id = result.by == null ? null : result.by.id();
    ApprovalNeed need =
        own != null ? own : ApprovalNeed.usual(id, Objects.requireNonNull(result.reason));
    needs = needs.contains(need) ? needs : with(needs, need);
  }

  /** Most lists stay empty or get one item; a Decision takes those without a copy. */
  private static <T> List<T> with(List<T> list, T item) {
    if (list.isEmpty()) {
      return List.of(item);
    }
    List<T> growing = list.size() == 1 ? new ArrayList<>(list) : list;
    growing.add(item);
    return growing;
  }
}
