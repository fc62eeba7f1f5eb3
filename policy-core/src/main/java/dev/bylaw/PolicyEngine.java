package dev.bylaw;

import dev.bylaw.model.PolicySet;
import java.util.List;

/** Decides calls against one whole version of the policies. Implementations are thread-safe. */
public interface PolicyEngine {

  /**
   * Decides a call, taking a permit from each rate limiter that it meets. A condition that fails
   * never throws: it denies or grants nothing, and the decision records the cause.
   */
  Decision decide(PolicyPrincipal principal, Call call);

  /**
   * Decides calls that stand or fall together, such as one action on each row of a page, and
   * returns a decision for each. Between them they take one permit from each bucket that they meet,
   * and none if one of them is denied or finds a bucket empty. The default decides each by itself.
   */
  default List<Decision> decideTogether(PolicyPrincipal principal, List<? extends Call> calls) {
    return calls.stream().map(call -> decide(principal, call)).toList();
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

  /** The argument that the catalog says holds a tool's command. */
  default String commandArgument(String toolName) {
    return "command";
  }

  /** Describes the loaded policies. */
  PolicySet policies();
}
