package dev.bylaw.spring.servlet;

import dev.bylaw.spring.approval.ApprovalRequest;
import dev.bylaw.spring.approval.Approvals;
import dev.bylaw.spring.http.ApprovalEndpoints;
import dev.bylaw.spring.http.Origins;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import org.springframework.http.HttpMethod;
import org.springframework.security.web.servlet.util.matcher.PathPatternRequestMatcher;
import org.springframework.security.web.util.matcher.RequestMatcher;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.cors.CorsUtils;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

/** The approvals' endpoints on Spring MVC. */
@RestController
public class ApprovalController extends ApprovalEndpoints {

  /** Creates the controller. */
  public ApprovalController(Approvals approvals) {
    super(approvals);
  }

  /** Matches the answers that need no CSRF token, such as curl's. */
  public static RequestMatcher answersOfNoBrowser(PathPatternRequestMatcher.Builder paths) {
    RequestMatcher answers = paths.matcher(HttpMethod.POST, PATH + ANSWER);
    return request ->
        origins(request).isNoBrowser()
            && request.getRequestedSessionId() == null
            && answers.matches(request);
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
    return page(status, page, size);
  }

  @GetMapping("/{id}")
  ApprovalRequest get(@PathVariable String id) {
    return one(id);
  }

  @PostMapping(ANSWER)
  ApprovalRequest answer(
      @PathVariable String id, @PathVariable String answer, HttpServletRequest request)
      throws IOException {
    String comment =
        isJson(request.getContentType(), origins(request))
            ? commentIn(request.getInputStream().readNBytes(MAX_BODY_BYTES))
            : request.getParameter("comment");
    return give(answer, id, comment);
  }

  private static Origins origins(HttpServletRequest request) {
    return new Origins(request::getHeader, () -> CorsUtils.isCorsRequest(request));
  }
}
