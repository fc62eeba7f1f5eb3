package dev.bylaw.internal.compile;

import dev.bylaw.RateLimitStore;
import dev.bylaw.internal.conversation.Conversations;
import dev.bylaw.internal.language.Allowance;
import dev.bylaw.internal.statement.Bounds;
import dev.bylaw.internal.statement.CheckedPolicy;
import dev.bylaw.internal.statement.PolicyGroup;
import dev.bylaw.internal.statement.PolicyReader;
import dev.bylaw.internal.statement.StatementPlan;
import dev.bylaw.internal.support.Work;
import dev.bylaw.internal.syntax.Digest;
import dev.bylaw.internal.syntax.InvalidInput;
import dev.bylaw.internal.syntax.Messages;
import dev.bylaw.internal.syntax.Node;
import dev.bylaw.internal.syntax.Problems;
import dev.bylaw.internal.syntax.SourceText;
import dev.bylaw.model.Policy;
import dev.bylaw.model.Position;
import dev.bylaw.model.Problem;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Compiles tenants' stored policies, within the bounds that the platform sets. */
public record StoredCompiler(PolicyCompiler compiler, Bounds bounds, long mostBytes) {
  /** The most limiters that a tenant's policies may have between them. */
  private static final int MOST_LIMITERS = 50;

  /** What is already stored loads up to this size, whatever the budget has since become. */
  private static final long MOST_BYTES_LOADED = 256 << 20;

  /** Reads the bounds, or returns null once every error is among the problems. */
  public static @Nullable Bounds readBounds(
      List<String> mayGrant, List<String> mayNotDeny, Problems problems) {
    RateLimitStore unused =
        limit -> {
          throw new IllegalStateException("Bounds have no limiters");
        };
    PolicyCompiler plain =
        new PolicyCompiler(
            List.of(), InstantSource.system(), unused, Conversations.inMemory(), false);
    PolicyReader reader = new PolicyReader(plain.newConditionReader(problems), problems);
    CheckedPolicy grantable = reader.read(allowing("may-grant", mayGrant));
    CheckedPolicy undeniable = reader.read(allowing("may-not-deny", mayNotDeny));
    return problems.errorCount() > 0 ? null : new Bounds(grantable, undeniable);
  }

  private static Node allowing(String name, List<String> actions) {
    List<?> statements = actions.stream().map(action -> Map.of("action", action)).toList();
    return Node.of(Map.of("id", name, "statements", statements), new Position(name, 0, 0));
  }

  /** Compiles all of a tenant's policies; null once every error is among the problems. */
  public @Nullable PolicyGroup compile(
      String tenantId, List<SourceText> sources, Problems problems) {
    Allowance allowance = new Allowance(Math.max(mostBytes, MOST_BYTES_LOADED), Integer.MAX_VALUE);
    List<CheckedPolicy> read = readAll(tenantId, sources, allowance, problems, problems);
    List<CheckedPolicy> policies = read.stream().map(bounds::confine).toList();
    List<Policy> described = policies.stream().map(CheckedPolicy::description).toList();
    PolicyCompiler.uniqueIds(described, Policy::id, Policy::position, problems);
    Digest version = new Digest();
    sources.forEach(source -> version.add(source.text()));
    return problems.errorCount() > 0
        ? null
        : PolicyGroup.ofStored(tenantId, policies, version.hex(6));
  }

  /**
   * Checks a policy that is about to be stored; null once every error is among the problems.
   *
   * @param others the tenant's other policies, which share its budget. Their own faults do not
   *     count, so that they can be mended one at a time
   */
  public @Nullable Policy check(
      String tenantId, SourceText source, List<SourceText> others, Problems problems) {
    Allowance allowance = new Allowance(mostBytes, MOST_LIMITERS);
    List<CheckedPolicy> own = readAll(tenantId, List.of(source), allowance, problems, problems);
    if (problems.errorCount() == 0) {
      Problems excess = new Problems();
      readAll(tenantId, others, allowance, new Problems(), excess);
      for (Problem passed : excess.errors()) {
        String message =
            passed.message() + " (there is no room left for " + passed.position() + ")";
        problems.error(new Position(source.name(), 0, 0), message);
      }
    }
    if (problems.errorCount() == 0) {
      bounds.check(own.get(0), problems);
      StatementPlan.of(own, "", problems, new Work());
    }
    return problems.errorCount() > 0 ? null : own.get(0).description();
  }

  /** Each policy has its own reader, so that it weighs the same whatever was read before it. */
  private List<CheckedPolicy> readAll(
      String tenantId,
      List<SourceText> sources,
      Allowance allowance,
      Problems faults,
      Problems excess) {
    List<CheckedPolicy> policies = new ArrayList<>();
    for (SourceText source : sources) {
      try {
        allowance.policy(source.text().length());
        PolicyReader reader =
            new PolicyReader(compiler.newConditionReader(faults).ofTenant(allowance), faults);
        faults.run(() -> policies.add(read(tenantId, source, reader, faults)));
      } catch (Allowance.Exceeded e) {
        excess.error(new Position(source.name(), 0, 0), String.valueOf(e.getMessage()));
        break;
      }
    }
    return policies;
  }

  private static CheckedPolicy read(
      String tenantId, SourceText source, PolicyReader reader, Problems problems) {
    Documents documents = new Documents(problems);
    documents.addFile(source, SourceText.Limit.STORED);
    if (documents.policies.size() != 1
        || !documents.toolPolicies.isEmpty()
        || !documents.definitions.isEmpty()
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
