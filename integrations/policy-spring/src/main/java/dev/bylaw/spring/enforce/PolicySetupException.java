package dev.bylaw.spring.enforce;

/** The application is set up in a way that would leave something unguarded, or never work. */
public final class PolicySetupException extends IllegalStateException {
  private static final long serialVersionUID = 1L;

  private final String problem;
  private final String remedy;

  /** Creates an exception from two sentences: what is wrong, and what to do about it. */
  public PolicySetupException(String problem, String remedy) {
    super(problem + " " + remedy);
    this.problem = problem;
    this.remedy = remedy;
  }

  /** What is wrong. */
  public String problem() {
    return problem;
  }

  /** What to do about it. */
  public String remedy() {
    return remedy;
  }
}
