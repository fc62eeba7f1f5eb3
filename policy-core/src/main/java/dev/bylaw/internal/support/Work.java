package dev.bylaw.internal.support;

/**
 * The work that one decision may still do. A step is about one character read, so the same call has
 * the same fate however busy the machine is. It belongs to one thread.
 */
public final class Work {
  /** About a tenth of a second. */
  private static final long STEPS = 20_000_000;

  private static final int READS = 64;

  /** What each of several decisions gets, however much the earlier ones have spent. */
  private static final long LEAST = 50_000;

  private final long given;
  private long allowed;
  private long spent;

  public Work() {
    this(STEPS);
  }

  private Work(long steps) {
    this.given = steps;
    this.allowed = steps;
  }

  /** For a job whose size the application's own authors decide. */
  public static Work unlimited() {
    return new Work(Long.MAX_VALUE);
  }

  /** The budget of the next of several decisions that share one. */
  public Work rest() {
    return new Work(Math.max(LEAST, given - spent));
  }

  /** Raises the budget for a long text, so that it can be read {@value #READS} times. */
  public void allowReading(int length) {
    allowAtLeast((long) READS * length);
  }

  /** Raises the budget, for a job that is known to need this much. */
  public void allowAtLeast(long steps) {
    allowed = Math.max(allowed, steps);
  }

  public long left() {
    return allowed - spent;
  }

  /** Takes steps that are about to be done, or have been. Throws {@link Spent}. */
  public void spend(long steps) {
    spent += steps;
    if (spent > allowed) {
      throw new Spent("the decision ran past its budget of work");
    }
  }

  /** Takes steps that have been done, and does not throw. */
  public void owe(long steps) {
    spent += steps;
  }

  /** Something could not be told within its budget. */
  public static class Spent extends RuntimeException {
    private static final long serialVersionUID = 1L;

    protected Spent(String message) {
      super(message, null, false, false);
    }
  }
}
