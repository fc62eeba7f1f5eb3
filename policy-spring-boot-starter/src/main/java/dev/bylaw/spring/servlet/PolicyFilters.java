package dev.bylaw.spring.servlet;

import dev.bylaw.spring.PolicyAuthorizationManager;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.PolicyResult;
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
import org.springframework.security.authorization.AuthorizationDeniedException;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.web.access.intercept.AuthorizationFilter;
import org.springframework.util.function.SingletonSupplier;

/**
 * The filters that enforce what the {@link PolicyAuthorizationManager} decides.
 *
 * <p>One stands in every security filter chain, after the chain's own rules, so both must allow.
 * Another is a servlet filter just behind Spring Security's, for the requests that no chain matches
 * or that are ignored. Both also answer the refusals thrown by the handlers behind them. A third
 * stands before a chain's rules, in case one of those asks the manager itself.
 */
public final class PolicyFilters {

  private final PolicyAuthorizationManager manager;
  private final RequestEnforcer requests;
  private final Refusals refusals;

  /** Creates the filters' shared state. */
  public PolicyFilters(
      PolicyAuthorizationManager manager, RequestEnforcer requests, Refusals refusals) {
    this.manager = manager instanceof DefaultPolicyAuthorizationManager own ? own::decide : manager;
    this.requests = requests;
    this.refusals = refusals;
  }

  /** Adds the filters around a chain's own rules. */
  public void addTo(HttpSecurity http) {
    http.addFilterBefore(new PolicyRulesFilter(), AuthorizationFilter.class);
    http.addFilterAfter(new PolicyFilter(), AuthorizationFilter.class);
  }

  /**
   * Registers the servlet filter behind Spring Security's, which has the given order. A server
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
      requests.enforce(request, progress, manager);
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

  private final class PolicyRulesFilter implements Filter {
    @Override
    public void doFilter(
        ServletRequest servletRequest, ServletResponse servletResponse, FilterChain chain)
        throws IOException, ServletException {
      HttpServletRequest request = (HttpServletRequest) servletRequest;
      HttpServletResponse response = (HttpServletResponse) servletResponse;
      Progress progress = Progress.of(request);
      if (request.getDispatcherType() == DispatcherType.REQUEST) {
        // An application that moves the security filter may have put the servlet filter first.
        progress.reset();
      }
      progress.atRules = true;
      try {
        chain.doFilter(request, response);
      } catch (AuthorizationDeniedException e) {
        if (!progress.atRules || !(e.getAuthorizationResult() instanceof PolicyResult result)) {
          throw e;
        }
        PolicyDeniedException refusal =
            e instanceof PolicyDeniedException thrown
                ? thrown
                : requests.refusal(request, progress, result);
        if (!canAnswer(request, response)) {
          throw refusal;
        }
        refusals.answerInChain(refusal, response);
      } finally {
        progress.atRules = false;
      }
    }
  }

  private final class PolicyFilter implements Filter {
    @Override
    public void doFilter(
        ServletRequest servletRequest, ServletResponse servletResponse, FilterChain chain)
        throws IOException, ServletException {
      HttpServletRequest request = (HttpServletRequest) servletRequest;
      HttpServletResponse response = (HttpServletResponse) servletResponse;
      Progress progress = Progress.of(request);
      progress.atRules = false;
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
        requests.enforce(request, progress, manager);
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
