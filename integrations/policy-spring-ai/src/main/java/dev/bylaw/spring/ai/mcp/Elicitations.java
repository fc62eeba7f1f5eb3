package dev.bylaw.spring.ai.mcp;

import dev.bylaw.spring.CallContext;
import dev.bylaw.spring.approval.ApprovalRequest;
import dev.bylaw.spring.approval.Approvals;
import dev.bylaw.spring.enforce.Callers;
import io.modelcontextprotocol.server.McpAsyncServerExchange;
import io.modelcontextprotocol.spec.McpSchema.ClientCapabilities;
import io.modelcontextprotocol.spec.McpSchema.ElicitFormRequest;
import io.modelcontextprotocol.spec.McpSchema.ElicitResult;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import tools.jackson.databind.json.JsonMapper;

/**
 * Asks the user of an MCP client to confirm their own call. No thread waits for them. The question
 * is answered through {@link Approvals}, as it would be over HTTP, so the same policies hold.
 */
record Elicitations(Callers callers, Approvals approvals) {

  private static final Log log = LogFactory.getLog(Elicitations.class);

  private static final Map<String, Object> FORM =
      Map.of(
          "type",
          "object",
          "properties",
          Map.of(
              "comment",
              Map.of(
                  "type",
                  "string",
                  "title",
                  "Comment",
                  "maxLength",
                  Approvals.MAX_COMMENT_LENGTH)));

  /** Whether the client shows forms. One that names no mode means that it does. */
  static boolean areOffered(Object exchange) {
    ClientCapabilities.Elicitation offer =
        exchange instanceof McpAsyncServerExchange session
                && session.getClientCapabilities() != null
            ? session.getClientCapabilities().elicitation()
            : null;
    return offer != null && (offer.form() != null || offer.url() == null);
  }

  /** Yields whether the request has been answered. If anything fails, it stays as it was. */
  Mono<Boolean> ask(McpAsyncServerExchange exchange, CallContext caller, String id) {
    return Mono.fromSupplier(() -> callers.runAs(caller, () -> approvals.get(id)))
        .subscribeOn(Schedulers.boundedElastic())
        .filter(request -> request.awaits(request.call().senderId()))
        .flatMap(request ->
            exchange.createElicitation(ElicitFormRequest.builder(question(request), FORM).build()))
        .filter(
            result -> result.action() != ElicitResult.Action.CANCEL && !comesFromAnother(caller))
        .publishOn(Schedulers.boundedElastic())
        .map(result -> callers.runAs(caller, () -> answer(id, result)))
        .doOnError(
            failure -> log.debug("Could not ask an MCP client about approval " + id, failure))
        .onErrorComplete()
        .hasElement();
  }

  /** The answer is a message of its own, which anyone who knows the session's id could send. */
  private boolean comesFromAnother(CallContext caller) {
    CallContext sender = callers.capture();
    return sender.unknownBecause() == null
        && !(Objects.equals(sender.principal().id(), caller.principal().id())
            && sender.principal().tenantId().equals(caller.principal().tenantId()));
  }

  private ApprovalRequest answer(String id, ElicitResult result) {
    String comment =
        result.content() != null && result.content().get("comment") instanceof String text
            ? text
            : null;
    return result.action() == ElicitResult.Action.ACCEPT
        ? approvals.approve(id, comment)
        : approvals.reject(id, comment);
  }

  /** What the model wrote comes last and as JSON, so that it cannot pass for the server's words. */
  private static String question(ApprovalRequest request) {
    ApprovalRequest.RequestedCall call = request.call();
    Map<String, @Nullable Object> shown = new LinkedHashMap<>(call.arguments());
    String command =
        call.command() == null || shown.containsValue(call.command())
            ? ""
            : "\nCommand: " + JsonMapper.shared().writeValueAsString(call.command());
    return "Allow this call of %s?\nAsked because: %s%s\nArguments: %s"
        .formatted(
            call.toolName(),
            request.reason(),
            command,
            JsonMapper.shared().writerWithDefaultPrettyPrinter().writeValueAsString(shown));
  }
}
