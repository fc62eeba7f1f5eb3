package dev.bylaw.spring.console;

import dev.bylaw.ApprovalNeed;
import dev.bylaw.spring.approval.ApprovalRequest;
import dev.bylaw.spring.approval.ApprovalRequest.RequestedCall;
import dev.bylaw.spring.approval.ApprovalRequest.Status;
import dev.bylaw.spring.approval.Approvals;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.web.servlet.function.ServerRequest;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * {@link Approvals} for the page; the bean does the guarding. Values are neither masked nor cut,
 * since an approver must see all that will run.
 */
record Inbox(Supplier<Approvals> approvals) {
  private static final int PAGE_SIZE = 20;

  ObjectNode list(ServerRequest request) {
    Status status =
        Status.valueOf(request.param("status").orElse("pending").toUpperCase(Locale.ROOT));
    int page = Integer.parseInt(request.param("page").orElse("0"));
    Approvals.Page found = approvals.get().list(status, page, PAGE_SIZE);
    ObjectNode view = JsonNodeFactory.instance.objectNode().put("hasNext", found.hasNext());
    view.putArray("requests").addAll(found.content().stream().map(this::view).toList());
    return view;
  }

  /** Returns only the status, since who may answer a request need not be allowed to read it. */
  ObjectNode answer(ServerRequest request) {
    String id = request.pathVariable("id");
    String comment =
        request.param("comment").map(String::strip).filter(it -> !it.isEmpty()).orElse(null);
    ApprovalRequest answered =
        request.pathVariable("answer").equals("approve")
            ? approvals.get().approve(id, comment)
            : approvals.get().reject(id, comment);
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
    request
        .needs()
        .forEach(need ->
            needs
                .addObject()
                .put("byCaller", need.by() == ApprovalNeed.By.CALLER)
                .put("count", need.count()));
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
