package dev.bylaw.spring.approval;

import dev.bylaw.Call;
import dev.bylaw.Decision;
import dev.bylaw.spring.PolicyDeniedException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The call has not run, because somebody rejected it. */
public final class ApprovalRejectedException extends PolicyDeniedException {

  private static final long serialVersionUID = 1L;

  private final @Nullable String comment;

  /** Creates a refusal whose message and comment the caller may see. */
  public ApprovalRejectedException(
      String message, Decision decision, Call call, @Nullable String comment) {
    super(message, decision, call, null);
    this.comment = comment;
  }

  /** What the one who rejected it said. */
  public @Nullable String getComment() {
    return comment;
  }

  @Override
  public Map<String, Object> getProperties() {
    return comment == null || comment.isBlank() ? Map.of() : Map.of("comment", comment);
  }
}
