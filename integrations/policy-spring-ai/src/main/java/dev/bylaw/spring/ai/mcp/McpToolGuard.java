package dev.bylaw.spring.ai.mcp;

import dev.bylaw.spring.CallContext;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.ai.internal.ToolCalls;
import dev.bylaw.spring.ai.internal.ToolRun;
import dev.bylaw.spring.approval.Approvals;
import dev.bylaw.spring.enforce.Callers;
import dev.bylaw.spring.enforce.ToolInvocation.Pause;
import dev.bylaw.spring.enforce.Verdict;
import dev.bylaw.spring.method.OfferedTool;
import io.modelcontextprotocol.server.McpAsyncListFilter;
import io.modelcontextprotocol.server.McpAsyncServerExchange;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.TextContent;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;
import reactor.core.publisher.MonoSink;
import reactor.core.scheduler.Schedulers;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Decides {@code tools/call} and filters {@code tools/list}.
 *
 * <p>The servlet transports subscribe on the thread of the HTTP request, and WebFlux's guard has
 * its transports do likewise. So the caller is whoever sent this message, never whoever opened the
 * session. On any other thread there is no caller, and the tool is hidden and refused.
 */
final class McpToolGuard {
  static final String CHANNEL = "mcp";

  private final Supplier<ToolCalls> calls;
  private final Supplier<Approvals> approvals;

  /** Looks the enforcer up late: a server may be listening already, so guarding must be quick. */
  McpToolGuard(Supplier<ToolCalls> calls, Supplier<Approvals> approvals) {
    this.approvals = approvals;
    this.calls = calls;
  }

  /**
   * Adds the policies to a server's own filter. That one may answer on another thread, from which
   * the SDK goes on to the next tool, so the answer is passed on as the caller.
   */
  McpAsyncListFilter<Tool> guard(McpAsyncListFilter<Tool> own) {
    return (context, tool) ->
        Mono.create(sink -> filter(tool, () -> own.isVisible(context, tool), sink));
  }

  private void filter(Tool tool, Supplier<Mono<Boolean>> own, MonoSink<Boolean> sink) {
    CallContext caller = calls.get().callers().capture(CHANNEL);
    if (!calls.get().offers(caller, identify(tool))) {
      sink.success(false);
      return;
    }
    Mono<Boolean> visible = own.get().defaultIfEmpty(false).contextWrite(sink.contextView());
    sink.onCancel(
        visible.subscribe(it -> asCaller(caller, () -> sink.success(it)).run(), sink::error));
  }

  /** Guards a tool's handler, whose first parameter depends on the kind of server. */
  <E> BiFunction<E, CallToolRequest, Mono<CallToolResult>> guard(
      Tool tool, BiFunction<E, CallToolRequest, Mono<CallToolResult>> handler) {
    OfferedTool offered = identify(tool);
    JsonNode schema = schemaOf(tool);
    return (exchange, request) ->
        Mono.defer(
                () -> {
                  CallContext caller = Callers.portable(calls.get().callers().capture(CHANNEL));
                  Map<String, Object> arguments =
                      Objects.requireNonNullElse(request.arguments(), Map.of());
                  Message message =
                      new Message(
                          caller,
                          offered,
                          schema,
                          arguments,
                          exchange,
                          () -> handler.apply(exchange, request));
                  return call(
                      message, new Pause(() -> null, null, Elicitations.areOffered(exchange)));
                })
            .onErrorResume(PolicyDeniedException.class, e -> Mono.just(error(e)));
  }

  /** One {@code tools/call}, with the handler that would serve it. */
  private record Message(
      CallContext caller,
      OfferedTool tool,
      JsonNode schema,
      Map<String, Object> arguments,
      Object exchange,
      Supplier<Mono<CallToolResult>> handler) {}

