package dev.bylaw.load;

import dev.bylaw.PolicyEngine;
import dev.bylaw.internal.engine.Engine;
import dev.bylaw.load.spi.LocationSetting;
import dev.bylaw.model.PolicySet;
import java.util.Collection;

/**
 * Holds the {@linkplain LoadedPolicies version} of the policies that is in force, and decides by
 * it. A change to one layer keeps the others, and swaps the whole version, so a decision sees one
 * version and never waits.
 *
 * <pre>{@code
 * PolicyVersions versions = new PolicyVersions(loader.load());
 * LoadedPolicies candidate = versions.loadCandidate();
 * if (candidate.preview(operator, signIn).permitted()) {
 *   versions.promote(candidate);
 * }
 * }</pre>
 */
public final class PolicyVersions extends ForwardingEngine {
  private volatile InForce inForce;

  /** Only this holder hands out its copy of the description, by which {@link #feeds} knows it. */
  private record InForce(LoadedPolicies version, PolicySet description) {}

  /** Puts a first version in force. Later ones are read from where that one was. */
  public PolicyVersions(LoadedPolicies first) {
    inForce = described(first);
  }

  /** The version that decides now. It stays as it is when another is put in force. */
  public LoadedPolicies inForce() {
    return inForce.version();
  }

  /**
   * Reads the configured policies afresh, into a version that can be asked but is not in force.
   * Texts that are the same as those in force are not compiled again. Limiters of unchanged rules
   * are shared with the version in force, so try calls with {@code preview} or {@code explain}.
   *
   * @throws PolicyLoadException with every error found
   */
  public LoadedPolicies loadCandidate() {
    LoadedPolicies.Configured before = inForce().configured();
    LoadedPolicies.Configured read = before.loader().read(before);
    return inForce().with(read);
  }

  /**
   * Returns a loader of what would be in force if these were its locations, for comparing answers.
   * Its limiters count nothing and always have a permit, so what it loads is not to be promoted.
   */
  public PolicyLoader candidateLoader(LocationSetting locations) {
    return inForce().configured().loader().forCandidate(locations);
  }

  /** Returns another version's configured policies beside what is stored now. Nothing changes. */
  public LoadedPolicies withStored(LoadedPolicies other) {
    return inForce().with(other.configured());
  }

  /** Puts a candidate's configured policies in force, beside what is stored by now. */
  public synchronized void promote(LoadedPolicies candidate) {
    inForce = described(withStored(candidate));
  }

  /** Sets the ceiling of stored policies, before there are any. */
  public synchronized void setCeiling(TenantBounds ceiling) {
    inForce = new InForce(inForce().withCeiling(ceiling), policies());
  }

  /** Puts these in force in place of their tenants' stored policies. */
  public synchronized void store(Collection<TenantPolicies> changes) {
    inForce = new InForce(inForce().with(changes), policies());
  }

  /**
   * Tells whether an engine sees each version that is put in force here: whether it is this holder,
   * or passes on its {@link #policies}. One that has kept a single version does not.
   */
  @SuppressWarnings("ReferenceEquality") // An equal description may be of that single version.
  public synchronized boolean feeds(PolicyEngine engine) {
    return engine.policies() == policies();
  }

  @Override
  public PolicySet policies() {
    return inForce.description();
  }

  @Override
  Engine engine() {
    return inForce().engine();
  }

  private static InForce described(LoadedPolicies version) {
    PolicySet set = version.policies();
    return new InForce(
        version, new PolicySet(set.version(), set.policies(), set.toolPolicies(), set.warnings()));
  }
}
