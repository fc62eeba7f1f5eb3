package dev.bylaw.spring.console;

import dev.bylaw.ApprovalNeed;
import dev.bylaw.spring.approval.ApprovalRequest;
import dev.bylaw.spring.approval.ApprovalRequest.RequestedCall;
import dev.bylaw.spring.approval.ApprovalRequest.Status;
import dev.bylaw.spring.approval.Approvals;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpMethod;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * {@link Approvals} for the page; the bean does the guarding. Values are neither masked nor cut,
 * since an approver must see all that will run.
 */
public final class ApprovalViews extends View {

  private static final int PAGE_SIZE = 20;

  private final Supplier<Approvals> approvals;

  /** Creates the view. */
  public ApprovalViews(Supplier<Approvals> approvals) {
    this.approvals = approvals;
  }

  @Override
  List<Api> calls() {
    String read = ConsoleGuard.READ;
    return List.of(
        new Api(HttpMethod.GET, "approvals", read, (_, form) -> list(form)),
        new Api(HttpMethod.GET, "approvals/waiting", read, (_, form) -> waiting(form.text("from"))),
        new Api(
            HttpMethod.GET,
            "approval",
            read,
            (_, form) -> view(approvals.get().get(form.text("id")))),
        new Api(HttpMethod.POST, "approvals/{id}/approve", read, (_, form) -> answer(form, true)),
        new Api(HttpMethod.POST, "approvals/{id}/reject", read, (_, form) -> answer(form, false)));
  }

  private ObjectNode list(Form form) {
    String named = form.text("status").toUpperCase(Locale.ROOT);
    Status status = named.isEmpty() ? Status.PENDING : Status.valueOf(named);
    int page = Math.clamp(form.number("page"), 0, Integer.MAX_VALUE);
    Approvals.Page found = approvals.get().list(status, page, PAGE_SIZE);
    ObjectNode view = JsonNodeFactory.instance.objectNode().put("hasNext", found.hasNext());
    view.putArray("requests").addAll(found.content().stream().map(this::view).toList());
    return view;
  }

  private ObjectNode waiting(String from) {
    Approvals.Backlog found = approvals.get().backlog(from.isEmpty() ? null : from, PAGE_SIZE);
    ObjectNode view = JsonNodeFactory.instance.objectNode();
    view.put("total", found.total()).put("before", found.before()).put("next", found.next());
    view.putArray("requests").addAll(found.content().stream().map(this::view).toList());
    return view;
  }

  /** Returns only the status, since who may answer a request need not be allowed to read it. */
  private ObjectNode answer(Form form, boolean approves) {
    String id = form.text("id");
    String comment = form.text("comment").isEmpty() ? null : form.text("comment");
    ApprovalRequest answered =
        approves ? approvals.get().approve(id, comment) : approvals.get().reject(id, comment);
    return JsonNodeFactory.instance.objectNode().put("status", label(answered));
  }

  private ObjectNode view(ApprovalRequest request) {
    RequestedCall call = request.call();
    ObjectNode view =
        JsonNodeFactory.instance
            .objectNode()
            .put("id", request.id())
            .put("status", label(request))
            .put("tool", call.toolName())
            .put("sender", call.senderId())
            .put("agent", call.agentId())
            .put("channel", call.channelId())
            .put("reason", request.reason())
            .put("requestedAt", request.requestedAt().toString())
            .put("expiresAt", request.expiresAt().toString())
            .put("decidedBy", request.decidedBy())
            .put("decidedAt", Objects.toString(request.decidedAt(), null))
            .put("comment", request.comment())
            .put("canApprove", approvals.get().canApprove(request));
    request.approvedBy().forEach(view.putArray("approvedBy")::add);
    ArrayNode needs = view.putArray("needs");
    for (ApprovalNeed need : request.needs()) {
      needs
          .addObject()
          .put("byCaller", need.by() == ApprovalNeed.By.CALLER)
          .put("count", need.count());
    }
    ArrayNode values = view.putArray("values");
    if (call.command() != null && !call.arguments().containsValue(call.command())) {
      add(values, "command", call.command());
    }
    call.arguments().forEach((name, value) -> add(values, name, value));
    return view;
  }

  private static String label(ApprovalRequest request) {
    return request.status().name().toLowerCase(Locale.ROOT);
  }

  /** As text, because a browser would round a long number. */
  private static void add(ArrayNode values, String name, @Nullable Object value) {
    String text =
        value instanceof String string
            ? string
            : JsonMapper.shared().writerWithDefaultPrettyPrinter().writeValueAsString(value);
    values.addObject().put("name", name).put("text", text).put("string", value instanceof String);
  }
}
