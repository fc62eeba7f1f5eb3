package dev.bylaw;

import dev.bylaw.model.PolicySet;
import dev.bylaw.query.Layout;
import dev.bylaw.query.UntranslatableException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Decides calls against one whole version of the policies. Implementations are thread-safe. */
public interface PolicyEngine {

  /**
   * Decides a call, taking a permit from each rate limiter that it meets. A condition that fails
   * never throws: it denies or grants nothing, and the decision records the cause.
   *
   * <p>A tool call that is refused takes no permit. Only one that is permitted counts towards
   * limits and history: to run one after an approval, or to keep its result, use {@link #evaluate}.
   */
  Decision decide(PolicyPrincipal principal, Call call);

  /**
   * Evaluates calls that stand or fall together, such as one action on each row of a page, and
   * leaves it to the caller to charge them. The default previews each call, and decides each to
   * charge it. Guards ask this about lists and tool calls, so an engine that adds rules to {@link
   * #decide} must keep the default or add them here too. The default denies tool calls under
   * policies that {@linkplain PolicySet#keepsConversations keep conversations}, since it could not
   * count those that are approved.
   *
   * <p>Several tool calls are taken for readings of one call, which is charged once.
   */
  default Evaluation evaluate(PolicyPrincipal principal, List<? extends Call> calls) {
    String uncounted =
        getClass().getName() + " must pass on evaluate(), for limits and history to count";
    List<Decision> previews =
        calls.stream()
            .map(call ->
                call instanceof ToolCall && policies().keepsConversations()
                    ? Decision.denied(uncounted)
                    : preview(principal, call))
            .toList();
    return new Evaluation() {
      @Override
      public List<Decision> decisions() {
        return previews;
      }

      @Override
      public List<Decision> charge() {
        return refused() ? previews : calls.stream().map(call -> decide(principal, call)).toList();
      }
    };
  }

  /** Evaluates calls that stand or fall together, and charges them at once. */
  default List<Decision> decideTogether(PolicyPrincipal principal, List<? extends Call> calls) {
    return evaluate(principal, calls).charge();
  }

  /** Tells what {@link #decide} would answer now, without taking any permit. */
  Decision preview(PolicyPrincipal principal, Call call);

  /** Like {@link #preview}, and lists what matched, what did not, and why. Not for hot paths. */
  Explanation explain(PolicyPrincipal principal, Call call);

  /**
   * Tells whether the principal can make calls of this kind at all. Only the request's method and
   * path, the action's name, or the tool's name, agent, sender and least risk count as known;
   * arguments, commands, resources, headers, path variables, the time and limiters do not.
   */
  Reach reach(PolicyPrincipal principal, Call call);

  /**
   * For a request or action that is denied, tells how the same caller could sign in so that it is
   * allowed. Empty if no sign-in would help. It takes no permit.
   */
  default Optional<StepUp> stepUp(PolicyPrincipal principal, Call call) {
    return Optional.empty();
  }

  /**
   * Evaluates an action for any resource of some layout, and takes one permit from each limiter
   * that it meets. An engine that adds rules to {@link #decide} must add them here too, which is
   * why the default throws.
   *
   * @param action whose resource is not read
   * @throws UntranslatableException if a statement that matters to this caller cannot be translated
   */
  default Residual residual(PolicyPrincipal principal, Action action, Layout.Fields resource) {
    throw new UntranslatableException(
        getClass().getName() + " does not implement residual(), so it cannot filter a query");
  }

  /** The argument that the catalog says holds a tool's command. */
  default String commandArgument(String toolName) {
    return "command";
  }

  /** The arguments that the catalog says an approval of the tool is not bound to. */
  default Set<String> approvalIgnores(String toolName) {
    return Set.of();
  }

  /** Describes the loaded policies. */
  PolicySet policies();
}
