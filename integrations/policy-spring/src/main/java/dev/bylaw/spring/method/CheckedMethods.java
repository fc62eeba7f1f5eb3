package dev.bylaw.spring.method;

import dev.bylaw.PolicyEngine;
import dev.bylaw.ToolCall;
import dev.bylaw.spring.enforce.DeclaredTools;
import dev.bylaw.spring.enforce.OfferedTool;
import dev.bylaw.spring.enforce.Ruling;
import dev.bylaw.spring.enforce.ToolInput;
import dev.bylaw.spring.enforce.ToolInvocation;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Supplier;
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
  private final Supplier<LookupScope> lookups;

  /** One class's checks: by implementation, and by whichever declaration a proxy reports. */
  private record OfClass(
      Map<Method, CheckedMethod> implemented, Map<Method, CheckedMethod> invoked) {}

  /** Creates an empty registry, whose expressions can refer to the factory's beans. */
  public CheckedMethods(BeanFactory beans, Supplier<LookupScope> lookups) {
    this.lookups = lookups;
    expressions.setBeanResolver(new BeanFactoryResolver(beans));
    expressions.addPropertyAccessor(new MapAccessor(false));
  }

  @Override
  public @Nullable ToolInvocation foresee(
      OfferedTool tool, ToolCall sent, BiFunction<String, @Nullable Object, Ruling> action) {
    CheckedMethod method = published.behind(tool);
    // An argument that the method does not take is still put to the policies.
    if (method == null
        || !method.parameters().argumentNames().containsAll(sent.arguments().keySet())) {
      return null;
    }
    ToolCall outline = method.outline(sent);
    try {
      @Nullable Object[] arguments = method.parameters().bind(sent.arguments());
      return method.invocation(outline, null, arguments, () -> foresee(method, arguments, action));
    } catch (JacksonException | EvaluationException e) {
      log.debug(
          "Could not foresee the call of " + sent.toolName() + ", so its method decides again", e);
      return ToolInvocation.of(outline);
    }
  }

  @Override
  public @Nullable ToolInput input(OfferedTool tool) {
    return published.input(tool);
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

  /** Opens the scope in which the method's resource is found and read. */
  LookupScope openLookups(CheckedMethod method) {
    return method.looksUp() ? openLookups() : LookupScope.NONE;
  }

  LookupScope openLookups() {
    return lookups.get();
  }

  private OfClass of(Class<?> target) {
    OfClass known = classes.get(target);
    return known != null ? known : classes.computeIfAbsent(target, this::inspect);
  }

  private @Nullable Ruling foresee(
      CheckedMethod method,
      @Nullable Object[] arguments,
      BiFunction<String, @Nullable Object, Ruling> preview) {
    String action = method.action();
    if (action == null || method.checksResult() || method.readsTarget()) {
      return null;
    }
    try (LookupScope ignored = openLookups(method)) {
      return preview.apply(action, method.resource(null, arguments, null));
    } catch (EvaluationException e) {
      log.debug("Could not foresee the resource of " + action + ", which its method checks", e);
      return null;
    }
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