  private Mono<CallToolResult> call(Message message, Pause pause) {
    ToolRun run;
    try {
      run =
          calls
              .get()
              .authorize(message.caller, message.tool, message.schema, message.arguments, pause);
    } catch (RuntimeException e) {
      return Mono.just(
          e instanceof PolicyDeniedException refusal
              ? error(refusal)
              : error(Objects.requireNonNullElse(e.getMessage(), "The call failed")));
    }
    if (!(run.verdict() instanceof Verdict.Refusal refusal)) {
      return run(message, run);
    }
    Mono<CallToolResult> refused = Mono.just(error(refusal.toException()));
    if (!(pause.asksCaller()
        && refusal instanceof Verdict.Pending pending
        && pending.decision().asksCaller())) {
      return refused;
    }
    return new Elicitations(calls.get().callers(), approvals.get())
        .ask((McpAsyncServerExchange) message.exchange, message.caller, pending.approvalId())
        .flatMap(answered ->
            answered ? call(message, new Pause(() -> null, pending.approvalId(), false)) : refused);
  }

  private Mono<CallToolResult> run(Message message, ToolRun run) {
    CallContext running = message.caller.under(run);
    // The SDK invokes a tool's method when its result is subscribed to.
    Mono<CallToolResult> outcome =
        Mono.<CallToolResult>create(
                sink -> {
                  Supplier<Disposable> subscribe =
                      () -> {
                        Mono<CallToolResult> result =
                            message.handler.get().map(it -> withRefusal(it, run.refusalWithin()));
                        return ThreadHandOver.subscribe(
                            result, run, task -> asCaller(running, task), sink);
                      };
                  sink.onCancel(calls.get().callers().runAs(running, subscribe));
                })
            .contextWrite(context -> context.put(CallContext.class, running));
    if (!run.verdict().awaitsFinish()) {
      return outcome;
    }
    return outcome
        .onErrorResume(failure -> finish(running, run, null).then(Mono.error(failure)))
        .delayUntil(result -> finish(running, run, result));
  }

  /** Before the client has the result, so that its next call finds it in the history. */
  private Mono<Void> finish(CallContext caller, ToolRun run, @Nullable CallToolResult result) {
    Runnable finish =
        result == null || Boolean.TRUE.equals(result.isError())
            ? () -> run.verdict().finish(false, () -> null)
            : () -> run.verdict().finish(true, () -> valueOf(result));
    Mono<Void> step = Mono.fromRunnable(asCaller(caller, finish));
    return Schedulers.isInNonBlockingThread()
        ? step.subscribeOn(Schedulers.boundedElastic())
        : step;
  }

  private static @Nullable Object valueOf(CallToolResult result) {
    if (result.structuredContent() != null) {
      return ToolCalls.readResult(
          JsonMapper.shared().writeValueAsString(result.structuredContent()));
    }
    return result.content().size() == 1 && result.content().getFirst() instanceof TextContent only
        ? ToolCalls.readResult(only.text())
        : result.content();
  }

  /**
   * Spring AI catches what a tool throws and keeps only its message, which would lose an approval's
   * id. The refusal itself comes from the run. The text tells only whether the tool let it pass, or
   * caught it and failed in words of its own, which must stand.
   */
  private static CallToolResult withRefusal(
      CallToolResult result, @Nullable PolicyDeniedException refusal) {
    if (refusal == null || !Boolean.TRUE.equals(result.isError())) {
      return result;
    }
    String message = String.valueOf(refusal.getMessage());
    Predicate<Object> quotes =
        it -> it instanceof TextContent part && part.text().contains(message);
    return result.content().stream().anyMatch(quotes) ? error(refusal) : result;
  }

  private static OfferedTool identify(Tool tool) {
    return OfferedTool.defined(tool.name(), tool.description(), schemaOf(tool));
  }

  private static JsonNode schemaOf(Tool tool) {
    return JsonMapper.shared().valueToTree(tool.inputSchema());
  }

  private Runnable asCaller(CallContext caller, Runnable task) {
    Supplier<Runnable> work =
        () -> {
          task.run();
          return task;
        };
    return () -> calls.get().callers().runAs(caller, work);
  }

  /** A refusal is the tool's result, which a client shows to its model, and no protocol error. */
  private static CallToolResult error(PolicyDeniedException refusal) {
    return error(ToolCalls.describe(refusal));
  }

  private static CallToolResult error(String text) {
    return CallToolResult.builder().isError(true).addTextContent(text).build();
  }
}
