package dev.bylaw.spring.ai.chat;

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

/** The Spring AI tools that an application's beans declare. */
public final class ChatToolBeans {
  private ChatToolBeans() {}

  /** Returns the names of the tools that can be listed without a call to another server. */
  public static Stream<String> names(ApplicationContext context) {
    Stream<ToolCallback> provided =
        context.getBeanProvider(ToolCallbackProvider.class).stream()
            .filter(ChatToolBeans::isLocal)
            .flatMap(provider -> Stream.of(provider.getToolCallbacks()));
    return Stream.concat(
        Stream.concat(context.getBeanProvider(ToolCallback.class).stream(), provided)
            .map(tool -> tool.getToolDefinition().name()),
        annotated(context));
  }

  /** Whether those are all. */
  public static boolean allAreLocal(ApplicationContext context) {
    return context.getBeanProvider(ToolCallbackProvider.class).stream()
        .allMatch(ChatToolBeans::isLocal);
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
