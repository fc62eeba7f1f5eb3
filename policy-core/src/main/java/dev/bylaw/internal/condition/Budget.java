package dev.bylaw.internal.condition;

import dev.bylaw.internal.support.Work;
import org.jspecify.annotations.Nullable;

/**
 * What one decision may still spend. Its state extends this, which spares every decision an
 * allocation.
 */
public abstract sealed class Budget permits DecisionState {
  /** The steps that one node of a condition costs. */
  static final int NODE = 8;

  private static final int SMALL_JOB = 64;
  private static final int EXCEPTION = 4_096;

  @Nullable Notes notes;
  private boolean forTenant;
  private boolean nested;

  Budget() {}

  Notes notes() {
    notes = notes == null ? new Notes() : notes;
    return notes;
  }

  /**
   * Makes this the budget of a decision within another. What a tenant asks, it pays for in full.
   */
  void nestIn(Budget outer) {
    notes().tenantsWork = outer.tenantsWork();
    notes().work = outer.work();
    nested = true;
  }

  /** Whether this answers {@code permitted}, to which it matters whether a refusal is certain. */
  public boolean isNested() {
    return nested;
  }

  /** Leaves this decision what the one before it has left of their budgets. */
  public void follow(Budget previous) {
    Notes before = previous.notes;
    if (before != null) {
      notes().work = before.work == null ? null : before.work.rest();
      notes().tenantsWork = before.tenantsWork == null ? null : before.tenantsWork.rest();
    }
  }

  /**
   * Says whether what is evaluated next is a stored policy. Those have a budget of their own, or a
   * tenant could leave the configured conditions undecided.
   */
  public void workForTenant(boolean stored) {
    forTenant = stored;
  }

  /** The budget of what is being evaluated. Most decisions never need it. */
  public Work work() {
    if (forTenant) {
      return tenantsWork();
    }
    Notes own = notes();
    own.work = own.work == null ? new Work() : own.work;
    return own.work;
  }

  private Work tenantsWork() {
    Notes own = notes();
    own.tenantsWork = own.tenantsWork == null ? new Work() : own.tenantsWork;
    return own.tenantsWork;
  }

  /** Whether a stored policy is being evaluated, and nothing is left for that. */
  public boolean tenantHasSpentAll() {
    return forTenant && work().left() < 0;
  }

  /** Pays for nodes of a stored or nested condition, which may be evaluated very often. */
  public void spendOnNodes(int count) {
    if (isMetered()) {
      work().spend((long) NODE * count);
    }
  }

  /** Makes this state pay from a budget that others pay from too. */
  public void payFrom(Work budget) {
    notes().work = budget;
  }

  /** Pays for a stack trace. It leaves it to the next job to find the budget spent. */
  void payForException() {
    work().owe(EXCEPTION);
  }

  /** Whether the size of the policies does not bound how often a node is evaluated. */
  boolean isMetered() {
    return forTenant || nested;
  }

  /** Pays for whatever reads a name's text once. */
  void spendOnReading(String text) {
    if (text.length() > SMALL_JOB) {
      work().allowReading(text.length());
      work().spend(text.length());
    }
  }

  /** Pays for a job, unless it is so small that the size of the policies bounds all such jobs. */
  void spendOn(long steps) {
    if (steps > SMALL_JOB) {
      work().spend(steps);
    }
  }
}
