package dev.bylaw;

import dev.bylaw.query.Filter;
import java.util.function.Function;

/**
 * What is left of the policies for one caller and action.
 *
 * @param filter holds for exactly the resources that a decision would allow
 * @param decision for the audit log: an allow if any resource may pass, and otherwise a denial or a
 *     rate limit, with which the filter is {@link Filter#NONE}
 * @param recheck decides on a resource that a store has returned, by the same version of the
 *     policies and on the permits that were taken for the filter. It belongs to one thread
 */
public record Residual(Filter filter, Decision decision, Function<Object, Decision> recheck) {
  /** Returns the residual of a caller who is refused whatever the resource. */
  public static Residual refused(Decision refusal) {
    return new Residual(Filter.NONE, refusal, _ -> refusal);
  }
}
