package dev.bylaw.object;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.util.ReflectionUtils;

/**
 * A property of a class.
 *
 * @param name its usual name. Kotlin's {@code isLocked} is a second name of {@code locked}
 * @param source the getter or field that it is read from
 */
record Member(String name, AccessibleObject source) {
  private static final Object[] NO_ARGUMENTS = {};

  @Nullable Object read(Object target) {
    return source instanceof Method getter
        ? call(getter, target, NO_ARGUMENTS)
        : ReflectionUtils.getField((Field) source, target);
  }

  /** The declared type, with the owner's generics filled in. */
  ResolvableType typeIn(ResolvableType owner) {
    return source instanceof Method getter
        ? ResolvableType.forType(
            getter.getGenericReturnType(), owner.as(getter.getDeclaringClass()))
        : ResolvableType.forField((Field) source, owner);
  }

  /** Calls a method of the application or a library. What it throws names the method. */
  static @Nullable Object call(Method method, @Nullable Object target, Object... arguments) {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw new IllegalStateException(method.getName() + "() threw " + e.getCause(), e);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(method + " is not open to reflection", e);
    }
  }
}
