package dev.bylaw.spring.internal.mcp;

import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.internal.enforce.Admission;
import dev.bylaw.spring.internal.enforce.Caller;
import dev.bylaw.spring.internal.toolcall.CheckFailedException;
import dev.bylaw.spring.internal.toolcall.JsonToolEnforcer;
import io.modelcontextprotocol.server.McpAsyncListFilter;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Supplier;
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
              if (!enforcer.get().offers(caller, tool.name())) {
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
    JsonNode schema = JsonMapper.shared().valueToTree(tool.inputSchema());
    return (exchange, request) ->
        Mono.<CallToolResult>create(
                sink -> call(request, schema, () -> handler.apply(exchange, request), sink))
            .onErrorResume(PolicyDeniedException.class, e -> error(JsonToolEnforcer.describe(e)))
            .onErrorResume(CheckFailedException.class, e -> error(String.valueOf(e.getMessage())));
  }

  /** Subscribes while the admission is open, since that is when the SDK invokes a tool's method. */
  private void call(
      CallToolRequest request,
      JsonNode schema,
      Supplier<Mono<CallToolResult>> tool,
      MonoSink<CallToolResult> sink) {
    Caller caller = currentCaller();
    Map<String, Object> arguments = Objects.requireNonNullElse(request.arguments(), Map.of());
    sink.onCancel(
        enforcer
            .get()
            .run(
                caller,
                request.name(),
                schema,
                arguments,
                () -> subscribe(caller, tool.get(), sink)));
  }

  private Disposable subscribe(
      Caller caller, Mono<CallToolResult> result, MonoSink<CallToolResult> sink) {
    return ThreadHandOver.during(
        result,
        task -> asCaller(caller, Admission.handOver(task)),
        () ->
            result
                .contextWrite(sink.contextView())
                .subscribe(sink::success, sink::error, sink::success));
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
  private static Mono<CallToolResult> error(String text) {
    return Mono.just(CallToolResult.builder().isError(true).addTextContent(text).build());
  }
}
