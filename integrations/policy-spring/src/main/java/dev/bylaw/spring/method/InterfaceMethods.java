package dev.bylaw.spring.method;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.core.ResolvableType;

/**
 * Tells which declarations are one method, where no class implements them: in a Spring Data
 * repository or an HTTP client. Its proxy has a separate method for each erased signature, so
 * {@code delete(Doc)} could otherwise be reached, unchecked, as the {@code delete(T)} that it
 * redeclares.
 */
final class InterfaceMethods {
  private InterfaceMethods() {}

  /** Returns the declaration of this method that is furthest down among the types. */
  static Method nearest(Method method, Collection<Class<?>> types) {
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
        .reduce(
            (first, second) ->
                first.getDeclaringClass().isAssignableFrom(second.getDeclaringClass())
                    ? second
                    : first)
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
      signature.add(
          ResolvableType.forMethodParameter(method, i, lowest)
              .resolve(method.getParameterTypes()[i]));
    }
    return signature;
  }

  private static boolean isInherited(Method method) {
    return !method.isSynthetic()
        && (method.getModifiers() & (Modifier.STATIC | Modifier.PRIVATE)) == 0;
  }
}
