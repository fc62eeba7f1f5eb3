package dev.bylaw.spring.enforce;

import dev.bylaw.ApprovalNeed;
import dev.bylaw.Call;
import dev.bylaw.Decision;
import dev.bylaw.Evaluation;
import dev.bylaw.Outcome;
import dev.bylaw.spring.CallContext;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The way of one tool call from its evaluation to its verdict. It is evaluated once, and again only
 * if it has waited, or another call has come between its evaluation and its charge.
 *
 * <p>Of those who race for one approval only one runs. The others must not use up a budget or enter
 * a history, so where conversations are kept, the approval is spent before the call is charged.
 * Elsewhere a lost race costs a mere permit, and charging first lets a refusal leave the approval.
 */
final class ToolFlow {

  private final Evaluator evaluator;
  private final EnforcementMode mode;
  private final CallContext context;
  private final ToolInvocation tool;

  /** Null if the call could not be put to the engine. */
  private @Nullable Evaluation evaluation;

  private Ruling ruling;

  /** Whether the ruling is no longer what the evaluation would charge. */
  private boolean stale;

  ToolFlow(Evaluator evaluator, EnforcementMode mode, CallContext context, ToolInvocation tool) {
    this.evaluator = evaluator;
    this.mode = mode;
    this.context = context;
    this.tool = tool;
    this.ruling = new Ruling(tool.call(), Decision.denied("The call has not been evaluated"));
  }

  /** Evaluates the call, and charges it if it is to run without an approval. */
  Decision decide() {
    evaluate();
    if (mode.lets(ruling.decision()) && tool.pause().resumes() == null) {
      charge(Evaluation::charge);
    }
    return ruling.decision();
  }

  /**
   * A call that is resumed has been asked about, so its answer counts whatever the rules now say.
   */
  boolean needsApproval() {
    return tool.pause().resumes() != null
        ? !isRefused()
        : ruling.decision().outcome() == Outcome.REQUIRE_APPROVAL && !mode.auditOnly();
  }

  /** The reading that has decided. */
  Call call() {
    return ruling.call();
  }

  /** The verdict on a call for which no approval is sought. */
  Verdict conclude() {
    boolean runs = mode.lets(ruling.decision()) && !needsApproval();
    return runs
        ? new Verdict.Granted(decision(), null, evaluation)
        : mode.refusal(decision(), call());
  }

  /** Goes round again only if the call has lost a race, or has come to need more. */
  Verdict approve(ApprovalGate gate) {
    ToolInvocation bound =
        tool.ignoring(evaluator.engine().approvalIgnores(tool.call().toolName()));
    boolean spendsFirst = evaluator.engine().policies().keepsConversations();
    Decision asked = decision();
    ApprovalGate.Answer answer = gate.ask(context, bound, asked);
    while (answer instanceof ApprovalGate.Approved || answer instanceof ApprovalGate.Spent) {
      if (answer instanceof ApprovalGate.Approved approved) {
        Ruling action = tool.refusedAction();
        if (action != null) {
          ruling = action;
          return mode.refusal(decision(), call());
        }
        if (approved.waited() || stale) {
          evaluate();
        }
        if (!spendsFirst && isCoveredBy(asked)) {
          charge(Evaluation::chargeApproved);
        }
        if (isCoveredBy(asked)) {
          answer = approved.spend().apply(decision());
          continue;
        }
      } else {
        Decision spentOn = decision();
        if (spendsFirst) {
          charge(Evaluation::chargeApproved);
        }
        if (isCoveredBy(spentOn)) {
          return new Verdict.Granted(decision(), ((ApprovalGate.Spent) answer).id(), evaluation);
        }
      }
      if (isRefused()) {
        return mode.refusal(decision(), tool.call());
      }
      asked = decision();
      answer = gate.ask(context, bound, asked);
    }
    return refusal(answer, asked);
  }

  private Verdict refusal(ApprovalGate.Answer answer, Decision asked) {
    if (answer instanceof ApprovalGate.Queued(String id, String note)) {
      String message = asked.permitted() ? "Approval required" : mode.message(asked);
      return new Verdict.Pending(asked, message + note, id, tool.call());
    }
    ApprovalGate.Withheld withheld = (ApprovalGate.Withheld) answer;
    String reason = withheld.summary() + ": " + withheld.detail();
    Decision denial =
        Decision.denied(reason)
            .withReply(withheld.summary(), null)
            .withVersion(evaluator.versionOf(asked));
    String message = mode.exposeReasons() ? reason : withheld.summary();
    return withheld.rejection() != null
        ? new Verdict.Rejected(denial, message, tool.call(), withheld.rejection().comment())
        : new Verdict.Refused(denial, message, tool.call(), null);
  }

  private void evaluate() {
    Decision denial = evaluator.denial(context, tool.call());
    stale = false;
    if (denial != null) {
      ruling = new Ruling(tool.call(), denial);
    } else {
      evaluation = evaluator.engine().evaluate(context.principal(), tool.readings());
      rule(evaluation.decisions());
    }
  }

  private void charge(Function<Evaluation, List<Decision>> charge) {
    if (evaluation != null) {
      stale = true;
      rule(charge.apply(evaluation));
    }
  }

  /** The strictest reading counts, and what any of them needs must be met. */
  private void rule(List<Decision> decisions) {
    ruling = Ruling.strictest(tool.readings(), decisions, null);
    if (decisions.size() > 1 && ruling.decision().outcome() == Outcome.REQUIRE_APPROVAL) {
      List<ApprovalNeed> all =
          decisions.stream().flatMap(it -> it.approvals().stream()).distinct().toList();
      ruling = new Ruling(ruling.call(), ruling.decision().withApprovals(all));
    }
  }

  private boolean isRefused() {
    return ruling.decision().outcome().compareTo(Outcome.REQUIRE_APPROVAL) > 0;
  }

  private boolean isCoveredBy(Decision earlier) {
    return !isRefused() && earlier.approvals().containsAll(ruling.decision().approvals());
  }

  private Decision decision() {
    Decision decision = ruling.decision();
    return decision.version() != null
        ? decision
        : decision.withVersion(evaluator.versionOf(decision));
  }
}
