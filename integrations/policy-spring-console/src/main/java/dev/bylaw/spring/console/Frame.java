package dev.bylaw.spring.console;

import static dev.bylaw.spring.console.ConsoleGuard.ACCESS;
import static dev.bylaw.spring.console.ConsoleGuard.DECISIONS;
import static dev.bylaw.spring.console.ConsoleGuard.READ;
import static dev.bylaw.spring.console.ConsoleGuard.TRY;

import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.spring.approval.Approvals;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.http.HttpMethod;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Tells the page who is looking, at which policies, and which views to offer. */
public final class Frame extends View {

  private final ConsoleGuard guard;
  private final PolicyEngine engine;

  /** Creates the view. */
  public Frame(ConsoleGuard guard, PolicyEngine engine) {
    this.guard = guard;
    this.engine = engine;
  }

  @Override
  List<Api> calls() {
    return List.of(new Api(HttpMethod.GET, "session", READ, this::session));
  }

  private ObjectNode session(PolicyPrincipal viewer, Form form) {
    ObjectNode session = JsonNodeFactory.instance.objectNode().put("user", viewer.id());
    if (!viewer.tenantId().equals(PolicyPrincipal.DEFAULT_TENANT)) {
      session.put("tenant", viewer.tenantId());
    }
    session.put("version", engine.policies().version());
    session.put("auditOnly", guard.isAuditOnly());
    session.put("signOut", guard.signOutUrl(form.request()));
    Stream.of(Approvals.READ, DECISIONS, TRY, ACCESS)
        .filter(guard::offers)
        .forEach(session.putArray("actions")::add);
    form.request().csrf().forEach(session.putObject("csrf")::put);
    return session;
  }
}
