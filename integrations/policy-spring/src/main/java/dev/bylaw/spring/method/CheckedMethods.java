package dev.bylaw.spring.method;

import dev.bylaw.PolicyEngine;
import dev.bylaw.spring.enforce.Blocking;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.context.expression.BeanFactoryResolver;
import org.springframework.expression.spel.support.MapAccessor;
import org.springframework.expression.spel.support.StandardEvaluationContext;
import org.springframework.util.ClassUtils;

/** The guarded methods of every class seen so far. */
public final class CheckedMethods {

  private final StandardEvaluationContext expressions = new StandardEvaluationContext();
  private final Map<Class<?>, OfClass> classes = new ConcurrentHashMap<>();
  private final DeclaredTools tools = new DeclaredTools();
  private final BeanFactory beans;
  private final Supplier<LookupScope> lookups;

  /** One class's checks: by implementation, and by whichever declaration a proxy reports. */
  private record OfClass(
      Map<Method, CheckedMethod> implemented, Map<Method, CheckedMethod> invoked) {}

  /** Creates an empty registry, whose expressions can refer to the factory's beans. */
  public CheckedMethods(BeanFactory beans, Supplier<LookupScope> lookups) {

    this.beans = beans;
    this.lookups = lookups;
    expressions.setBeanResolver(new BeanFactoryResolver(beans));
    expressions.addPropertyAccessor(new MapAccessor(false));
  }

  /** The methods that models can call. */
  public DeclaredTools tools() {
    return tools;
  }

  /** Throws if a rule is meant for an annotated tool, but could never see what it is about. */
  public void validate(PolicyEngine engine) {
    implemented().forEach(method -> method.validate(engine));
  }

  /** Throws if the bean that is to handle a method's refusals is missing. */
  void requireHandlers() {
    implemented().toList().forEach(CheckedMethod::deniedHandler);
  }

  /** Describes the guarded methods of every class seen so far. */
  public List<GuardedMethod> all() {
    return implemented().flatMap(method -> method.describe().stream()).toList();
  }

  /**
   * Whether the check of some method that returns no publisher may block the thread that calls it.
   */
  public boolean mayBlockTheirCallers(Blocking blocking) {
    return implemented()
        .filter(method -> method.delivery() == Delivery.AT_ONCE)
        .anyMatch(
            it -> blocking != Blocking.NEVER || it.mayWait(it.before()) || it.mayWait(it.after()));
  }

  private Stream<CheckedMethod> implemented() {
    return classes.values().stream().flatMap(type -> type.implemented().values().stream());
  }

  /** Returns the class's guarded methods, and throws if one of them cannot be guarded. */
  Collection<CheckedMethod> in(Class<?> target) {
    return of(target).implemented().values();
  }

  @Nullable CheckedMethod find(Method invoked, Class<?> target) {
    OfClass type = of(target);
    CheckedMethod found = type.invoked().get(invoked);
    if (found == null) {
      Method implementation = CheckFinder.implementation(invoked, ClassUtils.getUserClass(target));
      found = type.implemented().get(implementation);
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
        .forEach((it, found) ->
            methods.put(
                it,
                new CheckedMethod(
                    it, found, expressions, lookups, DeniedHandler.of(it, type, beans))));
    tools.add(type, methods);
    return new OfClass(Map.copyOf(methods), new ConcurrentHashMap<>());
  }
}
