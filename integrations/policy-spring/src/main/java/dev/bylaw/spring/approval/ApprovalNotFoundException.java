package dev.bylaw.spring.approval;

/** The caller's tenant has no such request. Whether another tenant has is not told. */
public final class ApprovalNotFoundException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Creates the exception. */
  public ApprovalNotFoundException() {
    super("There is no such approval request");
  }
}
