package dev.bylaw.spring.ai.mcp;

import static dev.bylaw.spring.ai.mcp.McpItemGuard.PROMPT;
import static dev.bylaw.spring.ai.mcp.McpItemGuard.RESOURCE;

import dev.bylaw.spring.ai.internal.LibraryField;
import io.modelcontextprotocol.server.McpAsyncServer;
import io.modelcontextprotocol.server.McpServerFeatures;
import io.modelcontextprotocol.server.McpStatelessAsyncServer;
import io.modelcontextprotocol.server.McpStatelessServerFeatures;
import io.modelcontextprotocol.spec.McpSchema;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;

/**
 * Puts the guard in front of a server's resources and prompts. Each kind of server has its own
 * types.
 */
record McpItems(McpItemGuard guard) {

  void install(McpAsyncServer server) {
    this.<McpServerFeatures.AsyncResourceSpecification>replace(
        server,
        "resources",
        it -> RESOURCE + it.resource().name(),
        it ->
            new McpServerFeatures.AsyncResourceSpecification(
                it.resource(),
                guard.resource(it.resource().name(), it.resource().uri(), it.readHandler())));
    this.<McpServerFeatures.AsyncResourceTemplateSpecification>replace(
        server,
        "resourceTemplates",
        it -> RESOURCE + it.resourceTemplate().name(),
        it ->
            new McpServerFeatures.AsyncResourceTemplateSpecification(
                it.resourceTemplate(),
                guard.resource(
                    it.resourceTemplate().name(),
                    it.resourceTemplate().uriTemplate(),
                    it.readHandler())));
    this.<McpServerFeatures.AsyncPromptSpecification>replace(
        server,
        "prompts",
        it -> PROMPT + it.prompt().name(),
        it ->
            new McpServerFeatures.AsyncPromptSpecification(
                it.prompt(), guard.prompt(it.prompt().name(), it.promptHandler())));
    UnaryOperator<String> names =
        uri -> nameOf(uri, server.listResourceTemplates(), server.listResources());
    this.<McpServerFeatures.AsyncCompletionSpecification>replace(
        server,
        "completions",
        null,
        it ->
            new McpServerFeatures.AsyncCompletionSpecification(
                it.referenceKey(), guard.completion(names, it.completionHandler())));
  }

  void install(McpStatelessAsyncServer server) {
    this.<McpStatelessServerFeatures.AsyncResourceSpecification>replace(
        server,
        "resources",
        it -> RESOURCE + it.resource().name(),
        it ->
            new McpStatelessServerFeatures.AsyncResourceSpecification(
                it.resource(),
                guard.resource(it.resource().name(), it.resource().uri(), it.readHandler())));
    this.<McpStatelessServerFeatures.AsyncResourceTemplateSpecification>replace(
        server,
        "resourceTemplates",
        it -> RESOURCE + it.resourceTemplate().name(),
        it ->
            new McpStatelessServerFeatures.AsyncResourceTemplateSpecification(
                it.resourceTemplate(),
                guard.resource(
                    it.resourceTemplate().name(),
                    it.resourceTemplate().uriTemplate(),
                    it.readHandler())));
    this.<McpStatelessServerFeatures.AsyncPromptSpecification>replace(
        server,
        "prompts",
        it -> PROMPT + it.prompt().name(),
        it ->
            new McpStatelessServerFeatures.AsyncPromptSpecification(
                it.prompt(), guard.prompt(it.prompt().name(), it.promptHandler())));
    UnaryOperator<String> names =
        uri -> nameOf(uri, server.listResourceTemplates(), server.listResources());
    this.<McpStatelessServerFeatures.AsyncCompletionSpecification>replace(
        server,
        "completions",
        null,
        it ->
            new McpStatelessServerFeatures.AsyncCompletionSpecification(
                it.referenceKey(), guard.completion(names, it.completionHandler())));
  }

  /** Takes no action for items that are never listed. */
  @SuppressWarnings("unchecked")
  private <S> void replace(
      Object server, String field, @Nullable Function<S, String> action, UnaryOperator<S> guarded) {
    LibraryField items = new LibraryField(server.getClass(), field, ConcurrentHashMap.class);
    if (!(items.get(server) instanceof GuardedItems)) {
      Predicate<S> offered = it -> action == null || guard.offers(action.apply(it));
      items.set(server, new GuardedItems<>((Map<Object, S>) items.get(server), guarded, offered));
    }
  }

  /** The lists are views of maps, so they are complete once they are subscribed to. */
  private static String nameOf(
      String uri, Flux<McpSchema.ResourceTemplate> templates, Flux<McpSchema.Resource> resources) {
    return Flux.concat(
            templates
                .filter(it -> it.uriTemplate().equals(uri))
                .map(McpSchema.ResourceTemplate::name),
            resources.filter(it -> it.uri().equals(uri)).map(McpSchema.Resource::name))
        .next()
        .defaultIfEmpty(uri)
        .toFuture()
        .join();
  }
}
