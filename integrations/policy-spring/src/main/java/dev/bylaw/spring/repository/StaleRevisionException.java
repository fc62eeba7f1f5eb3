package dev.bylaw.spring.repository;

/** Someone else changed the policy since the caller read it. Nothing was saved. */
public final class StaleRevisionException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final long currentRevision;

  /** Creates an exception for a policy that is not at the expected revision. */
  public StaleRevisionException(String policyId, long expectedRevision, long currentRevision) {
    super(
        "Policy '%s' %s, but the change assumes that it %s. Read it again."
            .formatted(policyId, state(currentRevision), state(expectedRevision)));
    this.currentRevision = currentRevision;
  }

  /** The revision in force, or {@link PolicyRepository#NEW} if there is none. */
  public long getCurrentRevision() {
    return currentRevision;
  }

  private static String state(long revision) {
    return revision == PolicyRepository.NEW ? "does not exist" : "is at revision " + revision;
  }
}
