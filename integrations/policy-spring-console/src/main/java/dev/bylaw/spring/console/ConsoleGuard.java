package dev.bylaw.spring.console;

import dev.bylaw.Action;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.spring.CallContext;
import dev.bylaw.spring.enforce.Attempt;
import dev.bylaw.spring.enforce.Callers;
import dev.bylaw.spring.enforce.PolicyEnforcer;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.security.access.AccessDeniedException;

/** Decides who may use which part of the console. Audit mode opens none of it. */
public final class ConsoleGuard {

  static final String READ = "console:read";
  static final String DECISIONS = "console:decisions";
  static final String TRY = "console:try";
  static final String ACCESS = "console:access";
  static final String POLICIES = "console:policies";
  static final String EDIT = "console:edit";

  private final PolicyEnforcer enforcer;
  private final Callers callers;
  private final String logoutPath;

  /** Takes the path to which a form is posted to sign out; empty if there is none. */
  public ConsoleGuard(PolicyEnforcer enforcer, Callers callers, String logoutPath) {
    this.enforcer = enforcer;
    this.callers = callers;
    this.logoutPath = logoutPath;
  }

  /** Returns the caller, who has signed in and may take the action, or throws. */
  PolicyPrincipal require(String action) {
    CallContext context = callers.capture();
    Action call = context.action(action, null);
    Attempt attempt =
        context.principal().authenticated()
            ? new Attempt.OfAction(call, false)
            : new Attempt.Denied(call, "The console needs a caller who has signed in");
    enforcer.strict().authorize(context, attempt).orThrow();
    return context.principal();
  }

  /** Whether to offer the caller a view. Its calls are still decided one by one. */
  boolean offers(String action) {
    CallContext context = callers.capture();
    return enforcer.strict().previews().reaches(context, context.action(action, null));
  }

  /** Whether the caller would be allowed the action now. */
  boolean permits(String action) {
    CallContext context = callers.capture();
    return enforcer.strict().previews().permits(context, context.action(action, null));
  }

  boolean isAuditOnly() {
    return enforcer.mode().auditOnly();
  }

  /** Null where the browser or a proxy sends credentials each time, so that no sign-out holds. */
  @Nullable String signOutUrl(ConsoleRequest request) {
    return logoutPath.isEmpty() || request.header(HttpHeaders.AUTHORIZATION) != null
        ? null
        : request.contextPath() + logoutPath;
  }

  /**
   * Refuses what another site made a browser send, whatever the application's CSRF and CORS
   * settings. No form or link can set the header, and a script that CORS lets set it is given away
   * by the headers that only the browser can write.
   */
  static void requireOwnPage(ConsoleRequest request) {
    if (request.isForeign() || !"XMLHttpRequest".equals(request.header("X-Requested-With"))) {
      throw new AccessDeniedException("Only the console's own page may call it");
    }
  }
}
