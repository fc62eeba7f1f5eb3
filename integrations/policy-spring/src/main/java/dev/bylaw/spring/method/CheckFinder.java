package dev.bylaw.spring.method;

import dev.bylaw.object.ObjectReader;
import dev.bylaw.spring.PolicyCheck;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.support.AopUtils;
import org.springframework.core.DecoratingProxy;
import org.springframework.core.ResolvableType;
import org.springframework.core.annotation.MergedAnnotation;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.util.LinkedMultiValueMap;
import org.springframework.util.MultiValueMap;
import org.springframework.util.ReflectionUtils;

/**
 * Finds the {@link PolicyCheck} that applies to each method of a class.
 *
 * <p>It walks from every annotated declaration to the method that implements it, rather than up
 * from the implementation. That way an interface's annotation also reaches an implementation that
 * is inherited from an unrelated superclass.
 */
final class CheckFinder {

  /**
   * The annotations of one declaration, and their place.
   *
   * @param method the annotated declaration; null for an annotation on the type
   */
  record Found(List<PolicyCheck> checks, Class<?> type, @Nullable Method method) {
    private boolean isAbove(Found other) {
      return other.type != type && type.isAssignableFrom(other.type);
    }
  }

  private CheckFinder() {}

  /** Returns the checks by implementing method. */
  static Map<Method, Found> find(Class<?> target) {
    MultiValueMap<Method, Found> onMethods = new LinkedMultiValueMap<>();
    List<Found> onTypes = new ArrayList<>();
    Set<Class<?>> types = ObjectReader.supertypesOf(target);
    for (Class<?> type : types) {
      checksOn(type).ifPresent(checks -> onTypes.add(new Found(checks, type, null)));
      for (Method method : declaredMethods(type)) {
        checksOn(method)
            .ifPresent(checks ->
                onMethods.add(implementation(method, target), new Found(checks, type, method)));
      }
    }
    if (!onTypes.isEmpty()) {
      types.stream()
          .filter(type -> !isProxyMachinery(type))
          .flatMap(type -> declaredMethods(type).stream())
          .filter(CheckFinder::isCoveredByType)
          .forEach(method -> onMethods.putIfAbsent(implementation(method, target), onTypes));
    }
    Map<Method, Found> checks = new LinkedHashMap<>();
    onMethods.forEach((method, found) -> checks.put(method, nearest(method, found)));
    return checks;
  }

  /** The one method that stands for all the declarations that a call of this one would reach. */
  static Method implementation(Method method, Class<?> target) {
    return Proxy.isProxyClass(target) || target.isInterface()
        ? lowestDeclaration(method, ObjectReader.supertypesOf(target))
        : AopUtils.getMostSpecificMethod(method, target);
  }

  private static boolean isProxyMachinery(Class<?> type) {
    return type == Proxy.class
        || type == DecoratingProxy.class
        || type.getName().startsWith("org.springframework.aop.");
  }

  /** An annotation replaces those of supertypes. Of two unrelated ones, neither may be dropped. */
  private static Found nearest(Method method, List<Found> all) {
    List<Found> nearest = all.stream().filter(it -> all.stream().noneMatch(it::isAbove)).toList();
    if (nearest.stream().map(Found::checks).distinct().count() > 1) {
      throw CheckedMethod.invalid(
          method,
          "competes with another that also applies to the method",
          "Put the checks that are to apply on the method itself.");
    }
    return nearest.get(0);
  }

  private static boolean isCoveredByType(Method method) {
    int modifiers = method.getModifiers();
    return !Modifier.isPrivate(modifiers)
        && !Modifier.isStatic(modifiers)
        && !ReflectionUtils.isObjectMethod(method);
  }

  private static Optional<List<PolicyCheck>> checksOn(AnnotatedElement element) {
    List<PolicyCheck> checks =
        MergedAnnotations.from(element).stream(PolicyCheck.class)
            .map(MergedAnnotation::synthesize)
            .distinct()
            .toList();
    return checks.isEmpty() ? Optional.empty() : Optional.of(checks);
  }

  private static List<Method> declaredMethods(Class<?> type) {
    return Proxy.isProxyClass(type) || type == Object.class
        ? List.of()
        : Stream.of(ReflectionUtils.getDeclaredMethods(type))
            .filter(method -> method.getDeclaringClass() == type && !method.isSynthetic())
            .toList();
  }

  /**
   * Returns the declaration that is furthest down among the types, where no class implements it: in
   * a Spring Data repository or an HTTP client. Its proxy has a separate method for each erased
   * signature, so {@code delete(Doc)} could otherwise be reached, unchecked, as the {@code
   * delete(T)} that it redeclares.
   */
  private static Method lowestDeclaration(Method method, Collection<Class<?>> types) {
    List<Class<?>> interfaces = types.stream().filter(Class::isInterface).toList();
    List<Method> namesakes =
        interfaces.stream()
            .flatMap(type -> Stream.of(type.getDeclaredMethods()))
            .filter(other -> other.getName().equals(method.getName()) && isInherited(other))
            .toList();
    // A call may arrive as a bridge, which has no generic types but shares another's erased ones.
    Method declared =
        namesakes.stream()
            .filter(other -> Arrays.equals(other.getParameterTypes(), method.getParameterTypes()))
            .findFirst()
            .orElse(null);
    if (declared == null || !(isInherited(method) || method.isBridge())) {
      return method;
    }
    List<Class<?>> signature = signature(declared, interfaces);
    return namesakes.stream()
        .filter(other -> signature(other, interfaces).equals(signature))
        .reduce((a, b) -> a.getDeclaringClass().isAssignableFrom(b.getDeclaringClass()) ? b : a)
        .orElse(method);
  }

  /** The parameters' classes, with the type arguments that the lowest interface fills in. */
  private static List<Class<?>> signature(Method method, List<Class<?>> interfaces) {
    Class<?> lowest = method.getDeclaringClass();
    for (Class<?> type : interfaces) {
      lowest = lowest.isAssignableFrom(type) ? type : lowest;
    }
    List<Class<?>> signature = new ArrayList<>();
    for (int i = 0; i < method.getParameterCount(); i++) {
      Class<?> erased = method.getParameterTypes()[i];
      signature.add(ResolvableType.forMethodParameter(method, i, lowest).resolve(erased));
    }
    return signature;
  }

  private static boolean isInherited(Method method) {
    return !method.isSynthetic()
        && (method.getModifiers() & (Modifier.STATIC | Modifier.PRIVATE)) == 0;
  }
}
