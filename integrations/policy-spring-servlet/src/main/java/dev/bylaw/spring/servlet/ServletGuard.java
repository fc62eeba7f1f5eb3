package dev.bylaw.spring.servlet;

import dev.bylaw.spring.PolicyAuthorizationManager;
import dev.bylaw.spring.enforce.Callers;
import dev.bylaw.spring.enforce.PolicyEnforcer;
import jakarta.servlet.Filter;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.core.context.SecurityContextHolderStrategy;
import org.springframework.security.web.AuthenticationEntryPoint;
import org.springframework.security.web.access.WebInvocationPrivilegeEvaluator;
import org.springframework.web.context.WebApplicationContext;

/**
 * The guard of a servlet application's requests, as parts to put into Spring Security. Each part
 * takes the manager that is to decide: {@linkplain #manager this one's}, or the application's own.
 */
public final class ServletGuard {
  private final IncludedPaths included;
  private final RequestEnforcer requests;
  private final Refusals refusals;
  private final PolicyAuthorizationManager manager;

  /**
   * Creates a guard.
   *
   * @param include the patterns of the paths to decide
   * @param entryPoint asks for credentials where no filter chain secures a request
   */
  public ServletGuard(
      PolicyEnforcer enforcer,
      Callers callers,
      Readings readings,
      List<String> include,
      SecurityContextHolderStrategy contexts,
      AuthenticationEntryPoint entryPoint) {
    Routing routing = readings.routing();
    this.included = new IncludedPaths(include, routing);
    this.requests =
        new RequestEnforcer(
            enforcer, callers, new Dispatches(included, routing), routing, contexts);
    this.refusals = new Refusals(contexts, enforcer.mode().exposeReasons(), entryPoint);
    this.manager = new DefaultPolicyAuthorizationManager(enforcer, callers, readings, requests);
  }

  /** Returns the manager that decides by the policies. */
  public PolicyAuthorizationManager manager() {
    return manager;
  }

  /** Adds filters around a chain's own rules, so that both must allow a request. */
  public void addFilters(HttpSecurity http, PolicyAuthorizationManager manager) {
    new PolicyFilters(manager, requests, refusals).addTo(http);
  }

  /** Returns the servlet filter, to stand behind Spring Security's, for what no chain secures. */
  public Filter unsecuredRequestFilter(PolicyAuthorizationManager manager) {
    return new PolicyFilters(manager, requests, refusals).new UnsecuredRequestFilter();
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
      WebInvocationPrivilegeEvaluator rules,
      PolicyAuthorizationManager manager,
      WebApplicationContext context,
      String servletPath) {
    return new PolicyPrivilegeEvaluator(rules, manager, included, context, servletPath);
  }
}
