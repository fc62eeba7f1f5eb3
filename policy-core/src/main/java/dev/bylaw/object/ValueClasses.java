package dev.bylaw.object;

import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ReflectionUtils;

/**
 * Kotlin's value classes, as the JVM has them. A getter returns the value in one, while a list or a
 * nullable property holds a box. Conditions read both as the value.
 */
public final class ValueClasses {

  private static final ClassValue<Boolean> KNOWN =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return unboxing(type) != null;
        }
      };

  private ValueClasses() {}

  static boolean is(Class<?> type) {
    return KNOWN.get(type);
  }

  /** A method's name in its source. Kotlin adds a hash if the signature has a value class. */
  public static String sourceName(Method method) {
    return method.getName().replaceFirst("-[\\w-]{7}$", "");
  }

  /** The method that takes the value out of a box; null for any other class. */
  static @Nullable Method unboxing(Class<?> type) {
    for (Method method : type.getMethods()) {
      if (method.getName().equals("unbox-impl")) {
        ReflectionUtils.makeAccessible(method);
        return method;
      }
    }
    return null;
  }
}
