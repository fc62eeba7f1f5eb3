package dev.bylaw.spring.inventory;

import dev.bylaw.spring.method.GuardedMethod;
import io.modelcontextprotocol.server.McpAsyncServer;
import io.modelcontextprotocol.server.McpStatelessAsyncServer;
import io.modelcontextprotocol.server.McpStatelessSyncServer;
import io.modelcontextprotocol.server.McpSyncServer;
import io.modelcontextprotocol.spec.McpSchema;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.ai.tool.StaticToolCallbackProvider;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.ToolCallbackProvider;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.ai.tool.method.MethodToolCallbackProvider;
import org.springframework.ai.tool.support.ToolUtils;
import org.springframework.context.ApplicationContext;
import org.springframework.core.annotation.AnnotationUtils;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * The tools that the application's beans declare.
 *
 * @param complete false if a provider has more, which only a call to another server would list
 */
public record Tools(NavigableSet<String> names, boolean complete) {

  static Tools of(ApplicationContext context, List<GuardedMethod> methods) {
    NavigableSet<String> names = new TreeSet<>();
    methods.stream().flatMap(method -> Stream.ofNullable(method.tool())).forEach(names::add);
    if (isPresent("io.modelcontextprotocol.server.McpSyncServer", context)) {
      Mcp.names(context).forEach(names::add);
    }
    if (!isPresent("org.springframework.ai.tool.ToolCallback", context)) {
      return new Tools(names, true);
    }
    SpringAi.names(context).forEach(names::add);
    return new Tools(names, SpringAi.allAreLocal(context));
  }

  private static boolean isPresent(String type, ApplicationContext context) {
    return ClassUtils.isPresent(type, context.getClassLoader());
  }

  private static <T> Stream<T> beans(ApplicationContext context, Class<T> type) {
    return context.getBeanProvider(type).stream();
  }

  /** Apart, since Spring AI is optional. */
  private static final class SpringAi {
    static Stream<String> names(ApplicationContext context) {
      Stream<ToolCallback> provided =
          beans(context, ToolCallbackProvider.class)
              .filter(SpringAi::isLocal)
              .flatMap(provider -> Stream.of(provider.getToolCallbacks()));
      return Stream.concat(
          Stream.concat(beans(context, ToolCallback.class), provided)
              .map(tool -> tool.getToolDefinition().name()),
          annotated(context));
    }

    static boolean allAreLocal(ApplicationContext context) {
      return beans(context, ToolCallbackProvider.class).allMatch(SpringAi::isLocal);
    }

    private static boolean isLocal(ToolCallbackProvider provider) {
      return provider instanceof MethodToolCallbackProvider
          || provider instanceof StaticToolCallbackProvider;
    }

    private static Stream<String> annotated(ApplicationContext context) {
      return Stream.of(context.getBeanNamesForType(Object.class, true, false))
          .flatMap(name -> Stream.<Class<?>>ofNullable(context.getType(name, false)))
          .map(ClassUtils::getUserClass)
          .filter(type -> !type.getName().startsWith("org.springframework."))
          .flatMap(type -> Stream.of(ReflectionUtils.getUniqueDeclaredMethods(type)))
          .filter(method -> AnnotationUtils.findAnnotation(method, Tool.class) != null)
          .map(ToolUtils::getToolName);
    }
  }

  /** Apart, since the MCP SDK is optional. */
  private static final class Mcp {
    static Stream<String> names(ApplicationContext context) {
      return Stream.of(
              beans(context, McpSyncServer.class).flatMap(server -> server.listTools().stream()),
              beans(context, McpStatelessSyncServer.class)
                  .flatMap(server -> server.listTools().stream()),
              beans(context, McpAsyncServer.class).flatMap(server -> server.listTools().toStream()),
              beans(context, McpStatelessAsyncServer.class)
                  .flatMap(server -> server.listTools().toStream()))
          .flatMap(Function.identity())
          .map(McpSchema.Tool::name);
    }
  }
}
