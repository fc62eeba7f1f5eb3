package dev.bylaw.load;

import dev.bylaw.PolicyExtension;
import dev.bylaw.RateLimitStore;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.ResourcePatternResolver;

/** Collects sources and settings, and loads them into an engine. */
@SuppressWarnings("DoNotCallSuggester")
public final class PolicyLoader {

  /** Adds a policy file's text. */
  public PolicyLoader add(PolicySource source) {
    return this;
  }

  /** Adds a file, or the YAML and JSON files under a folder. */
  public PolicyLoader add(Path path) {
    return this;
  }

  /** Adds the files under locations such as {@code optional:classpath:policies/}. */
  public PolicyLoader locations(List<String> locations, ResourcePatternResolver resolver) {
    return this;
  }

  /**
   * Adds {@code policy.policies} and {@code policy.tools} of the YAML document that holds the line
   * (from 1). A policy replaces the one with the same id in configuration added earlier.
   */
  public PolicyLoader configuration(PolicySource yaml, int line) {
    return this;
  }

  /** The same for flat properties such as {@code policy.policies[0].id}. Others are ignored. */
  public PolicyLoader configuration(String name, Map<String, String> properties) {
    return this;
  }

  /** Sets what resolves {@code ${...}} in configuration. It throws if it cannot. */
  public PolicyLoader placeholders(UnaryOperator<String> resolver) {
    return this;
  }

  /** Adds action types, condition types and functions. */
  public PolicyLoader extension(PolicyExtension extension) {
    return this;
  }

  /** Sets the clock; the system's by default. */
  public PolicyLoader clock(InstantSource clock) {
    return this;
  }

  /** Sets where limiters count; by default in a {@link LocalRateLimitStore} of this loader. */
  public PolicyLoader rateLimitStore(RateLimitStore store) {
    return this;
  }

  /** Makes every action's path ignore letter case, for a server that routes that way. */
  public PolicyLoader ignorePathCase(boolean ignore) {
    return this;
  }

  /** Lists the files that {@link #load} would read now. */
  public List<Resource> files() {
    throw new UnsupportedOperationException();
  }

  /** Reads the files afresh and compiles everything. Call it again to reload. */
  public LoadedPolicies load() {
    throw new UnsupportedOperationException();
  }
}
