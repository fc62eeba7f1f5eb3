package dev.bylaw.model;

import java.util.List;

/**
 * The configured policies of an engine, in load order. Tenants' stored policies are not listed.
 *
 * @param version a digest of the policies, equal wherever and whenever they are equal
 * @param warnings what loads, but probably does not do what its author meant
 */
public record PolicySet(
    String version, List<Policy> policies, List<ToolPolicy> toolPolicies, List<Problem> warnings) {

  /** Whether tool policies have a limit, read {@code history} or remember an answer. */
  public boolean keepsConversations() {
    return toolPolicies.stream().anyMatch(ToolPolicy::keepsConversations);
  }

  /** Whether any statement covers HTTP requests. */
  public boolean coversHttp() {
    return policies.stream()
        .flatMap(policy -> policy.statements().stream())
        .flatMap(statement -> statement.actions().stream())
        .anyMatch(action -> action.kind() != ActionPattern.Kind.NAMED);
  }
}
