package dev.bylaw.spring.ai.mcp;

import dev.bylaw.Action;
import dev.bylaw.spring.CallContext;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.ai.internal.ToolCalls;
import dev.bylaw.spring.enforce.Attempt;
import dev.bylaw.spring.enforce.Verdict;
import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.ErrorCodes;
import io.modelcontextprotocol.util.DefaultMcpUriTemplateManager;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * Decides the reading of a resource as the action {@code mcp:resource:NAME}, and the getting of a
 * prompt as {@code mcp:prompt:NAME}. Completing an argument of either takes the same action.
 */
final class McpItemGuard {

  static final String RESOURCE = "mcp:resource:";
  static final String PROMPT = "mcp:prompt:";

  private final Supplier<ToolCalls> calls;

  McpItemGuard(Supplier<ToolCalls> calls) {
    this.calls = calls;
  }

  /** Whether to list an item: false if this caller would be denied it whatever they asked. */
  boolean offers(String action) {
    CallContext caller = calls.get().callers().capture(McpToolGuard.CHANNEL);
    return calls.get().enforcer().previews().reaches(caller, caller.action(action, null));
  }

  <E, R> BiFunction<E, McpSchema.ReadResourceRequest, Mono<R>> resource(
      String name, String template, BiFunction<E, McpSchema.ReadResourceRequest, Mono<R>> handler) {
    return guard(
        handler,
        request -> {
          // As Spring AI finds the values that it hands to the resource's method.
          Map<String, String> variables =
              new DefaultMcpUriTemplateManager(template).extractVariableValues(request.uri());
          return new Action(RESOURCE + name, item(name, request.uri(), variables));
        });
  }

  <E, R> BiFunction<E, McpSchema.GetPromptRequest, Mono<R>> prompt(
      String name, BiFunction<E, McpSchema.GetPromptRequest, Mono<R>> handler) {
    return guard(
        handler,
        request ->
            new Action(
                PROMPT + name,
                item(name, null, Objects.requireNonNullElse(request.arguments(), Map.of()))));
  }

  /**
   * Guards a completion. It has no arguments, so an allow that turns on them does not cover it.
   *
   * @param resources finds the name of the resource that has a URI template
   */
  <E, R> BiFunction<E, McpSchema.CompleteRequest, Mono<R>> completion(
      UnaryOperator<String> resources, BiFunction<E, McpSchema.CompleteRequest, Mono<R>> handler) {
    return guard(
        handler,
        request -> {
          if (request.ref() instanceof McpSchema.ResourceReference resource) {
            String name = resources.apply(resource.uri());
            return new Action(RESOURCE + name, item(name, resource.uri(), Map.of()));
          }
          String name = ((McpSchema.PromptReference) request.ref()).name();
          return new Action(PROMPT + name, item(name, null, Map.of()));
        });
  }

  private <E, Q, R> BiFunction<E, Q, Mono<R>> guard(
      BiFunction<E, Q, Mono<R>> handler, Function<Q, Action> actionOf) {
    return (exchange, request) ->
        Mono.defer(() -> {
          CallContext caller = calls.get().callers().capture(McpToolGuard.CHANNEL);
          Action action = actionOf.apply(request);
          Attempt attempt =
              new Attempt.OfAction(caller.action(action.name(), action.resource()), false);
          return calls.get().enforcer().authorize(caller, attempt)
                  instanceof Verdict.Refusal refusal
              ? Mono.error(error(refusal.toException()))
              : handler.apply(exchange, request);
        });
  }

  private static McpItem item(String name, @Nullable String uri, Map<String, ?> arguments) {
    return new McpItem(name, uri, arguments);
  }

  private static McpError error(PolicyDeniedException refusal) {
    int code = refusal.isNotFound() ? ErrorCodes.RESOURCE_NOT_FOUND : ErrorCodes.INVALID_REQUEST;
    return McpError.builder(code).message(String.valueOf(refusal.getMessage())).build();
  }
}
