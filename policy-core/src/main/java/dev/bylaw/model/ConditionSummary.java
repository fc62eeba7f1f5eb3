package dev.bylaw.model;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a condition says and needs, the definitions that it uses included.
 *
 * @param text the expression, or the structured condition in YAML's flow style, with placeholders
 *     as they were written
 * @param names the names that it reads, with dots, such as {@code resource.owner.id}. A {@code *}
 *     stands for any item or computed key, as in {@code resource.shares.*.userId}
 * @param roles the roles that it names
 * @param referrals its calls of {@code permitted}
 * @param limited whether it holds a rate limiter
 */
public record ConditionSummary(
    String text, Set<String> names, Set<String> roles, Set<Referral> referrals, boolean limited) {

  /**
   * A question about another action.
   *
   * @param resource the name that it is asked of; null if that is computed
   */
  public record Referral(String action, @Nullable String resource) {}
}
