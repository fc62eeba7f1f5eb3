package dev.bylaw.load;

import dev.bylaw.internal.compile.StoredCompiler;
import dev.bylaw.internal.statement.Bounds;
import dev.bylaw.internal.syntax.Problems;
import java.util.List;

/** What a platform lets its tenants' stored policies do. */
public final class TenantBounds {
  private final Bounds bounds;

  private TenantBounds(Bounds bounds) {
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
    return new TenantBounds(
        PolicyLoadException.unlessFailed(
            StoredCompiler.bounds(mayGrant, mayNotDeny, problems), problems));
  }

  Bounds bounds() {
    return bounds;
  }
}
