package dev.bylaw.spring.servlet;

import dev.bylaw.spring.PolicyAuthorizationManager;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.PolicyResult;
import dev.bylaw.spring.enforce.Callers;
import dev.bylaw.spring.enforce.PolicyEnforcer;
import dev.bylaw.spring.http.IncludedPaths;
import dev.bylaw.spring.http.RefusalResponse;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.security.authorization.AuthorizationDeniedException;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.core.context.SecurityContextHolderStrategy;
import org.springframework.security.web.AuthenticationEntryPoint;
import org.springframework.security.web.access.WebInvocationPrivilegeEvaluator;
import org.springframework.security.web.access.intercept.AuthorizationFilter;
import org.springframework.util.function.SingletonSupplier;
import org.springframework.web.context.WebApplicationContext;

/**
 * The guard of a servlet application's requests, as parts to put into Spring Security.
 *
 * <p>One filter stands in every security filter chain, after the chain's own rules, so both must
 * allow. Another is a servlet filter just behind Spring Security's, for the requests that no chain
 * matches or that are ignored. Both also answer the refusals thrown by the handlers behind them. A
 * third stands before a chain's rules, in case one of those asks the manager itself.
 */
public final class ServletGuard {
  private final Dispatches dispatches;
  private final RequestEnforcer requests;
  private final Refusals refusals;
  private final PolicyAuthorizationManager manager;
  private final SingletonSupplier<PolicyAuthorizationManager> decider;

  /**
   * Creates a guard.
   *
   * @param include the patterns of the paths to decide
   * @param entryPoint asks for credentials where no filter chain secures a request
   * @param decider gives the manager to enforce: {@linkplain #manager this one's}, or another
   */
  public ServletGuard(
      PolicyEnforcer enforcer,
      Callers callers,
      Readings readings,
      List<String> include,
      SecurityContextHolderStrategy contexts,
      AuthenticationEntryPoint entryPoint,
      Supplier<PolicyAuthorizationManager> decider) {
    this.decider = SingletonSupplier.of(decider);
    Routing routing = readings.routing();
    this.dispatches = new Dispatches(new IncludedPaths(include, routing::ignoresCase), routing);
    this.requests = new RequestEnforcer(enforcer, callers, dispatches, readings, contexts);
    this.refusals = new Refusals(contexts, enforcer.mode().exposeReasons(), entryPoint, routing);
    this.manager = requests.newManager();
  }

  /** Returns the manager that decides by the policies. */
  public PolicyAuthorizationManager manager() {
    return manager;
  }

  /** Adds the filters around a chain's own rules. */
  public void addFilters(HttpSecurity http) {
    http.addFilterBefore(new PolicyRulesFilter(), AuthorizationFilter.class);
    http.addFilterAfter(new PolicyFilter(), AuthorizationFilter.class);
  }

  /** Returns the servlet filter for what no chain secures. */
  public Filter unsecuredRequestFilter() {
    return new UnsecuredRequestFilter();
  }

  /** Whether the policies answer for a request, in place of a rule that asks anyone to sign in. */
  public boolean replacesSignIn(HttpServletRequest request) {
    return requests.replacesSignIn(request);
  }

  /**
   * Adds the policies to the evaluator that pages ask about links.
   *
   * @param servletPath Spring MVC's, with no trailing slash
   */
  public WebInvocationPrivilegeEvaluator privilegeEvaluator(
      WebInvocationPrivilegeEvaluator rules, WebApplicationContext context, String servletPath) {
    return new PolicyPrivilegeEvaluator(rules, decider.obtain(), dispatches, context, servletPath);
  }

  /** Runs the rest of the chain if the policies allow it; returns any refusal left to answer. */
  private @Nullable PolicyDeniedException proceed(
      HttpServletRequest request,
      HttpServletResponse response,
      FilterChain chain,
      DispatchHistory history)
      throws IOException, ServletException {
    try {
      requests.enforce(request, history, decider.obtain());
      chain.doFilter(request, response);
      return null;
    } catch (ServletException | RuntimeException e) {
      PolicyDeniedException refusal = RefusalResponse.refusalBehind(e);
      if (refusal == null || !Refusals.canAnswer(request, response)) {
        throw e;
      }
      return refusal;
    }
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
        if (!Refusals.canAnswer(request, response)) {
          throw refusal;
        }
        refusals.answerInChain(refusal, request, response);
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
          refusals.answerInChain(refusal, request, response);
        }
      } finally {
        history.inChain = outer;
      }
    }
  }

  private final class UnsecuredRequestFilter extends HttpFilter {
    @Override
    protected void doFilter(
        HttpServletRequest request, HttpServletResponse response, FilterChain chain)
        throws IOException, ServletException {
      DispatchHistory history = DispatchHistory.of(request);
      if (history.inChain) {
        // Either this dispatch was just decided, or it is a forward to an ignored path.
        requests.enforce(request, history, decider.obtain());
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
