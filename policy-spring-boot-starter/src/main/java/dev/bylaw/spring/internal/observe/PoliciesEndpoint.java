package dev.bylaw.spring.internal.observe;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.bylaw.Action;
import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.model.ActionPattern;
import dev.bylaw.model.Policy;
import dev.bylaw.model.PolicySet;
import dev.bylaw.model.Statement;
import dev.bylaw.model.ToolPolicy;
import dev.bylaw.spring.version.PolicyReloader;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.Access;
import org.springframework.boot.actuate.endpoint.OperationResponseBody;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;

/**
 * Shows the version in force and an outline of its policies. The text of conditions is left out:
 * placeholders are resolved in it, so it may hold secrets.
 */
@Endpoint(id = "policies", defaultAccess = Access.READ_ONLY)
public final class PoliciesEndpoint {
  private final PolicyEngine engine;
  private final @Nullable PolicyReloader reloader;

  public PoliciesEndpoint(PolicyEngine engine, @Nullable PolicyReloader reloader) {
    this.engine = engine;
    this.reloader = reloader;
  }

  /**
   * Describes the configured policies, in load order.
   *
   * @param tenant asks for the version on this tenant's decisions, which names its stored policies
   */
  @ReadOperation
  public OperationResponseBody policies(@Nullable String tenant) {
    PolicySet set = engine.policies();
    return new Outline(
        tenant != null ? versionFor(tenant) : set.version(),
        reloader != null ? reloader.status().details() : null,
        set.policies().stream().map(PoliciesEndpoint::outline).toList(),
        set.toolPolicies().stream().map(PoliciesEndpoint::outline).toList());
  }

  /** Read from a decision, since any engine can be asked for one. */
  private @Nullable String versionFor(String tenant) {
    PolicyPrincipal member = PolicyPrincipal.builder("actuator").tenantId(tenant).build();
    return engine.preview(member, new Action("policies:version", null)).version();
  }

  private static PolicyOutline outline(Policy policy) {
    return new PolicyOutline(
        policy.id(),
        label(policy.type()),
        policy.tenantId(),
        policy.condition() != null,
        policy.position().toString(),
        policy.statements().stream().map(PoliciesEndpoint::outline).toList());
  }

  private static StatementOutline outline(Statement statement) {
    return new StatementOutline(
        statement.name(),
        label(statement.effect()),
        statement.actions().stream().map(ActionPattern::toString).toList(),
        statement.except().stream().map(ActionPattern::toString).toList(),
        statement.condition() != null,
        statement.position().toString());
  }

  private static ToolPolicyOutline outline(ToolPolicy policy) {
    return new ToolPolicyOutline(
        policy.id(),
        policy.version(),
        sorted(policy.agents()),
        sorted(policy.channels()),
        label(policy.defaultAction()),
        sorted(policy.overrides()),
        policy.position().toString(),
        policy.rules().stream()
            .map(
                it ->
                    new RuleOutline(
                        it.id(), label(it.action()), it.toolNames(), it.position().toString()))
            .toList(),
        policy.violations().stream()
            .map(
                it -> new ViolationOutline(it.id(), label(it.severity()), it.position().toString()))
            .toList());
  }

  private static String label(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT);
  }

  private static List<String> sorted(Collection<String> names) {
    return names.stream().sorted().toList();
  }

  @JsonInclude(JsonInclude.Include.NON_NULL)
  record Outline(
      @Nullable String version,
      @Nullable Map<String, Object> reload,
      List<PolicyOutline> policies,
      List<ToolPolicyOutline> toolPolicies)
      implements OperationResponseBody {}

  @JsonInclude(JsonInclude.Include.NON_EMPTY)
  record PolicyOutline(
      String id,
      String type,
      @Nullable String tenantId,
      boolean conditional,
      String source,
      List<StatementOutline> statements) {}

  @JsonInclude(JsonInclude.Include.NON_EMPTY)
  record StatementOutline(
      String name,
      String effect,
      List<String> actions,
      List<String> except,
      boolean conditional,
      String source) {}

  @JsonInclude(JsonInclude.Include.NON_EMPTY)
  record ToolPolicyOutline(
      String id,
      String version,
      List<String> agents,
      List<String> channels,
      String defaultAction,
      List<String> overrides,
      String source,
      List<RuleOutline> rules,
      List<ViolationOutline> violations) {}

  @JsonInclude(JsonInclude.Include.NON_EMPTY)
  record RuleOutline(String id, String action, List<String> tools, String source) {}

  record ViolationOutline(String id, String severity, String source) {}
}
