package dev.bylaw.spring.method;

import dev.bylaw.spring.enforce.OfferedTool;
import dev.bylaw.spring.enforce.OfferedTool.ToolMethod;
import dev.bylaw.spring.enforce.ToolInput;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ReflectionUtils;

/**
 * The beans' {@code @Tool} and {@code @McpTool} methods by name. Those without a check are kept
 * too, so that it shows when a tool could be either of two.
 */
final class PublishedMethods {
  private final Map<String, Map<ToolMethod, Optional<CheckedMethod>>> byName =
      new ConcurrentHashMap<>();

  /** Adds the methods of a class, of which the given ones have a check. */
  void add(Class<?> type, Map<Method, CheckedMethod> checked) {
    checked.forEach(this::publish);
    if (!type.getName().startsWith("org.springframework.") && !Proxy.isProxyClass(type)) {
      for (Method method :
          ReflectionUtils.getUniqueDeclaredMethods(type, ReflectionUtils.USER_DECLARED_METHODS)) {
        if (!Modifier.isAbstract(method.getModifiers())
            && !Publication.of(method).isEmpty()
            && !checked.containsKey(CheckFinder.implementation(method, type))) {
          publish(method, null);
        }
      }
    }
  }

  /**
   * Returns the check of the method that a tool runs. In doubt there is none: the call is then
   * decided as it was sent, and again by whichever check it goes on to meet.
   */
  @Nullable CheckedMethod behind(OfferedTool tool) {
    List<Optional<CheckedMethod>> candidates =
        byName.getOrDefault(tool.name(), Map.of()).entrySet().stream()
            .filter(entry -> tool.runs().test(entry.getKey()))
            .map(Map.Entry::getValue)
            .distinct()
            .toList();
    return candidates.size() == 1 ? candidates.get(0).orElse(null) : null;
  }

  /** Returns how a tool binds its arguments, if all the methods that it could run agree. */
  @Nullable ToolInput input(OfferedTool tool) {
    List<ToolInput.Parameters> inputs =
        byName.getOrDefault(tool.name(), Map.of()).keySet().stream()
            .filter(tool.runs())
            .map(ToolMethod::input)
            .distinct()
            .toList();
    return inputs.size() == 1 ? inputs.get(0) : null;
  }

  private void publish(Method method, @Nullable CheckedMethod check) {
    for (Publication publication : Publication.of(method)) {
      MethodParameters parameters =
          check != null ? check.parameters() : new MethodParameters(method, method);
      byName
          .computeIfAbsent(publication.name(), name -> new ConcurrentHashMap<>())
          .merge(
              new ToolMethod(method, publication.description(), parameters.input()),
              Optional.ofNullable(check),
              (known, added) -> known.or(() -> added));
    }
  }
}
