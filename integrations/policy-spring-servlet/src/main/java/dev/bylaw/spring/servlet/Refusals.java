package dev.bylaw.spring.servlet;

import dev.bylaw.Decision;
import dev.bylaw.Outcome;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.support.RetryAfter;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.security.authentication.AuthenticationTrustResolver;
import org.springframework.security.authentication.AuthenticationTrustResolverImpl;
import org.springframework.security.authentication.InsufficientAuthenticationException;
import org.springframework.security.core.AuthenticationException;
import org.springframework.security.core.context.SecurityContextHolderStrategy;
import org.springframework.security.web.AuthenticationEntryPoint;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.json.JsonMapper;

/** Answers the refusals that Spring Security's entry point and access-denied handler cannot. */
final class Refusals {
  private final SecurityContextHolderStrategy contexts;
  private final boolean exposeReasons;
  private final AuthenticationEntryPoint entryPoint;
  private final AuthenticationTrustResolver trust = new AuthenticationTrustResolverImpl();

  /** Creates an instance whose entry point serves the requests outside every filter chain. */
  Refusals(
      SecurityContextHolderStrategy contexts,
      boolean exposeReasons,
      AuthenticationEntryPoint entryPoint) {
    this.contexts = contexts;
    this.exposeReasons = exposeReasons;
    this.entryPoint = entryPoint;
  }

  /** Returns the refusal behind an exception, which a servlet may have wrapped. */
  static @Nullable PolicyDeniedException behind(Exception exception) {
    for (Throwable cause = exception; cause != null; cause = cause.getCause()) {
      if (cause instanceof PolicyDeniedException refusal) {
        return refusal;
      }
    }
    return null;
  }

  /** Answers, or throws what makes the chain's {@code ExceptionTranslationFilter} answer. */
  void answerInChain(PolicyDeniedException refusal, HttpServletResponse response)
      throws IOException {
    if (answerWithProblem(refusal, response)) {
      return;
    }
    if (contexts.getContext().getAuthentication() == null) {
      // With anonymous() disabled, only an AuthenticationException reaches the entry point.
      throw signInRequired(refusal);
    }
    throw refusal;
  }

  /** Answers a request that no filter chain secures. */
  void answerAlone(
      PolicyDeniedException refusal, HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException {
    if (answerWithProblem(refusal, response)) {
      return;
    }
    if (isSignedIn()) {
      response.sendError(HttpStatus.FORBIDDEN.value());
    } else {
      entryPoint.commence(request, response, signInRequired(refusal));
    }
  }

  private boolean answerWithProblem(PolicyDeniedException refusal, HttpServletResponse response)
      throws IOException {
    Decision decision = refusal.getDecision();
    if (decision.outcome() == Outcome.RATE_LIMITED) {
      response.setHeader(
          HttpHeaders.RETRY_AFTER, Long.toString(RetryAfter.seconds(decision.retryAfter())));
      write(HttpStatus.TOO_MANY_REQUESTS, refusal, response);
      return true;
    }
    boolean saysMore =
        exposeReasons
            || decision.outcome() == Outcome.REQUIRE_APPROVAL
            || !refusal.getProperties().isEmpty();
    if (saysMore && isSignedIn()) {
      write(HttpStatus.FORBIDDEN, refusal, response);
      return true;
    }
    return false;
  }

  private static AuthenticationException signInRequired(PolicyDeniedException refusal) {
    return new InsufficientAuthenticationException("Authentication is required", refusal);
  }

  private boolean isSignedIn() {
    return trust.isAuthenticated(contexts.getContext().getAuthentication());
  }

  private static void write(
      HttpStatus status, PolicyDeniedException refusal, HttpServletResponse response)
      throws IOException {
    Map<String, @Nullable Object> problem = new LinkedHashMap<>();
    problem.put("title", status.getReasonPhrase());
    problem.put("status", status.value());
    problem.put("detail", refusal.getMessage());
    problem.putAll(refusal.getProperties());
    // In ASCII, it is the same in whatever encoding a handler has fixed by taking the writer.
    var json = JsonMapper.shared().writer().with(JsonWriteFeature.ESCAPE_NON_ASCII);
    String body = json.writeValueAsString(problem);
    response.resetBuffer();
    response.setStatus(status.value());
    response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
    response.setContentLength(body.length());
    try {
      response.getOutputStream().print(body);
    } catch (IllegalStateException writerTaken) {
      // The Servlet API has no way to ask, and reset() would drop the CORS and security headers.
      response.getWriter().print(body);
    }
  }
}
