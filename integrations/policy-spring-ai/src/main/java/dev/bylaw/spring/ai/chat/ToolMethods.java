package dev.bylaw.spring.ai.chat;

import dev.bylaw.spring.PolicyCheck;
import dev.bylaw.spring.ai.internal.LibraryField;
import dev.bylaw.spring.method.OfferedTool;
import dev.bylaw.spring.method.ToolInput;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.lang.reflect.Type;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.ai.tool.function.FunctionToolCallback;
import org.springframework.ai.tool.method.MethodToolCallback;
import org.springframework.ai.tool.method.MethodToolCallbackProvider;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.aop.support.AopUtils;
import org.springframework.core.annotation.MergedAnnotations;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Tells which method a tool runs. */
final class ToolMethods {
  private static final String MCP_CLIENT = "org.springframework.ai.mcp.";
  private static final LibraryField METHOD =
      new LibraryField(MethodToolCallback.class, "toolMethod", Method.class);
  private static final LibraryField TARGET =
      new LibraryField(MethodToolCallback.class, "toolObject", Object.class);

  private static final LibraryField INPUT_TYPE =
      new LibraryField(FunctionToolCallback.class, "toolInputType", Type.class);

  private ToolMethods() {}

  /** Looks through Spring AI's own kinds of tool. Any other may be a wrapper of a method's. */
  static OfferedTool identify(ToolCallback tool) {
    ToolDefinition definition = tool.getToolDefinition();
    if (tool instanceof MethodToolCallback) {
      Method method = (Method) METHOD.get(tool);
      Object target = targetOf(tool, method);
      Method advised =
          target != null && AopUtils.isAopProxy(target)
              ? AopUtils.getMostSpecificMethod(method, AopProxyUtils.ultimateTargetClass(target))
              : null;
      return new OfferedTool(definition.name(), it -> it.method().equals(advised), inputOf(method));
    }
    if (tool instanceof FunctionToolCallback) {
      ToolInput input = new ToolInput.Whole((Type) INPUT_TYPE.get(tool));
      return new OfferedTool(definition.name(), published -> false, input);
    }
    if (tool.getClass().getName().startsWith(MCP_CLIENT)) {
      return new OfferedTool(definition.name(), published -> false, null);
    }
    JsonNode schema = JsonMapper.shared().readTree(definition.inputSchema());
    return OfferedTool.defined(definition.name(), definition.description(), schema);
  }

  /**
   * Refuses {@code @Tool} methods whose {@code @PolicyCheck} would do nothing. Spring AI's own
   * examples pass {@code new Tools()}, which would lose the annotation's risk, command and action.
   *
   * @param tools a tool, a provider of tool methods or a list of either; anything else is ignored
   */
  static void requireChecksInForce(@Nullable Object tools) {
    if (tools instanceof MethodToolCallback tool) {
      check(tool);
    } else if (tools instanceof MethodToolCallbackProvider provider) {
      requireChecksInForce(List.of(provider.getToolCallbacks()));
    } else if (tools instanceof List<?> list) {
      list.forEach(ToolMethods::requireChecksInForce);
    }
  }

  private static void check(MethodToolCallback tool) {
    Method method = (Method) METHOD.get(tool);
    Object target = targetOf(tool, method);
    Class<?> type = target != null ? target.getClass() : method.getDeclaringClass();
    if (!AopUtils.isAopProxy(target) && (isChecked(method) || isChecked(type))) {
      throw new IllegalStateException(
          ("@PolicyCheck on %s.%s has no effect, because the tool object is not a Spring bean. Pass"
                  + " the injected bean, instead of 'this' or an object made with 'new'.")
              .formatted(type.getName(), method.getName()));
    }
  }

  private static boolean isChecked(AnnotatedElement element) {
    return MergedAnnotations.from(element, MergedAnnotations.SearchStrategy.TYPE_HIERARCHY)
        .isPresent(PolicyCheck.class);
  }

  private static ToolInput inputOf(Method method) {
    return new ToolInput.Parameters(
        Stream.of(method.getParameters())
            .filter(parameter -> !ToolContext.class.isAssignableFrom(parameter.getType()))
            .collect(Collectors.toMap(Parameter::getName, Parameter::getParameterizedType)));
  }

  private static @Nullable Object targetOf(ToolCallback tool, Method method) {
    return Modifier.isStatic(method.getModifiers()) ? null : TARGET.get(tool);
  }
}
