package dev.bylaw.spring.console;

import dev.bylaw.Action;
import dev.bylaw.Call;
import dev.bylaw.Decision;
import dev.bylaw.Explanation;
import dev.bylaw.Request;
import dev.bylaw.ToolCall;
import dev.bylaw.spring.AuditRecord;
import dev.bylaw.spring.approval.Approvals;
import dev.bylaw.spring.audit.AuditFormat;
import dev.bylaw.spring.console.History.Lane;
import dev.bylaw.spring.enforce.RequestSink;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpMethod;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.util.RawValue;

/** Keeps this instance's latest decisions for the console. */
public final class RecentDecisions extends View implements RequestSink {
  private final History history = new History();

  private final DecisionViews views;
  private final String consoleFolder;

  /** Takes the path of the servlet that serves the console. */
  public RecentDecisions(InForce inForce, AuditFormat format, String servletPath) {
    this.views = new DecisionViews(inForce, format);
    this.consoleFolder = servletPath + Console.PATH + "/";
  }

  @Override
  List<Api> calls() {
    return List.of(
        new Api(
            HttpMethod.GET,
            "decisions",
            ConsoleGuard.DECISIONS,
            (viewer, _) -> of(viewer.tenantId())));
  }

  /** Looking at the console would otherwise fill it. */
  @Override
  public boolean wants(Call call, Decision decision) {
    return !decision.permitted() || !isOwn(call);
  }

  @Override
  public void record(AuditRecord record, @Nullable Request during) {
    if (record instanceof AuditRecord.Decided decided) {
      String tenant = decided.principal().tenantId();
      Lane lane = laneOf(decided);
      boolean explain =
          !decided.decision().permitted() && history.mayExplain(tenant, lane, decided.time());
      ObjectNode view = views.of(decided, explain ? steps(decided) : null);
      Object request = during != null ? during.attribute(Console.REQUEST_ID) : null;
      history.add(
          tenant, lane, request, view.put("requestId", Objects.toString(request, null)).toString());
    }
  }

  /** Returns a tenant's decisions, newest first. */
  ArrayNode of(String tenantId) {
    ArrayNode list = JsonNodeFactory.instance.arrayNode();
    history.of(tenantId).forEach(view -> list.addRawValue(new RawValue(view)));
    return list;
  }

  /**
   * A refusal is explained at once, since its resource and headers are not kept. Steps that come to
   * another decision, as after a reload or when a guard refused by itself, would mislead.
   */
  private @Nullable List<Explanation.Step> steps(AuditRecord.Decided decided) {
    Explanation explanation = views.inForce().engine().explain(decided.principal(), decided.call());
    Decision again = explanation.decision();
    Decision made = decided.decision();
    boolean same =
        again.outcome() == made.outcome()
            && Objects.equals(again.by(), made.by())
            && Objects.equals(again.reason(), made.reason());
    return same ? explanation.steps() : null;
  }

  private boolean isOwn(Call call) {
    if (call instanceof Action action) {
      return action.name().equals(Approvals.READ)
          ? action.request() != null && isOwn(action.request())
          : action.name().startsWith("console:");
    }
    return call instanceof Request request && (request.path() + "/").startsWith(consoleFolder);
  }

  private static Lane laneOf(AuditRecord.Decided decided) {
    if (!decided.principal().authenticated()) {
      return Lane.ANONYMOUS;
    }
    return decided.decision().permitted() && !(decided.call() instanceof ToolCall)
        ? Lane.ROUTINE
        : Lane.NOTABLE;
  }
}
