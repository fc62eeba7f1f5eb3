package dev.bylaw.spring.http;

import dev.bylaw.spring.approval.ApprovalNotFoundException;
import dev.bylaw.spring.approval.ApprovalNotPendingException;
import dev.bylaw.spring.approval.ApprovalRequest;
import dev.bylaw.spring.approval.ApprovalRequest.Status;
import dev.bylaw.spring.approval.Approvals;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ProblemDetail;
import org.springframework.security.access.AccessDeniedException;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RequestMapping;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/** {@link Approvals} over HTTP, less what depends on the web stack. The bean does the guarding. */
@RequestMapping(path = ApprovalEndpoints.PATH, produces = MediaType.APPLICATION_JSON_VALUE)
public abstract class ApprovalEndpoints {

  /** Where the endpoints are. */
  protected static final String PATH = "/policy/approvals";

  /** Where an answer is posted, below that. */
  protected static final String ANSWER = "/{id}/{answer:approve|reject}";

  /** A longer body is cut short, and so does not parse. */
  protected static final int MAX_BODY_BYTES = 16 * 1024;

  private final Approvals approvals;

  /** Creates the endpoints. */
  protected ApprovalEndpoints(Approvals approvals) {
    this.approvals = approvals;
  }

  /** Returns a page of requests, to the thread's caller. */
  protected final Approvals.Page page(String status, int page, int size) {
    return approvals.list(status(status), page, size);
  }

  /** Returns one request, to the thread's caller. */
  protected final ApprovalRequest one(String id) {
    return approvals.get(id);
  }

  /** Approves or rejects a request, as the thread's caller. */
  protected final ApprovalRequest give(String answer, String id, @Nullable String comment) {
    return answer.equals("approve")
        ? approvals.approve(id, comment)
        : approvals.reject(id, comment);
  }

  /** Tells whether an answer's comment is in a JSON body, or else in a form. */
  protected static boolean isJson(@Nullable String contentType, Origins origins) {
    if (contentType != null
        && MediaType.APPLICATION_JSON.includes(MediaType.parseMediaType(contentType))) {
      return true;
    }
    if (origins.isForeign()) {
      // Another origin can send JSON only if the CORS settings agree, but a form at any time.
      throw new AccessDeniedException("An answer from another origin must be sent as JSON");
    }
    return false;
  }

  /** Returns the comment in a JSON body. */
  protected static @Nullable String commentIn(byte[] body) {
    try {
      return JsonMapper.shared().readTree(body).path("comment").asString(null);
    } catch (JacksonException e) {
      throw new IllegalArgumentException(
          "The body must be JSON such as {\"comment\": \"...\"}, of at most 16 KB", e);
    }
  }

  @ExceptionHandler
  ProblemDetail notFound(ApprovalNotFoundException e) {
    return ProblemDetail.forStatusAndDetail(HttpStatus.NOT_FOUND, e.getMessage());
  }

  @ExceptionHandler
  ProblemDetail conflict(ApprovalNotPendingException e) {
    return ProblemDetail.forStatusAndDetail(HttpStatus.CONFLICT, e.getMessage());
  }

  @ExceptionHandler
  ProblemDetail badRequest(IllegalArgumentException e) {
    return ProblemDetail.forStatusAndDetail(HttpStatus.BAD_REQUEST, e.getMessage());
  }

  private static Status status(String name) {
    for (Status status : Status.values()) {
      if (status.name().equalsIgnoreCase(name)) {
        return status;
      }
    }
    throw new IllegalArgumentException("status must be one of " + List.of(Status.values()));
  }
}
