package dev.bylaw.internal.compile;

import dev.bylaw.PolicyExtension;
import dev.bylaw.RateLimitStore;
import dev.bylaw.internal.conversation.Conversations;
import dev.bylaw.internal.engine.Engine;
import dev.bylaw.internal.language.ConditionReader;
import dev.bylaw.internal.statement.CheckedPolicy;
import dev.bylaw.internal.statement.PolicyReader;
import dev.bylaw.internal.statement.StatementPlan;
import dev.bylaw.internal.support.Work;
import dev.bylaw.internal.syntax.Messages;
import dev.bylaw.internal.syntax.Problems;
import dev.bylaw.internal.tool.Catalog;
import dev.bylaw.internal.tool.CheckedToolPolicy;
import dev.bylaw.internal.tool.ToolPlan;
import dev.bylaw.internal.tool.ToolPolicyReader;
import dev.bylaw.model.Policy;
import dev.bylaw.model.PolicySet;
import dev.bylaw.model.Position;
import dev.bylaw.model.ToolPolicy;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Checks and indexes the configured policies. Stored ones are compiled with the same parts. */
public record PolicyCompiler(
    List<PolicyExtension> extensions,
    InstantSource clock,
    RateLimitStore store,
    Conversations conversations,
    boolean ignorePathCase) {

  /** Compiles everything, or returns null once every error is among the problems. */
  public @Nullable Engine compile(Sources.Snapshot sources, Problems problems) {
    Documents documents = sources.documents().get();
    ConditionReader conditions = newConditionReader(problems);
    conditions.defineAtRoot(documents.definitions);
    PolicyReader policyReader = new PolicyReader(conditions, problems);
    Catalog catalog = new Catalog(documents.catalog, documents.programs, problems);
    ToolPolicyReader toolReader = new ToolPolicyReader(conditions, catalog, problems);

    List<CheckedPolicy> policies = problems.each(documents.policies, policyReader::read);
    List<CheckedToolPolicy> toolPolicies = problems.each(documents.toolPolicies, toolReader::read);
    checkUnused(documents, catalog, problems);
    List<Policy> described = policies.stream().map(CheckedPolicy::description).toList();
    List<ToolPolicy> describedTools =
        toolPolicies.stream().map(CheckedToolPolicy::description).toList();
    uniqueIds(described, Policy::id, Policy::position, problems);
    uniqueIds(describedTools, ToolPolicy::id, ToolPolicy::position, problems);
    Referrals.check(described, describedTools, problems);
    String version = documents.digest().hex(6);
    ToolPlan tools = new ToolPlan(toolPolicies, catalog, version, problems);
    // Not after an error, since what failed to load might have been an exception or a condition.
    StatementPlan statements =
        problems.errorCount() > 0
            ? null
            : StatementPlan.of(policies, version, problems, Work.unlimited());
    if (statements == null || problems.errorCount() > 0) {
      return null;
    }

    PolicySet description = new PolicySet(version, described, describedTools, problems.warnings());
    return new Engine(
        clock, ignorePathCase, statements, tools, catalog, conversations, description);
  }

  private void checkUnused(Documents documents, Catalog catalog, Problems problems) {
    if (documents.hasUnused()) {
      ConditionReader conditions = newConditionReader(problems);
      conditions.defineAtRoot(documents.allDefinitions());
      problems.each(documents.unusedPolicies, new PolicyReader(conditions, problems)::read);
      problems.each(
          documents.unusedToolPolicies, new ToolPolicyReader(conditions, catalog, problems)::read);
    }
  }

  ConditionReader newConditionReader(Problems problems) {
    return new ConditionReader(
        extensions, PolicyReader.ACTION_TYPES.keySet(), store, clock, problems);
  }

  static <T> void uniqueIds(
      List<T> policies, Function<T, String> id, Function<T, Position> position, Problems problems) {
    Map<String, T> seen = new HashMap<>();
    for (T policy : policies) {
      T first = seen.putIfAbsent(id.apply(policy), policy);
      if (first != null && !id.apply(policy).isEmpty()) {
        String message = "the policy id %s is repeated; it is first used at %s";
        String quoted = Messages.quote(id.apply(policy));
        problems.error(position.apply(policy), message.formatted(quoted, position.apply(first)));
      }
    }
  }
}
