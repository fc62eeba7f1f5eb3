package dev.bylaw.spring.console;

import dev.bylaw.Call;
import dev.bylaw.Decision;
import dev.bylaw.Explanation;
import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Request;
import dev.bylaw.ToolCall;
import dev.bylaw.spring.AuditRecord;
import dev.bylaw.spring.enforce.RoutedRequest;
import dev.bylaw.spring.inventory.Inventory;
import dev.bylaw.spring.inventory.Probe;
import dev.bylaw.spring.method.CheckedMethods;
import dev.bylaw.suite.Case;
import dev.bylaw.suite.CaseReader;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import org.springframework.http.HttpMethod;
import org.springframework.util.Assert;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** "Try a call": explains a call without running it, auditing it or taking a permit. */
public final class Trials extends View {

  private static final int MAX_LENGTH = 65_536;

  private final PolicyEngine engine;
  private final DecisionViews views;
  private final CheckedMethods methods;
  private final Personas personas;
  private final Supplier<Inventory> inventory;

  /** Creates the view. */
  public Trials(
      PolicyEngine engine,
      RecentDecisions recent,
      CheckedMethods methods,
      Personas personas,
      Supplier<Inventory> inventory) {
    this.engine = engine;
    this.views = recent.views;
    this.methods = methods;
    this.personas = personas;
    this.inventory = inventory;
  }

  @Override
  List<Api> calls() {
    return List.of(
        new Api(
            HttpMethod.POST,
            "try",
            ConsoleGuard.TRY,
            (viewer, form) -> run(viewer, form.text("call"))));
  }

  /** Takes a suite's case as JSON, and throws IllegalArgumentException if it cannot be tried. */
  ObjectNode run(PolicyPrincipal viewer, String json) {
    Case trial = read(json);
    String tenant = trial.principal().tenantId();
    Assert.isTrue(
        tenant.equals(PolicyPrincipal.DEFAULT_TENANT) || tenant.equals(viewer.tenantId()),
        "A call can be tried only within your own tenant");
    PolicyPrincipal principal =
        trial.principal().authenticated()
            ? personas.of(trial.principal(), viewer)
            : PolicyPrincipal.anonymous();
    Call call = asGuarded(trial.call());
    Explanation explanation = engine.explain(principal, call);
    Decision decision = explanation.decision();
    if (!principal.tenantId().equals(viewer.tenantId())) {
      // Anonymous callers belong to the default tenant. Anyone can learn the outcome by calling.
      return JsonNodeFactory.instance
          .objectNode()
          .put("outcome", decision.outcome().toString())
          .put("reason", "Anonymous callers are outside your tenant, so only the outcome is shown");
    }
    var tried =
        new AuditRecord.Decided(
            Instant.now(), principal, call, decision, decision.permitted(), null);
    return views.of(tried, explanation.steps());
  }

  /** Adds what the application's guards would know of the call. */
  private Call asGuarded(Call call) {
    if (call instanceof ToolCall tool) {
      return Probe.of(tool, methods.tools(), methods.all()).calls().get(0);
    }
    return call instanceof Request request
        ? new RoutedRequest(
            request,
            request.path(),
            inventory.get().endpoints().all().stream().anyMatch(it -> it.route().ignoresCase()),
            null)
        : call;
  }

  private static Case read(String json) {
    Assert.isTrue(
        json.length() <= MAX_LENGTH, "A call holds at most " + MAX_LENGTH + " characters");
    CaseReader reader = new CaseReader();
    Case trial = reader.call(json).orElse(null);
    if (trial == null || !reader.errors().isEmpty()) {
      throw new IllegalArgumentException(reader.errors().get(0).message());
    }
    return trial;
  }
}
