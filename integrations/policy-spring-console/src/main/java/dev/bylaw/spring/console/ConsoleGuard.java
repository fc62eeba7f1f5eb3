package dev.bylaw.spring.console;

import dev.bylaw.Action;
import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.spring.CallContext;
import dev.bylaw.spring.approval.Approvals;
import dev.bylaw.spring.enforce.Attempt;
import dev.bylaw.spring.enforce.Callers;
import dev.bylaw.spring.enforce.PolicyEnforcer;
import dev.bylaw.spring.servlet.Origins;
import jakarta.servlet.http.HttpServletRequest;
import java.util.stream.Stream;
import org.springframework.security.access.AccessDeniedException;
import org.springframework.security.web.csrf.CsrfToken;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Decides who may use which part of the console. Audit mode opens none of it. */
public final class ConsoleGuard {
  static final String READ = "console:read";
  static final String DECISIONS = "console:decisions";
  static final String TRY = "console:try";
  static final String ACCESS = "console:access";

  private final PolicyEngine engine;
  private final PolicyEnforcer enforcer;
  private final Callers callers;

  /** Creates the guard. */
  public ConsoleGuard(PolicyEngine engine, PolicyEnforcer enforcer, Callers callers) {
    this.engine = engine;
    this.enforcer = enforcer;
    this.callers = callers;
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

  /**
   * Refuses what another site made a browser send, whatever the application's CSRF and CORS
   * settings. No form or link can set the header, and a script that CORS lets set it is given away
   * by the headers that only the browser can write.
   */
  static void requireOwnPage(HttpServletRequest request) {
    if (Origins.isForeign(request)
        || !"XMLHttpRequest".equals(request.getHeader("X-Requested-With"))) {
      throw new AccessDeniedException("Only the console's own page may call it");
    }
  }

  /** Tells the page who is looking, which views to offer, and Spring Security's CSRF token. */
  ObjectNode session(HttpServletRequest request) {
    CallContext context = callers.capture();
    PolicyPrincipal viewer = context.principal();
    ObjectNode session = JsonNodeFactory.instance.objectNode().put("user", viewer.id());
    if (!viewer.tenantId().equals(PolicyPrincipal.DEFAULT_TENANT)) {
      session.put("tenant", viewer.tenantId());
    }
    session.put("version", engine.policies().version());
    session.put("auditOnly", enforcer.mode().auditOnly());
    Stream.of(Approvals.READ, DECISIONS, TRY, ACCESS)
        .filter(
            action -> enforcer.strict().previews().reaches(context, context.action(action, null)))
        .forEach(session.putArray("actions")::add);
    if (request.getAttribute(CsrfToken.class.getName()) instanceof CsrfToken token) {
      session.putObject("csrf").put(token.getParameterName(), token.getToken());
    }
    return session;
  }
}
