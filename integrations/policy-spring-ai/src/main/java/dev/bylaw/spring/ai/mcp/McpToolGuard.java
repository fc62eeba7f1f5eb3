package dev.bylaw.spring.ai.mcp;

import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.ai.internal.CheckFailedException;
import dev.bylaw.spring.ai.internal.JsonToolEnforcer;
import dev.bylaw.spring.enforce.Admission;
import dev.bylaw.spring.enforce.Caller;
import dev.bylaw.spring.enforce.OfferedTool;
import io.modelcontextprotocol.server.McpAsyncListFilter;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.TextContent;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;
import reactor.core.publisher.MonoSink;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Decides {@code tools/call} and filters {@code tools/list}.
 *
 * <p>The servlet transports subscribe on the thread of the HTTP request, so the caller is whoever
 * sent this message, never whoever opened the session. On any other thread there is no caller, and
 * the tool is hidden and refused.
 */
final class McpToolGuard {
  private static final String CHANNEL = "mcp";

  private final Supplier<JsonToolEnforcer> enforcer;

  /** Looks the enforcer up late: a server may be listening already, so guarding must be quick. */
  McpToolGuard(Supplier<JsonToolEnforcer> enforcer) {
    this.enforcer = enforcer;
  }

  /**
   * Adds the policies to a server's own filter. That one may answer on another thread, from which
   * the SDK goes on to the next tool, so the answer is passed on as the caller.
   */
  McpAsyncListFilter<Tool> guard(McpAsyncListFilter<Tool> own) {
    return (context, tool) ->
        Mono.create(
            sink -> {
              Caller caller = currentCaller();
              if (!enforcer.get().offers(caller, identify(tool))) {
                sink.success(false);
                return;
              }
              sink.onCancel(
                  own.isVisible(context, tool)
                      .defaultIfEmpty(false)
                      .contextWrite(sink.contextView())
                      .subscribe(
                          visible -> asCaller(caller, () -> sink.success(visible)).run(),
                          sink::error));
            });
  }

  /** Guards a tool's handler, whose first parameter depends on the kind of server. */
  <E> BiFunction<E, CallToolRequest, Mono<CallToolResult>> guard(
      Tool tool, BiFunction<E, CallToolRequest, Mono<CallToolResult>> handler) {
    OfferedTool offered = identify(tool);
    JsonNode schema = schemaOf(tool);
    return (exchange, request) ->
        Mono.<CallToolResult>create(
                sink ->
                    call(offered, schema, request, () -> handler.apply(exchange, request), sink))
            .onErrorResume(
                PolicyDeniedException.class, e -> Mono.just(error(JsonToolEnforcer.describe(e))))
            .onErrorResume(
                CheckFailedException.class, e -> Mono.just(error(String.valueOf(e.getMessage()))));
  }

  /** Subscribes while the admission is open, since that is when the SDK invokes a tool's method. */
  private void call(
      OfferedTool offered,
      JsonNode schema,
      CallToolRequest request,
      Supplier<Mono<CallToolResult>> tool,
      MonoSink<CallToolResult> sink) {
    Caller caller = enforcer.get().callers().portable(currentCaller());
    Map<String, Object> arguments = Objects.requireNonNullElse(request.arguments(), Map.of());
    sink.onCancel(
        enforcer
            .get()
            .run(caller, offered, schema, arguments, () -> subscribe(caller, tool.get(), sink)));
  }

  private Disposable subscribe(
      Caller caller, Mono<CallToolResult> result, MonoSink<CallToolResult> sink) {
    Supplier<@Nullable PolicyDeniedException> refusal = Admission.lastRefusal();
    return ThreadHandOver.during(
        result,
        task -> asCaller(caller, Admission.handOver(task)),
        () ->
            result
                .map(answer -> withRefusal(answer, refusal.get()))
                .contextWrite(sink.contextView())
                .subscribe(sink::success, sink::error, sink::success));
  }

  /** Spring AI keeps only the message of what a tool throws, which would lose an approval's id. */
  private static CallToolResult withRefusal(
      CallToolResult result, @Nullable PolicyDeniedException refusal) {
    return refusal != null
            && Boolean.TRUE.equals(result.isError())
            && result.content().stream()
                .anyMatch(
                    part ->
                        part instanceof TextContent text
                            && text.text().contains(String.valueOf(refusal.getMessage())))
        ? error(JsonToolEnforcer.describe(refusal))
        : result;
  }

  private static OfferedTool identify(Tool tool) {
    return OfferedTool.defined(tool.name(), tool.description(), schemaOf(tool));
  }

  private static JsonNode schemaOf(Tool tool) {
    return JsonMapper.shared().valueToTree(tool.inputSchema());
  }

  private Runnable asCaller(Caller caller, Runnable task) {
    return () ->
        enforcer
            .get()
            .callers()
            .runAs(
                caller,
                () -> {
                  task.run();
                  return task;
                });
  }

  private Caller currentCaller() {
    return enforcer.get().callers().current(CHANNEL);
  }

  /** A refusal is the tool's result, which a client shows to its model, and no protocol error. */
  private static CallToolResult error(String text) {
    return CallToolResult.builder().isError(true).addTextContent(text).build();
  }
}
