package dev.bylaw.spring.console;

import static dev.bylaw.spring.console.ConsoleGuard.ACCESS;
import static dev.bylaw.spring.console.ConsoleGuard.DECISIONS;
import static dev.bylaw.spring.console.ConsoleGuard.POLICIES;
import static dev.bylaw.spring.console.ConsoleGuard.READ;
import static dev.bylaw.spring.console.ConsoleGuard.TRY;

import dev.bylaw.PolicyPrincipal;
import dev.bylaw.spring.approval.Approvals;
import dev.bylaw.spring.version.Candidate;
import dev.bylaw.spring.version.PolicyReloader;
import dev.bylaw.spring.version.ReloadStatus;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpMethod;
import org.springframework.util.Assert;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Tells the page who is looking, at which policies, and which views to offer. */
public final class Frame extends View {

  private final ConsoleGuard guard;
  private final InForce inForce;
  private final @Nullable PolicyReloader reloader;
  private final @Nullable Candidate candidate;

  /** Takes the reloader and the candidate, where the application has them. */
  public Frame(
      ConsoleGuard guard,
      InForce inForce,
      @Nullable PolicyReloader reloader,
      @Nullable Candidate candidate) {
    this.guard = guard;
    this.inForce = inForce;
    this.reloader = reloader;
    this.candidate = candidate;
  }

  @Override
  List<Api> calls() {
    return List.of(
        new Api(HttpMethod.GET, "session", READ, this::session),
        new Api(HttpMethod.GET, "candidate", DECISIONS, (viewer, _) -> differences(viewer)));
  }

  private ObjectNode session(PolicyPrincipal viewer, Form form) {
    ObjectNode session = JsonNodeFactory.instance.objectNode().put("user", viewer.id());
    if (!viewer.tenantId().equals(PolicyPrincipal.DEFAULT_TENANT)) {
      session.put("tenant", viewer.tenantId());
    }
    session.put("version", inForce.version(viewer));
    session.put("auditOnly", guard.isAuditOnly());
    session.put("hasCandidate", candidate != null);
    session.put("signOut", guard.signOutUrl(form.request()));
    addFailure(session, reloader != null ? reloader.status().failure() : null, viewer);
    Stream.of(Approvals.READ, DECISIONS, TRY, ACCESS, POLICIES)
        .filter(guard::offers)
        .forEach(session.putArray("actions")::add);
    form.request().csrf().forEach(session.putObject("csrf")::put);
    return session;
  }

  private ObjectNode differences(PolicyPrincipal viewer) {
    Assert.notNull(candidate, "policy.candidate.locations names no candidate");
    ObjectNode view = JsonNodeFactory.instance.objectNode().put("version", candidate.version());
    addFailure(view, candidate.failure(), viewer);
    ArrayNode list = view.putArray("differences");
    candidate
        .differences()
        .of(viewer.tenantId())
        .ifPresent(summary -> {
          view.put("compared", summary.compared()).put("unknown", summary.unknown());
          summary
              .differences()
              .forEach(it ->
                  list.addObject()
                      .put("change", it.kind().result().toString())
                      .put("was", it.kind().was().toString())
                      .put("by", it.kind().by())
                      .put("would", it.kind().would().toString())
                      .put("wouldBy", it.kind().wouldBy())
                      .put("count", it.count())
                      .put("time", it.time().toString())
                      .put("call", it.call())
                      .put("caller", it.caller()));
        });
    return view;
  }

  private void addFailure(
      ObjectNode view, ReloadStatus.@Nullable Failure failure, PolicyPrincipal viewer) {
    if (failure != null) {
      boolean mayRead = inForce.isAllVisibleTo(viewer) && guard.permits(POLICIES);
      view.putObject("failure")
          .put("since", failure.since().toString())
          .put("error", mayRead ? failure.error() : null);
    }
  }
}
