package dev.bylaw;

/**
 * A principal that stands for every user with its roles and attributes. {@link PolicyEngine#reach}
 * takes its id for unknown wherever a condition reads it. Policies and rules that list users still
 * go by the id that it has.
 */
public interface AnyUser extends PolicyPrincipal {}
