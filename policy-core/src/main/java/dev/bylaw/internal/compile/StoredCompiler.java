package dev.bylaw.internal.compile;

import dev.bylaw.RateLimitStore;
import dev.bylaw.internal.statement.Bounds;
import dev.bylaw.internal.statement.CheckedPolicy;
import dev.bylaw.internal.statement.PolicyGroup;
import dev.bylaw.internal.statement.PolicyReader;
import dev.bylaw.internal.statement.StatementPlan;
import dev.bylaw.internal.syntax.InvalidInput;
import dev.bylaw.internal.syntax.Messages;
import dev.bylaw.internal.syntax.Node;
import dev.bylaw.internal.syntax.Problems;
import dev.bylaw.internal.syntax.SourceText;
import dev.bylaw.model.Policy;
import dev.bylaw.model.Position;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Compiles tenants' stored policies, within the bounds that the platform sets. */
public final class StoredCompiler {
  private final Settings settings;
  private final Bounds bounds;

  StoredCompiler(Settings settings, Bounds bounds) {
    this.settings = settings;
    this.bounds = bounds;
  }

  /** Reads the bounds, or returns null once every error is among the problems. */
  public static @Nullable Bounds bounds(
      List<String> mayGrant, List<String> mayNotDeny, Problems problems) {
    RateLimitStore unused =
        limit -> {
          throw new IllegalStateException("Bounds have no limiters");
        };
    PolicyReader reader =
        new PolicyReader(
            new Settings(List.of(), InstantSource.system(), unused, false)
                .newConditionReader(problems),
            problems);
    CheckedPolicy grantable = reader.read(allowing("may-grant", mayGrant));
    CheckedPolicy undeniable = reader.read(allowing("may-not-deny", mayNotDeny));
    return problems.errorCount() > 0 ? null : new Bounds(grantable, undeniable);
  }

  private static Node allowing(String name, List<String> actions) {
    return Node.of(
        Map.of(
            "id",
            name,
            "statements",
            actions.stream().map(action -> Map.of("action", action)).toList()),
        new Position(name, 0, 0));
  }

  /**
   * Compiles all of a tenant's policies, or returns null once every error is among the problems.
   */
  public @Nullable PolicyGroup compile(
      String tenantId, List<SourceText> sources, Problems problems) {
    PolicyReader reader = newReader(problems);
    List<CheckedPolicy> policies = new ArrayList<>();
    sources.forEach(
        source ->
            problems.run(
                () -> policies.add(bounds.confine(read(tenantId, source, reader, problems)))));
    Engine.uniqueIds(
        policies.stream().map(CheckedPolicy::description).toList(),
        Policy::id,
        Policy::position,
        problems);
    return problems.errorCount() > 0 ? null : PolicyGroup.ofStored(tenantId, policies);
  }

  /** Checks a policy that is about to be stored; null once every error is among the problems. */
  public @Nullable Policy check(String tenantId, SourceText source, Problems problems) {
    CheckedPolicy policy =
        problems.attempt(() -> read(tenantId, source, newReader(problems), problems));
    if (policy == null || problems.errorCount() > 0) {
      return null;
    }
    bounds.check(policy, problems);
    StatementPlan.of(List.of(policy), problems);
    return problems.errorCount() > 0 ? null : policy.description();
  }

  private PolicyReader newReader(Problems problems) {
    return new PolicyReader(settings.newConditionReader(problems).ofTenants(), problems);
  }

  private static CheckedPolicy read(
      String tenantId, SourceText source, PolicyReader reader, Problems problems) {
    Documents documents = new Documents(problems);
    documents.addFile(source, SourceText.Limit.STORED);
    if (documents.policies.size() != 1
        || !documents.toolPolicies.isEmpty()
        || !documents.catalog.isEmpty()) {
      throw new InvalidInput(
          new Position(source.name(), 1, 1), "a stored policy is exactly one policy of statements");
    }
    CheckedPolicy checked = reader.read(documents.policies.get(0));
    Policy policy = checked.description();
    if (!StatementPlan.tenantOf(policy).equals(tenantId)) {
      problems.error(
          policy.position(),
          "the policy's 'tenantId' must be that of its owner, " + Messages.quote(tenantId));
    }

    return checked;
  }
}
