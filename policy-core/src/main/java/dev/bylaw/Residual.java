package dev.bylaw;

import dev.bylaw.query.Filter;

/**
 * What is left of the policies for one caller and action.
 *
 * @param filter holds for exactly the resources that a decision would allow
 * @param decision for the audit log: an allow if any resource may pass, and otherwise a denial or a
 *     rate limit, with which the filter is {@link Filter#NONE}
 */
public record Residual(Filter filter, Decision decision) {}
