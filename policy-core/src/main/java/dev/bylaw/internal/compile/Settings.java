package dev.bylaw.internal.compile;

import dev.bylaw.PolicyExtension;
import dev.bylaw.RateLimitStore;
import dev.bylaw.internal.language.ConditionReader;
import dev.bylaw.internal.statement.PolicyReader;
import dev.bylaw.internal.syntax.Problems;
import java.time.InstantSource;
import java.util.List;

/** What policies are compiled with. */
public record Settings(
    List<PolicyExtension> extensions,
    InstantSource clock,
    RateLimitStore store,
    boolean ignorePathCase) {

  ConditionReader newConditionReader(Problems problems) {
    return new ConditionReader(
        extensions, PolicyReader.ACTION_TYPES.keySet(), store, clock, problems);
  }
}
