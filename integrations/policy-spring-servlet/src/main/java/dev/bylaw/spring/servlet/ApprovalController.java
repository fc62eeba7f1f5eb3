package dev.bylaw.spring.servlet;

import dev.bylaw.spring.approval.ApprovalNotFoundException;
import dev.bylaw.spring.approval.ApprovalNotPendingException;
import dev.bylaw.spring.approval.ApprovalRequest;
import dev.bylaw.spring.approval.ApprovalRequest.Status;
import dev.bylaw.spring.approval.Approvals;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ProblemDetail;
import org.springframework.security.access.AccessDeniedException;
import org.springframework.security.web.servlet.util.matcher.PathPatternRequestMatcher;
import org.springframework.security.web.util.matcher.RequestMatcher;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/** {@link Approvals} over HTTP. The bean does the guarding. */
@RestController
@RequestMapping(path = ApprovalController.PATH, produces = MediaType.APPLICATION_JSON_VALUE)
public class ApprovalController {
  static final String PATH = "/policy/approvals";
  private static final String ANSWER = "/{id}/{answer:approve|reject}";
  private static final int MAX_BODY_BYTES = 16 * 1024;

  private final Approvals approvals;

  /** Creates the controller. */
  public ApprovalController(Approvals approvals) {
    this.approvals = approvals;
  }

  /** Matches the answers that need no CSRF token, such as curl's. */
  public static RequestMatcher answersOfNoBrowser(PathPatternRequestMatcher.Builder paths) {
    RequestMatcher answers = paths.matcher(HttpMethod.POST, PATH + ANSWER);
    return request -> Origins.isNoBrowser(request) && answers.matches(request);
  }

  /** Takes the endpoints out of a mapping, for an application that has no use for them. */
  public static void withdrawFrom(RequestMappingHandlerMapping mapping) {
    mapping.getHandlerMethods().entrySet().stream()
        .filter(entry -> entry.getValue().getBeanType() == ApprovalController.class)
        .forEach(entry -> mapping.unregisterMapping(entry.getKey()));
  }

  @GetMapping
  Approvals.Page list(
      @RequestParam(defaultValue = "pending") String status,
      @RequestParam(defaultValue = "0") int page,
      @RequestParam(defaultValue = "20") int size) {
    return approvals.list(status(status), page, size);
  }

  @GetMapping("/{id}")
  ApprovalRequest get(@PathVariable String id) {
    return approvals.get(id);
  }

  @PostMapping(ANSWER)
  ApprovalRequest answer(
      @PathVariable String id, @PathVariable String answer, HttpServletRequest request)
      throws IOException {
    String comment;
    if (isJson(request)) {
      comment = commentInBody(request);
    } else if (Origins.isForeign(request)) {
      // Another origin can send JSON only if the CORS settings agree, but a form at any time.
      throw new AccessDeniedException("An answer from another origin must be sent as JSON");
    } else {
      comment = request.getParameter("comment");
    }
    return answer.equals("approve")
        ? approvals.approve(id, comment)
        : approvals.reject(id, comment);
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

  private static boolean isJson(HttpServletRequest request) {
    String type = request.getContentType();
    return type != null && MediaType.APPLICATION_JSON.includes(MediaType.parseMediaType(type));
  }

  /** A body that is too long is cut short, and so does not parse. */
  private static @Nullable String commentInBody(HttpServletRequest request) throws IOException {
    byte[] body = request.getInputStream().readNBytes(MAX_BODY_BYTES);
    try {
      return JsonMapper.shared().readTree(body).path("comment").asString(null);
    } catch (JacksonException e) {
      throw new IllegalArgumentException(
          "The body must be JSON such as {\"comment\": \"...\"}, of at most 16 KB", e);
    }
  }
}
