package dev.bylaw.load;

import dev.bylaw.internal.compile.PolicyCompiler;
import dev.bylaw.internal.compile.StoredCompiler;
import dev.bylaw.internal.statement.Bounds;
import dev.bylaw.internal.syntax.Problems;
import java.util.List;
import org.springframework.util.Assert;

/** The ceiling: what a platform lets its tenants' stored policies do. */
public final class TenantBounds {
  private static final long DEFAULT_MEMORY = 16 << 20;

  private final Bounds bounds;
  private final long memory;

  private TenantBounds(Bounds bounds, long memory) {
    this.memory = memory;
    this.bounds = bounds;
  }

  /**
   * Reads two lists of actions, each spelt as in a statement.
   *
   * @param mayGrant the calls that a stored allow can grant
   * @param mayNotDeny the calls that no stored deny or limiter can refuse
   * @throws PolicyLoadException if an action is not valid
   */
  public static TenantBounds of(List<String> mayGrant, List<String> mayNotDeny) {
    Problems problems = new Problems();
    Bounds bounds = StoredCompiler.readBounds(mayGrant, mayNotDeny, problems);
    return new TenantBounds(PolicyLoadException.unlessFailed(bounds, problems), DEFAULT_MEMORY);
  }

  /** Returns these bounds with another budget for each tenant's compiled policies than 16 MB. */
  public TenantBounds withMemory(long bytes) {
    Assert.isTrue(
        bytes > 0 && bytes < Long.MAX_VALUE, "A tenant's budget of memory must be positive");
    return new TenantBounds(bounds, bytes);
  }

  StoredCompiler compilerOf(PolicyCompiler compiler) {
    return new StoredCompiler(compiler, bounds, memory);
  }
}
