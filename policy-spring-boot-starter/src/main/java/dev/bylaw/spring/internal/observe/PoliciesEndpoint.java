package dev.bylaw.spring.internal.observe;

import dev.bylaw.Action;
import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.model.ActionPattern;
import dev.bylaw.model.Policy;
import dev.bylaw.model.PolicySet;
import dev.bylaw.model.Statement;
import dev.bylaw.model.ToolPolicy;
import dev.bylaw.spring.version.PolicyReloader;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.Access;
import org.springframework.boot.actuate.endpoint.OperationResponseBody;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.util.ObjectUtils;
import org.springframework.util.StringUtils;

/**
 * Shows the version in force and a summary of its policies. The text of conditions is left out:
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
  public Map<String, Object> policies(@Nullable String tenant) {
    PolicySet set = engine.policies();
    Map<String, Object> body =
        fields(
            "version", StringUtils.hasText(tenant) ? versionFor(tenant) : set.version(),
            "reload", reloader != null ? reloader.status().details() : null);
    body.put("policies", each(set.policies(), PoliciesEndpoint::policy));
    body.put("toolPolicies", each(set.toolPolicies(), PoliciesEndpoint::toolPolicy));
    return OperationResponseBody.of(body);
  }

  /** Read from a decision, since any engine can be asked for one. */
  private @Nullable String versionFor(String tenant) {
    PolicyPrincipal member = PolicyPrincipal.builder("actuator").tenantId(tenant).build();
    return engine.preview(member, new Action("policies:version", null)).version();
  }

  private static Object policy(Policy policy) {
    return fields(
        "id", policy.id(),
        "type", label(policy.type()),
        "tenantId", policy.tenantId(),
        "conditional", policy.condition() != null,
        "source", policy.position().toString(),
        "statements", each(policy.statements(), PoliciesEndpoint::statement));
  }

  private static Object statement(Statement statement) {
    return fields(
        "name", statement.name(),
        "effect", label(statement.effect()),
        "actions", each(statement.actions(), ActionPattern::toString),
        "except", each(statement.except(), ActionPattern::toString),
        "conditional", statement.condition() != null,
        "source", statement.position().toString());
  }

  private static Object toolPolicy(ToolPolicy policy) {
    return fields(
        "id", policy.id(),
        "version", policy.version(),
        "agents", new TreeSet<>(policy.agents()),
        "channels", new TreeSet<>(policy.channels()),
        "defaultAction", label(policy.defaultAction()),
        "overrides", new TreeSet<>(policy.overrides()),
        "source", policy.position().toString(),
        "rules", each(policy.rules(), PoliciesEndpoint::rule),
        "limits",
            each(
                policy.limits(),
                it ->
                    fields(
                        "id",
                        it.id(),
                        "tools",
                        it.toolNames(),
                        "source",
                        it.position().toString())),
        "violations", each(policy.violations(), PoliciesEndpoint::violation));
  }

  private static Object rule(ToolPolicy.Rule rule) {
    return fields(
        "id", rule.id(),
        "action", label(rule.action()),
        "tools", rule.toolNames(),
        "source", rule.position().toString());
  }

  private static Object violation(ToolPolicy.Violation violation) {
    return fields(
        "id", violation.id(),
        "severity", label(violation.severity()),
        "source", violation.position().toString());
  }

  private static <T> List<Object> each(List<T> parts, Function<T, Object> summary) {
    return parts.stream().map(summary).toList();
  }

  private static String label(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT);
  }

  /** Takes names and values in turn, and leaves out what is empty. */
  private static Map<String, Object> fields(@Nullable Object... pairs) {
    Map<String, Object> fields = new LinkedHashMap<>();
    for (int i = 0; i < pairs.length; i += 2) {
      if (!ObjectUtils.isEmpty(pairs[i + 1])) {
        fields.put(String.valueOf(pairs[i]), pairs[i + 1]);
      }
    }
    return fields;
  }
}
