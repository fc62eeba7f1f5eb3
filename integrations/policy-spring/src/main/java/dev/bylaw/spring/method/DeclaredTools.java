package dev.bylaw.spring.method;

import dev.bylaw.ToolCall;
import dev.bylaw.spring.CallContext;
import dev.bylaw.spring.enforce.Previews;
import dev.bylaw.spring.enforce.Ruling;
import dev.bylaw.spring.enforce.ToolInvocation;
import dev.bylaw.spring.method.OfferedTool.ToolMethod;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.expression.EvaluationException;
import org.springframework.util.ReflectionUtils;
import tools.jackson.core.JacksonException;

/**
 * The beans' {@code @Tool} and {@code @McpTool} methods by name. Those without a check are kept
 * too, so that it shows when a tool could be either of two.
 */
public final class DeclaredTools {
  private static final Log log = LogFactory.getLog(DeclaredTools.class);

  private final Map<String, Map<ToolMethod, Optional<CheckedMethod>>> byName =
      new ConcurrentHashMap<>();

  /**
   * Returns what the tool's method will be asked about, given what the model sent; null for a tool
   * without an annotated method.
   */
  public @Nullable ToolInvocation foresee(
      CallContext context, OfferedTool tool, ToolCall sent, Previews previews) {
    CheckedMethod method = behind(tool);
    // An argument that the method does not take is still put to the policies.
    if (method == null
        || !method.parameters().argumentNames().containsAll(sent.arguments().keySet())) {
      return null;
    }
    ToolCall outline = method.outline(sent);
    try {
      @Nullable Object[] arguments = method.parameters().bind(sent.arguments());
      return method.invocation(
          outline, null, arguments, () -> foreseeAction(context, method, arguments, previews));
    } catch (JacksonException | EvaluationException e) {
      log.debug(
          "Could not foresee the call of " + sent.toolName() + ", so its method decides again", e);
      return ToolInvocation.of(outline);
    }
  }

  /** Returns the call with its method's tool name, risk, agent and channel; arguments aside. */
  public ToolCall outline(OfferedTool tool, ToolCall sent) {
    CheckedMethod method = behind(tool);
    return method != null ? method.outline(sent) : sent;
  }

  /** Returns the methods that are published under a tool's name. */
  public List<Method> methodsOf(String name) {
    return byName.getOrDefault(name, Map.of()).keySet().stream()
        .map(ToolMethod::method)
        .distinct()
        .toList();
  }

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
  private @Nullable CheckedMethod behind(OfferedTool tool) {
    List<Optional<CheckedMethod>> candidates =
        byName.getOrDefault(tool.name(), Map.of()).entrySet().stream()
            .filter(entry -> tool.runs().test(entry.getKey()))
            .map(Map.Entry::getValue)
            .distinct()
            .toList();
    return candidates.size() == 1 ? candidates.get(0).orElse(null) : null;
  }

  /** Returns how a tool binds its arguments, if all the methods that it could run agree. */
  public @Nullable ToolInput input(OfferedTool tool) {
    List<ToolInput.Parameters> inputs =
        byName.getOrDefault(tool.name(), Map.of()).keySet().stream()
            .filter(tool.runs())
            .map(ToolMethod::input)
            .distinct()
            .toList();
    return inputs.size() == 1 ? inputs.get(0) : null;
  }

  private static @Nullable Ruling foreseeAction(
      CallContext context, CheckedMethod method, @Nullable Object[] arguments, Previews previews) {
    for (CheckedAction action : method.before()) {
      try {
        Ruling ruling =
            action.readsTarget() ? null : action.preview(previews, context, null, arguments);
        if (ruling != null && !ruling.decision().permitted()) {
          return ruling;
        }
      } catch (EvaluationException e) {
        log.debug(
            "Could not foresee the resource of " + action.name() + ", which its method checks", e);
      }
    }
    return null;
  }

  private void publish(Method method, @Nullable CheckedMethod check) {
    for (Publication publication : Publication.of(method)) {
      MethodParameters parameters =
          check != null ? check.parameters() : new MethodParameters(method, method);
      var namesakes = byName.computeIfAbsent(publication.name(), name -> new ConcurrentHashMap<>());
      ToolMethod tool = new ToolMethod(method, publication.description(), parameters.input());
      namesakes.merge(tool, Optional.ofNullable(check), (known, added) -> known.or(() -> added));
    }
  }
}
