package dev.bylaw.model;

import java.util.Set;

/**
 * What a condition says and needs.
 *
 * @param text the expression, or the structured condition in YAML's flow style, with placeholders
 *     as they were written
 * @param names the names that it reads, with dots, such as {@code resource.owner.id}
 * @param roles the roles that it names
 * @param limited whether it holds a rate limiter
 */
public record ConditionSummary(
    String text, Set<String> names, Set<String> roles, boolean limited) {}
