package dev.bylaw.spring.console;

import dev.bylaw.Action;
import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.load.PolicyVersions;
import dev.bylaw.model.Policy;
import dev.bylaw.model.Position;
import dev.bylaw.model.ToolPolicy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/**
 * The policies in force, as far as one tenant may know them.
 *
 * @param versions their holder, if tenants can store policies
 */
public record InForce(PolicyEngine engine, @Nullable PolicyVersions versions) {

  List<Policy> configured(String tenantId) {
    return engine.policies().policies().stream().filter(it -> it.isVisibleTo(tenantId)).toList();
  }

  List<Policy> stored(String tenantId) {
    return versions != null ? versions.inForce().storedPolicies(tenantId) : List.of();
  }

  List<Policy> policies(String tenantId) {
    return Stream.concat(configured(tenantId).stream(), stored(tenantId).stream()).toList();
  }

  /** The version on the viewer's decisions, which names their tenant's stored policies too. */
  String version(PolicyPrincipal viewer) {
    String version = engine.preview(viewer, new Action(ConsoleGuard.READ, null)).version();
    return version != null ? version : engine.policies().version();
  }

  /** Whether the viewer may read what can quote any tenant's file, as a loader's error does. */
  boolean isAllVisibleTo(PolicyPrincipal viewer) {
    String tenant = viewer.tenantId();
    return tenant.equals(PolicyPrincipal.PLATFORM_TENANT)
        || (tenant.equals(PolicyPrincipal.DEFAULT_TENANT)
            && engine.policies().policies().stream().allMatch(it -> it.isVisibleTo(tenant)));
  }

  /** Finds where a tenant's statements, or else the tool rules, stand, by policy and name. */
  Map<List<String>, Position> positions(String tenantId, boolean ofTools, Set<String> policyIds) {
    Map<List<String>, Position> found = new HashMap<>();
    if (ofTools) {
      for (ToolPolicy policy : engine.policies().toolPolicies()) {
        if (policyIds.contains(policy.id())) {
          Stream.concat(policy.rules().stream(), policy.limits().stream())
              .forEach(it -> found.put(List.of(policy.id(), it.id()), it.position()));
          policy
              .violations()
              .forEach(it -> found.put(List.of(policy.id(), it.id()), it.position()));
        }
      }
    } else {
      for (Policy policy : policies(tenantId)) {
        if (policyIds.contains(policy.id())) {
          policy
              .statements()
              .forEach(it -> found.putIfAbsent(List.of(policy.id(), it.name()), it.position()));
        }
      }
    }
    return found;
  }

  /** Names the file without its folder, which is the server's own business. */
  static String place(Position position) {
    return Objects.requireNonNull(
        StringUtils.getFilename(StringUtils.cleanPath(position.toString())));
  }
}
