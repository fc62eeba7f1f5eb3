package dev.bylaw.spring.servlet;

import dev.bylaw.spring.PolicyAuthorizationManager;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.PolicyResult;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.springframework.security.authorization.AuthorizationDeniedException;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.web.access.intercept.AuthorizationFilter;

/**
 * The filters that enforce what the {@link PolicyAuthorizationManager} decides.
 *
 * <p>One stands in every security filter chain, after the chain's own rules, so both must allow.
 * Another is a servlet filter just behind Spring Security's, for the requests that no chain matches
 * or that are ignored. Both also answer the refusals thrown by the handlers behind them. A third
 * stands before a chain's rules, in case one of those asks the manager itself.
 */
final class PolicyFilters {

  private final PolicyAuthorizationManager manager;
  private final RequestEnforcer requests;
  private final Refusals refusals;

  PolicyFilters(PolicyAuthorizationManager manager, RequestEnforcer requests, Refusals refusals) {
    this.manager = manager;
    this.requests = requests;
    this.refusals = refusals;
  }

  void addTo(HttpSecurity http) {
    http.addFilterBefore(new PolicyRulesFilter(), AuthorizationFilter.class);
    http.addFilterAfter(new PolicyFilter(), AuthorizationFilter.class);
  }

  /** Runs the rest of the chain if the policies allow it; returns any refusal left to answer. */
  private @Nullable PolicyDeniedException proceed(
      HttpServletRequest request,
      HttpServletResponse response,
      FilterChain chain,
      DispatchHistory history)
      throws IOException, ServletException {
    try {
      requests.enforce(request, history, manager);
      chain.doFilter(request, response);
      return null;
    } catch (ServletException | RuntimeException e) {
      PolicyDeniedException refusal = Refusals.behind(e);
      if (refusal == null || !canAnswer(request, response)) {
        throw e;
      }
      return refusal;
    }
  }

  /** An include cannot set the status, and must not get a problem detail written into its page. */
  private static boolean canAnswer(HttpServletRequest request, HttpServletResponse response) {
    return !response.isCommitted() && request.getDispatcherType() != DispatcherType.INCLUDE;
  }

  private final class PolicyRulesFilter extends HttpFilter {
    @Override
    protected void doFilter(
        HttpServletRequest request, HttpServletResponse response, FilterChain chain)
        throws IOException, ServletException {
      DispatchHistory history = DispatchHistory.of(request);
      if (request.getDispatcherType() == DispatcherType.REQUEST) {
        // An application that moves the security filter may have put the servlet filter first.
        history.reset();
      }
      history.atRules = true;
      try {
        chain.doFilter(request, response);
      } catch (AuthorizationDeniedException e) {
        if (!history.atRules || !(e.getAuthorizationResult() instanceof PolicyResult result)) {
          throw e;
        }
        PolicyDeniedException refusal =
            e instanceof PolicyDeniedException thrown
                ? thrown
                : requests.refusal(request, history, result);
        if (!canAnswer(request, response)) {
          throw refusal;
        }
        refusals.answerInChain(refusal, response);
      } finally {
        history.atRules = false;
      }
    }
  }

  private final class PolicyFilter extends HttpFilter {
    @Override
    protected void doFilter(
        HttpServletRequest request, HttpServletResponse response, FilterChain chain)
        throws IOException, ServletException {
      DispatchHistory history = DispatchHistory.of(request);
      history.atRules = false;
      boolean outer = history.inChain;
      history.inChain = true;
      try {
        PolicyDeniedException refusal = proceed(request, response, chain, history);
        if (refusal != null) {
          refusals.answerInChain(refusal, response);
        }
      } finally {
        history.inChain = outer;
      }
    }
  }

  final class UnsecuredRequestFilter extends HttpFilter {
    @Override
    protected void doFilter(
        HttpServletRequest request, HttpServletResponse response, FilterChain chain)
        throws IOException, ServletException {
      DispatchHistory history = DispatchHistory.of(request);
      if (history.inChain) {
        // Either this dispatch was just decided, or it is a forward to an ignored path.
        requests.enforce(request, history, manager);
        chain.doFilter(request, response);
        return;
      }
      PolicyDeniedException refusal = proceed(request, response, chain, history);
      if (refusal != null) {
        refusals.answerAlone(refusal, request, response);
      }
    }
  }
}
