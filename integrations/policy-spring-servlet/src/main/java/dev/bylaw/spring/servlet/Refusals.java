package dev.bylaw.spring.servlet;

import dev.bylaw.StepUp;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.http.RefusalResponse;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.security.authentication.AuthenticationTrustResolver;
import org.springframework.security.authentication.AuthenticationTrustResolverImpl;
import org.springframework.security.authentication.InsufficientAuthenticationException;
import org.springframework.security.authorization.AuthorizationDeniedException;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.AuthenticationException;
import org.springframework.security.core.context.SecurityContextHolderStrategy;
import org.springframework.security.web.AuthenticationEntryPoint;

/** Answers the refusals that Spring Security's entry point and access-denied handler cannot. */
final class Refusals {
  private final SecurityContextHolderStrategy contexts;
  private final boolean exposeReasons;
  private final AuthenticationEntryPoint entryPoint;
  private final Routing routing;
  private final AuthenticationTrustResolver trust = new AuthenticationTrustResolverImpl();

  /** Creates an instance whose entry point serves the requests outside every filter chain. */
  Refusals(
      SecurityContextHolderStrategy contexts,
      boolean exposeReasons,
      AuthenticationEntryPoint entryPoint,
      Routing routing) {
    this.routing = routing;
    this.contexts = contexts;
    this.exposeReasons = exposeReasons;
    this.entryPoint = entryPoint;
  }

  /** An include cannot set the status, and must not get a problem detail written into its page. */
  static boolean canAnswer(HttpServletRequest request, HttpServletResponse response) {
    return !response.isCommitted() && request.getDispatcherType() != DispatcherType.INCLUDE;
  }

  /** Answers, or throws what makes the chain's {@code ExceptionTranslationFilter} answer. */
  void answerInChain(
      PolicyDeniedException refusal, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Authentication caller = contexts.getContext().getAuthentication();
    StepUp stepUp = refusal.getStepUp();
    if (stepUp != null
        && caller != null
        && askForMore(refusal, stepUp, caller, request, response)) {
      return;
    }
    if (answerItself(refusal, request, response)) {
      return;
    }
    if (caller == null) {
      // With anonymous() disabled, only an AuthenticationException reaches the entry point.
      throw signInRequired(refusal);
    }
    throw refusal;
  }

  /** Returns whether it has answered, or throws what makes the chain ask for a sign-in. */
  private boolean askForMore(
      PolicyDeniedException refusal,
      StepUp stepUp,
      Authentication caller,
      HttpServletRequest request,
      HttpServletResponse response)
      throws IOException {
    if (trust.isRememberMe(caller)) {
      throw refusal;
    }
    RefusalResponse challenge =
        RefusalResponse.ofStepUp(refusal, caller, request.getHeader(HttpHeaders.AUTHORIZATION));
    if (challenge != null) {
      write(challenge, response);
      return true;
    }
    AuthorizationDeniedException missingFactor = StepUps.toFactor(refusal, stepUp, request, caller);
    if (missingFactor != null) {
      throw missingFactor;
    }
    return false;
  }

  /** Answers a request that no filter chain secures. */
  void answerAlone(
      PolicyDeniedException refusal, HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException {
    if (answerItself(refusal, request, response)) {
      return;
    }
    if (isSignedIn()) {
      response.sendError(HttpStatus.FORBIDDEN.value());
    } else {
      entryPoint.commence(request, response, signInRequired(refusal));
    }
  }

  private boolean answerItself(
      PolicyDeniedException refusal, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    if (refusal.isNotFound()) {
      DispatchHistory.of(request).hidden = true;
    }
    RefusalResponse answer = RefusalResponse.of(refusal, isSignedIn(), exposeReasons);
    if (answer != null) {
      write(answer, response);
    } else if (refusal.isNotFound()) {
      routing.answerNotFound(request, response);
    }
    return answer != null || refusal.isNotFound();
  }

  private static AuthenticationException signInRequired(PolicyDeniedException refusal) {
    return new InsufficientAuthenticationException("Authentication is required", refusal);
  }

  private boolean isSignedIn() {
    return trust.isAuthenticated(contexts.getContext().getAuthentication());
  }

  static void write(RefusalResponse answer, HttpServletResponse response) throws IOException {
    String body = answer.body();
    response.resetBuffer();
    response.setStatus(answer.status().value());
    answer.headers().forEach(response::setHeader);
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
