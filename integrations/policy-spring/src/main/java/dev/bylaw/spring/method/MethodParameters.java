package dev.bylaw.spring.method;

import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.DefaultParameterNameDiscoverer;
import org.springframework.core.ParameterNameDiscoverer;
import org.springframework.core.ResolvableType;
import org.springframework.core.annotation.MergedAnnotation;
import org.springframework.core.annotation.MergedAnnotations;

/** The parameters of a guarded method: their names, and which of them are a tool's arguments. */
final class MethodParameters {
  private static final ParameterNameDiscoverer NAMES = new DefaultParameterNameDiscoverer();

  /**
   * Types and annotations of the parameters that a framework supplies, rather than the caller. No
   * approval is bound to these, so nothing belongs here that could be what the tool acts on.
   */
  private static final List<String> SUPPLIED =
      List.of(
          "org.springframework.ai.chat.model.ToolContext",
          "org.springframework.ai.mcp.annotation.context.",
          "org.springframework.ai.mcp.annotation.McpMeta",
          "org.springframework.ai.mcp.annotation.McpProgressToken",
          "io.modelcontextprotocol.",
          "jakarta.servlet.",
          "java.security.Principal",
          "kotlin.coroutines.Continuation",
          "org.springframework.http.server.reactive.",
          "org.springframework.web.server.",
          "org.springframework.security.authentication.",
          "org.springframework.security.core.Authentication",
          "org.springframework.security.core.annotation.AuthenticationPrincipal",
          "org.springframework.security.core.annotation.CurrentSecurityContext",
          "org.springframework.security.core.context.",
          "org.springframework.security.oauth2.client.annotation.",
          "org.springframework.security.oauth2.client.authentication.",
          "org.springframework.security.oauth2.server.resource.authentication.",
          "org.springframework.security.web.csrf.",
          "org.springframework.ui.",
          "org.springframework.validation.BindingResult",
          "org.springframework.validation.Errors");

  private final Method method;
  private final Map<String, Integer> variables = new LinkedHashMap<>();
  private final Map<String, Integer> arguments = new LinkedHashMap<>();

  /** An expression uses the annotated declaration's names, which an override may have changed. */
  MethodParameters(Method method, Method annotated) {
    this.method = method;
    List<String> declared = names(annotated);
    List<String> own = names(method).isEmpty() ? declared : names(method);
    Parameter[] parameters = method.getParameters();
    for (int i = 0; i < declared.size(); i++) {
      variables.put(declared.get(i), i);
    }
    for (int i = 0; i < own.size(); i++) {
      variables.putIfAbsent(own.get(i), i);
      if (!isSupplied(parameters[i])) {
        arguments.put(own.get(i), i);
      }
    }
  }

  /** Whether the class was compiled with the names of its parameters. */
  boolean areNamed() {
    return method.getParameterCount() == 0 || !variables.isEmpty();
  }

  /** The index of {@code #name} or {@code #p0}; negative if there is no such parameter. */
  int indexOf(String variable) {
    if (!variables.containsKey(variable) && variable.matches("[pa]\\d{1,3}")) {
      int index = Integer.parseInt(variable.substring(1));
      return index < method.getParameterCount() ? index : -1;
    }
    return variables.getOrDefault(variable, -1);
  }

  Set<String> variableNames() {
    return variables.keySet();
  }

  Set<String> argumentNames() {
    return arguments.keySet();
  }

  Map<String, ResolvableType> argumentTypes() {
    Map<String, ResolvableType> types = new LinkedHashMap<>();
    arguments.forEach(
        (name, index) -> types.put(name, ResolvableType.forMethodParameter(method, index)));
    return types;
  }

  /** Returns an invocation's values as {@code arguments.*}. */
  Map<String, @Nullable Object> arguments(@Nullable Object[] values) {
    Map<String, @Nullable Object> named = new LinkedHashMap<>();
    arguments.forEach((name, index) -> named.put(name, values[index]));
    return Collections.unmodifiableMap(named);
  }

  /** How a model's arguments reach the method. */
  ToolInput.Parameters input() {
    Map<String, Type> types = new LinkedHashMap<>();
    arguments.forEach((name, index) -> types.put(name, method.getGenericParameterTypes()[index]));
    return new ToolInput.Parameters(types);
  }

  /** Converts JSON arguments to the values that the method would be invoked with. */
  @Nullable Object[] bind(Map<String, ? extends @Nullable Object> sent) {
    Type[] types = method.getGenericParameterTypes();
    @Nullable Object[] values = new Object[types.length];
    arguments.forEach((name, index) -> values[index] = ToolJson.bind(sent.get(name), types[index]));
    return values;
  }

  private static List<String> names(Method method) {
    @Nullable String[] names = NAMES.getParameterNames(method);
    return names == null ? List.of() : Arrays.stream(names).map(String::valueOf).toList();
  }

  private static boolean isSupplied(Parameter parameter) {
    return Stream.<Class<?>>concat(
            Stream.of(parameter.getType()),
            MergedAnnotations.from(parameter).stream().map(MergedAnnotation::getType))
        .anyMatch(type -> SUPPLIED.stream().anyMatch(type.getName()::startsWith));
  }
}
