package dev.bylaw.load;

import dev.bylaw.PolicyAnalysis;
import dev.bylaw.analysis.Comparison;
import dev.bylaw.internal.compare.Comparer;
import dev.bylaw.internal.compile.StoredCompiler;
import dev.bylaw.internal.engine.Engine;
import dev.bylaw.internal.statement.PolicyGroup;
import dev.bylaw.internal.syntax.Problems;
import dev.bylaw.model.Policy;
import dev.bylaw.model.PolicySet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.Resource;
import org.springframework.util.Assert;

/**
 * One immutable version of the policies, and an engine for it. It has three layers: the
 * <b>configured</b> policies, which a {@link PolicyLoader} has read; tenants' <b>stored</b>
 * policies; and the <b>ceiling</b>, within which those hold.
 */
public final class LoadedPolicies extends ForwardingEngine {
  private final Configured configured;
  private final @Nullable TenantBounds ceiling;
  private final Map<String, TenantPolicies> stored;
  private final Engine engine;

  /**
   * The configured layer.
   *
   * @param loader a copy that nobody else can change
   * @param texts the digest of what it read
   */
  record Configured(PolicyLoader loader, String texts, Engine engine) {}

  LoadedPolicies(Configured configured, @Nullable TenantBounds ceiling) {
    this(configured, ceiling, Map.of(), configured.engine());
  }

  private LoadedPolicies(
      Configured configured,
      @Nullable TenantBounds ceiling,
      Map<String, TenantPolicies> stored,
      Engine engine) {
    this.configured = configured;
    this.ceiling = ceiling;
    this.stored = stored;
    this.engine = engine;
  }

  /** Describes the configured policies. */
  @Override
  public PolicySet policies() {
    return engine.policies();
  }

  /** Describes a tenant's stored policies. */
  public List<Policy> storedPolicies(String tenantId) {
    TenantPolicies own = stored.get(tenantId);
    return own != null ? own.policies() : List.of();
  }

  /** Answers questions about calls of which parts are unknown. */
  public PolicyAnalysis analysis() {
    return engine.analysis();
  }

  /** Lists the files that the configured policies would be read from now. */
  public List<Resource> files() {
    return configured.loader().files();
  }

  /** Returns a version that takes stored policies within this ceiling. It must have none yet. */
  public LoadedPolicies withCeiling(TenantBounds ceiling) {
    Assert.state(stored.isEmpty(), "Set the ceiling before any policy is stored");
    return new LoadedPolicies(configured, ceiling);
  }

  /**
   * Checks a policy that a tenant is about to store, as strictly as loading does, and against the
   * ceiling. The source holds one policy of statements, of up to 256 KB, whose {@code tenantId}
   * must be this tenant. Placeholders are plain text.
   *
   * @param others the tenant's other policies, which share its budget of memory and limiters
   * @throws PolicyLoadException with every error found
   */
  public Policy check(String tenantId, PolicySource source, List<PolicySource> others) {
    Problems problems = new Problems();
    Policy own = compiler().check(tenantId, source.toText(), PolicySource.texts(others), problems);
    return PolicyLoadException.unlessFailed(own, problems);
  }

  /**
   * Compiles all the stored policies of one tenant. Whatever can be evaluated loads, also if {@link
   * #check} would refuse it, and then holds only within the ceiling. A stored policy never replaces
   * a configured one: if their ids are the same, both apply.
   *
   * @throws PolicyLoadException with every error found
   */
  public TenantPolicies compile(String tenantId, List<PolicySource> sources) {
    Problems problems = new Problems(Problems.Slip.values());
    PolicyGroup group = compiler().compile(tenantId, PolicySource.texts(sources), problems);
    return new TenantPolicies(
        tenantId, PolicyLoadException.unlessFailed(group, problems), ceiling());
  }

  /** Returns a version where these replace their tenants' stored policies. It compiles nothing. */
  public LoadedPolicies with(Collection<TenantPolicies> changes) {
    Map<String, TenantPolicies> next = new HashMap<>(stored);
    Map<String, PolicyGroup> groups = new HashMap<>();
    for (TenantPolicies change : changes) {
      Assert.isTrue(change.ceiling == ceiling, "The policies were compiled for another ceiling");
      next.put(change.tenantId(), change);
      groups.put(change.tenantId(), change.group);
    }
    next.values().removeIf(tenant -> tenant.group.policies().isEmpty());
    return new LoadedPolicies(configured, ceiling, next, engine.withStored(groups));
  }

  /** Works out what another version allows that this one does not, and the reverse. */
  public Comparison compareWith(LoadedPolicies next) {
    return Comparer.compare(engine, next.engine, null);
  }

  /**
   * The same for the statements that apply to one tenant's callers. The result is fit for that
   * tenant's eyes: it quotes no condition but those of its own stored policies.
   */
  public Comparison compareWith(LoadedPolicies next, String tenantId) {
    return Comparer.compare(engine, next.engine, tenantId);
  }

  /** Returns this version with another configured layer. */
  LoadedPolicies with(Configured other) {
    return new LoadedPolicies(other, ceiling).with(stored.values());
  }

  Configured configured() {
    return configured;
  }

  @Override
  Engine engine() {
    return engine;
  }

  private TenantBounds ceiling() {
    Assert.state(ceiling != null, "Stored policies need a ceiling; see withCeiling");
    return ceiling;
  }

  private StoredCompiler compiler() {
    return ceiling().compilerOf(configured.loader().compiler());
  }
}
