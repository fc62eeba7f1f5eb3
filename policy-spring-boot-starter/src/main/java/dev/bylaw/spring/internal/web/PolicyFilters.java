package dev.bylaw.spring.internal.web;

import dev.bylaw.spring.PolicyAuthorizationManager;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.PolicyResult;
import dev.bylaw.spring.internal.enforce.Callers;
import dev.bylaw.spring.internal.enforce.PolicyEnforcer;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.EnumSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.context.SecurityContextHolderStrategy;
import org.springframework.security.web.access.intercept.AuthorizationFilter;
import org.springframework.security.web.access.intercept.RequestAuthorizationContext;
import org.springframework.util.function.SingletonSupplier;

/**
 * The two filters that enforce, audit and publish what the {@link PolicyAuthorizationManager}
 * decides.
 *
 * <p>One stands in every security filter chain, after the chain's own rules, so both must allow.
 * The other is a servlet filter just behind Spring Security's, for the requests that no chain
 * matches or that are ignored. Both also answer the refusals thrown by the handlers behind them.
 */
public final class PolicyFilters {

  private final PolicyAuthorizationManager manager;
  private final PolicyEnforcer enforcer;
  private final Dispatches dispatches;
  private final Refusals refusals;
  private final Callers callers;
  private final SecurityContextHolderStrategy contexts;

  /** Creates the filters' shared state. */
  public PolicyFilters(
      PolicyAuthorizationManager manager,
      PolicyEnforcer enforcer,
      Dispatches dispatches,
      Refusals refusals,
      Callers callers,
      SecurityContextHolderStrategy contexts) {
    this.manager = manager;
    this.enforcer = enforcer;
    this.dispatches = dispatches;
    this.refusals = refusals;
    this.callers = callers;
    this.contexts = contexts;
  }

  /** Adds the first filter to a chain. */
  public void addTo(HttpSecurity http) {
    http.addFilterAfter(new PolicyFilter(), AuthorizationFilter.class);
  }

  /** Lets a chain's own rules pass whatever the policies answer for. Only for Boot's chains. */
  public void open(HttpSecurity http) {
    http.authorizeHttpRequests(rules -> rules.requestMatchers(dispatches::areGoverned).permitAll());
  }

  /**
   * Registers the second filter behind Spring Security's, which has the given order. A server
   * collects its filters before the application's beans exist, so these are looked up late.
   */
  public static FilterRegistrationBean<Filter> registration(
      Supplier<PolicyFilters> filters, int securityFilterOrder) {
    SingletonSupplier<Filter> filter =
        SingletonSupplier.of(() -> filters.get().new UnsecuredRequestFilter());
    FilterRegistrationBean<Filter> registration =
        new FilterRegistrationBean<>(
            (request, response, chain) -> filter.obtain().doFilter(request, response, chain));
    registration.setName("policyFilter");
    registration.setOrder(securityFilterOrder + 1);
    registration.setDispatcherTypes(EnumSet.allOf(DispatcherType.class));
    return registration;
  }

  /** Runs the rest of the chain if the policies allow it; returns any refusal left to answer. */
  private @Nullable PolicyDeniedException proceed(
      HttpServletRequest request,
      HttpServletResponse response,
      FilterChain chain,
      Progress progress)
      throws IOException, ServletException {
    try {
      enforce(request, progress);
      chain.doFilter(request, response);
      return null;
    } catch (ServletException | RuntimeException e) {
      PolicyDeniedException refusal = Refusals.behind(e);
      // An include cannot set the status, and must not get a problem detail written into its page.
      if (refusal == null
          || response.isCommitted()
          || request.getDispatcherType() == DispatcherType.INCLUDE) {
        throw e;
      }
      return refusal;
    }
  }

  private void enforce(HttpServletRequest request, Progress progress) {
    if (!dispatches.needDecision(request, progress)) {
      return;
    }
    Authentication sender = contexts.getContext().getAuthentication();
    PolicyResult result = manager.authorize(() -> sender, new RequestAuthorizationContext(request));
    enforcer.report(
        () -> callers.ofRequest(sender), new ServletRequestView(request), request, result);
    request.setAttribute(PolicyAuthorizationManager.DECISION_ATTRIBUTE, result.getDecision());
    if (!result.isGranted()) {
      throw enforcer.refusal(result.getDecision());
    }
    progress.admit(request);
  }

  private final class PolicyFilter implements Filter {
    @Override
    public void doFilter(
        ServletRequest servletRequest, ServletResponse servletResponse, FilterChain chain)
        throws IOException, ServletException {
      HttpServletRequest request = (HttpServletRequest) servletRequest;
      HttpServletResponse response = (HttpServletResponse) servletResponse;
      Progress progress = Progress.of(request);
      if (request.getDispatcherType() == DispatcherType.REQUEST) {
        // An application that moves the security filter may have put the other filter first.
        progress.reset();
      }
      boolean outer = progress.inChain;
      progress.inChain = true;
      try {
        PolicyDeniedException refusal = proceed(request, response, chain, progress);
        if (refusal != null) {
          refusals.answerInChain(refusal, response);
        }
      } finally {
        progress.inChain = outer;
      }
    }
  }

  private final class UnsecuredRequestFilter implements Filter {
    @Override
    public void doFilter(
        ServletRequest servletRequest, ServletResponse servletResponse, FilterChain chain)
        throws IOException, ServletException {
      HttpServletRequest request = (HttpServletRequest) servletRequest;
      HttpServletResponse response = (HttpServletResponse) servletResponse;
      Progress progress = Progress.of(request);
      if (progress.inChain) {
        // Either this dispatch was just decided, or it is a forward to an ignored path.
        enforce(request, progress);
        chain.doFilter(request, response);
        return;
      }
      PolicyDeniedException refusal = proceed(request, response, chain, progress);
      if (refusal != null) {
        refusals.answerAlone(refusal, request, response);
      }
    }
  }
}
