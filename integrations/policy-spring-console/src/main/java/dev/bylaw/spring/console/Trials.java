package dev.bylaw.spring.console;

import dev.bylaw.Action;
import dev.bylaw.Call;
import dev.bylaw.Decision;
import dev.bylaw.Explanation;
import dev.bylaw.Outcome;
import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Reach;
import dev.bylaw.Request;
import dev.bylaw.ToolCall;
import dev.bylaw.spring.AuditRecord;
import dev.bylaw.spring.audit.AuditFormat;
import dev.bylaw.spring.enforce.RoutedRequest;
import dev.bylaw.spring.inventory.Endpoints;
import dev.bylaw.suite.Case;
import dev.bylaw.suite.CaseReader;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.springframework.http.HttpMethod;
import org.springframework.util.Assert;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * "Try a call": explains a call without running it, auditing it or taking a permit. Its {@code
 * answer} takes in the checks that follow, and is {@code depends} where only the real call can
 * tell.
 */
public final class Trials extends View {

  private static final int MAX_LENGTH = 65_536;

  private final PolicyEngine engine;
  private final DecisionViews views;
  private final Application application;

  /** Creates the view. */
  public Trials(InForce inForce, AuditFormat format, Application application) {
    this.engine = inForce.engine();
    this.views = new DecisionViews(inForce, format);
    this.application = application;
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
  private ObjectNode run(PolicyPrincipal viewer, String json) {
    Case trial = read(json);
    String tenant = trial.principal().tenantId();
    Assert.isTrue(
        tenant.equals(PolicyPrincipal.DEFAULT_TENANT) || tenant.equals(viewer.tenantId()),
        "A call can be tried only within your own tenant");
    PolicyPrincipal caller =
        trial.principal().authenticated()
            ? application.personas().of(trial.principal(), viewer)
            : PolicyPrincipal.anonymous();
    Endpoints endpoints = application.inventory().get().endpoints();
    Call call = asGuarded(trial.call(), endpoints);
    boolean decided = !(call instanceof Request request) || application.decides(request);
    ObjectNode view =
        decided
            ? explain(caller, call, viewer)
            : JsonNodeFactory.instance
                .objectNode()
                .put("outcome", Outcome.ALLOW.toString())
                .put("outside", true);
    view.set("answer", view.get("outcome"));
    if (!view.get("outcome").asString().equals(Outcome.DENY.toString())) {
      addLaterChecks(view, caller, call, endpoints);
    }
    return view;
  }

  private ObjectNode explain(PolicyPrincipal caller, Call call, PolicyPrincipal viewer) {
    Explanation explanation = engine.explain(caller, call);
    Decision decision = explanation.decision();
    if (!caller.tenantId().equals(viewer.tenantId())) {
      // Anonymous callers belong to the default tenant. Anyone can learn the outcome by calling.
      return JsonNodeFactory.instance
          .objectNode()
          .put("outcome", decision.outcome().toString())
          .put("reason", "Anonymous callers are outside your tenant, so only the outcome is shown");
    }
    var tried =
        new AuditRecord.Decided(Instant.now(), caller, call, decision, decision.permitted(), null);
    ObjectNode view = views.of(tried, explanation.steps());
    view.remove("refused");
    return view;
  }

  private void addLaterChecks(
      ObjectNode view, PolicyPrincipal caller, Call call, Endpoints endpoints) {
    List<Check> checks = List.of();
    if (call instanceof ToolCall tool) {
      checks = application.checks().ofTool(tool);
    } else if (call instanceof Request request) {
      Optional<List<Check>> served = application.checks().of(request, endpoints);
      view.put("unserved", served.isEmpty());
      checks = served.orElse(checks);
    }
    Prospects prospects = new Prospects(engine);
    Function<Check, Reach> reach =
        check -> prospects.at(check, caller, call instanceof Request it ? it : null);
    ArrayNode later = view.putArray("later");
    checks.forEach(check ->
        Prospects.describe(check, later).put("reach", Prospects.label(reach.apply(check))));
    Reach whole = prospects.after(Reach.ALWAYS, checks, reach);
    String outcome = view.get("outcome").asString();
    if (whole == Reach.NEVER && !outcome.equals(Outcome.RATE_LIMITED.toString())) {
      view.put("answer", Outcome.DENY.toString());
    } else if (whole == Reach.SOMETIMES && outcome.equals(Outcome.ALLOW.toString())) {
      view.put("answer", "depends");
    }
  }

  /** Adds what the application's guards would know of the call. */
  private Call asGuarded(Call call, Endpoints endpoints) {
    return switch (call) {
      case ToolCall tool -> application.outline(tool);
      case Request request -> routed(request, endpoints);
      case Action action ->
          new Action(
              action.name(),
              action.resource(),
              action.request() != null ? routed(action.request(), endpoints) : null);
    };
  }

  private static Request routed(Request request, Endpoints endpoints) {
    boolean ignoresCase = endpoints.all().stream().anyMatch(it -> it.route().ignoresCase());
    return new RoutedRequest(request, request.path(), ignoresCase, null);
  }

  private static Case read(String json) {
    Assert.isTrue(
        json.length() <= MAX_LENGTH, "A call holds at most " + MAX_LENGTH + " characters");
    CaseReader reader = new CaseReader();
    Case trial = reader.call(json).orElse(null);
    if (trial == null || !reader.errors().isEmpty()) {
      throw new IllegalArgumentException(reader.errors().getFirst().message());
    }
    return trial;
  }
}
