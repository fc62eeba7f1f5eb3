package dev.bylaw.spring.internal.method;

import dev.bylaw.Action;
import dev.bylaw.PolicyEngine;
import dev.bylaw.ToolCall;
import dev.bylaw.spring.internal.enforce.DeclaredTools;
import dev.bylaw.spring.internal.enforce.OfferedTool;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.context.expression.BeanFactoryResolver;
import org.springframework.expression.EvaluationException;
import org.springframework.expression.spel.support.MapAccessor;
import org.springframework.expression.spel.support.StandardEvaluationContext;
import org.springframework.util.ClassUtils;
import tools.jackson.core.JacksonException;

/** The guarded methods of every class seen so far, and the tools among them by published name. */
public final class CheckedMethods implements DeclaredTools {
  private static final Log log = LogFactory.getLog(CheckedMethods.class);

  private final StandardEvaluationContext expressions = new StandardEvaluationContext();
  private final Map<Class<?>, OfClass> classes = new ConcurrentHashMap<>();
  private final PublishedMethods published = new PublishedMethods();

  /** One class's checks: by implementation, and by whichever declaration a proxy reports. */
  private record OfClass(
      Map<Method, CheckedMethod> implemented, Map<Method, CheckedMethod> invoked) {}

  /** Creates an empty registry, whose expressions can refer to the factory's beans. */
  public CheckedMethods(BeanFactory beans) {
    expressions.setBeanResolver(new BeanFactoryResolver(beans));
    expressions.addPropertyAccessor(new MapAccessor(false));
  }

  @Override
  public Declared complete(OfferedTool tool, ToolCall sent) {
    CheckedMethod method = published.behind(tool);
    // An argument that the method does not take is still put to the policies.
    if (method == null
        || !method.parameters().argumentNames().containsAll(sent.arguments().keySet())) {
      return new Declared(sent, null);
    }
    ToolCall outline = method.outline(sent);
    try {
      @Nullable Object[] arguments = method.parameters().bind(sent.arguments());
      String action = method.checksResult() ? null : method.action();
      return new Declared(
          method.fill(outline, arguments),
          action != null ? new Action(action, method.resource(arguments, null)) : null);
    } catch (JacksonException | EvaluationException e) {
      log.debug(
          "Could not foresee the invocation of tool "
              + sent.toolName()
              + ", so its method decides again",
          e);
      return new Declared(outline, null);
    }
  }

  @Override
  public ToolCall outline(OfferedTool tool, ToolCall sent) {
    CheckedMethod method = published.behind(tool);
    return method != null ? method.outline(sent) : sent;
  }

  /** Throws if a rule is meant for an annotated tool, but could never see what it is about. */
  public void validate(PolicyEngine engine) {
    classes
        .values()
        .forEach(type -> type.implemented().values().forEach(method -> method.validate(engine)));
  }

  /** Describes the guarded methods of every class seen so far. */
  public List<GuardedMethod> all() {
    return classes.values().stream()
        .flatMap(type -> type.implemented().values().stream())
        .map(CheckedMethod::describe)
        .toList();
  }

  /** Returns the class's guarded methods, and throws if one of them cannot be guarded. */
  Collection<CheckedMethod> in(Class<?> target) {
    return of(target).implemented().values();
  }

  @Nullable CheckedMethod find(Method invoked, Class<?> target) {
    OfClass type = of(target);
    CheckedMethod found = type.invoked().get(invoked);
    if (found == null) {
      found =
          type.implemented()
              .get(CheckFinder.implementation(invoked, ClassUtils.getUserClass(target)));
      if (found != null) {
        type.invoked().put(invoked, found);
      }
    }
    return found;
  }

  private OfClass of(Class<?> target) {
    OfClass known = classes.get(target);
    return known != null ? known : classes.computeIfAbsent(target, this::inspect);
  }

  private OfClass inspect(Class<?> target) {
    Map<Method, CheckedMethod> methods = new HashMap<>();
    Class<?> type = ClassUtils.getUserClass(target);
    CheckFinder.find(type)
        .forEach(
            (method, found) -> methods.put(method, new CheckedMethod(method, found, expressions)));
    published.add(type, methods);
    return new OfClass(Map.copyOf(methods), new ConcurrentHashMap<>());
  }
}
