package dev.bylaw.load;

import dev.bylaw.Call;
import dev.bylaw.Decision;
import dev.bylaw.Evaluation;
import dev.bylaw.Explanation;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Reach;
import dev.bylaw.internal.compile.Settings;
import dev.bylaw.internal.engine.Engine;
import dev.bylaw.internal.statement.PolicyGroup;
import dev.bylaw.internal.syntax.Problems;
import dev.bylaw.model.Policy;
import dev.bylaw.model.PolicySet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives the engine its public face. */
record CompiledPolicies(Engine engine, Settings settings) implements LoadedPolicies {

  @Override
  public Policy check(
      String tenantId, PolicySource source, List<PolicySource> others, TenantBounds bounds) {
    Problems problems = new Problems();
    return PolicyLoadException.unlessFailed(
        bounds
            .compilerOf(settings)
            .check(
                tenantId,
                source.toText(),
                others.stream().map(PolicySource::toText).toList(),
                problems),
        problems);
  }

  @Override
  public TenantPolicies compile(String tenantId, List<PolicySource> sources, TenantBounds bounds) {
    Problems problems = new Problems(Problems.Slip.values());
    PolicyGroup group =
        bounds
            .compilerOf(settings)
            .compile(tenantId, sources.stream().map(PolicySource::toText).toList(), problems);
    return new TenantPolicies(tenantId, PolicyLoadException.unlessFailed(group, problems));
  }

  @Override
  public LoadedPolicies with(Collection<TenantPolicies> changes) {
    Map<String, PolicyGroup> groups = new HashMap<>();
    changes.forEach(change -> groups.put(change.tenantId(), change.group()));
    return new CompiledPolicies(engine.withStored(groups), settings);
  }

  @Override
  public Decision decide(PolicyPrincipal principal, Call call) {
    return engine.decide(principal, call);
  }

  @Override
  public Evaluation evaluate(PolicyPrincipal principal, List<? extends Call> calls) {
    return engine.evaluate(principal, calls);
  }

  @Override
  public Decision preview(PolicyPrincipal principal, Call call) {
    return engine.preview(principal, call);
  }

  @Override
  public Explanation explain(PolicyPrincipal principal, Call call) {
    return engine.explain(principal, call);
  }

  @Override
  public Reach reach(PolicyPrincipal principal, Call call) {
    return engine.reach(principal, call);
  }

  @Override
  public String commandArgument(String toolName) {
    return engine.commandArgument(toolName);
  }

  @Override
  public PolicySet policies() {
    return engine.policies();
  }
}
