package dev.bylaw.internal.condition;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;
import org.springframework.util.StringUtils;

/** One step into a value: a map's key, a list's index, a record's component or a bean's getter. */
public final class Property {
  private static final ClassValue<Map<String, Method>> GETTERS =
      new ClassValue<>() {
        @Override
        protected Map<String, Method> computeValue(Class<?> type) {
          return gettersOf(type);
        }
      };

  private final String name;
  private final int index;

  /** The properties that policies can read on a record or bean, by name. */
  public static Map<String, Method> getters(Class<?> type) {
    return Collections.unmodifiableMap(GETTERS.get(type));
  }

  Property(String name) {
    this.name = name.intern();
    this.index = name.matches("\\d{1,9}") ? Integer.parseInt(name) : -1;
  }

  /**
   * The property's value, which may be null, or {@code MISSING} if the target has no such thing.
   */
  @Nullable Object of(@Nullable Object target) {
    Object value = read(target);
    return value instanceof Optional<?> optional ? optional.orElse(null) : value;
  }

  private @Nullable Object read(@Nullable Object target) {
    if (target instanceof Map<?, ?> map) {
      Object value = map.get(name);
      return value != null || map.containsKey(name) ? value : Operand.Unknown.MISSING;
    }
    if (target == null || target instanceof Operand.Unknown) {
      return Operand.Unknown.MISSING;
    }
    if (index >= 0) {
      return Values.items(target) instanceof List<?> list && index < list.size()
          ? list.get(index)
          : Operand.Unknown.MISSING;
    }
    Method getter = GETTERS.get(target.getClass()).get(name);
    try {
      return getter == null ? Operand.Unknown.MISSING : getter.invoke(target);
    } catch (InvocationTargetException e) {
      throw new IllegalStateException(getter.getName() + "() threw " + e.getCause(), e);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(getter + " is not open to reflection", e);
    }
  }

  /** Policies read data. They get no way into classes or class loaders. */
  private static Map<String, Method> gettersOf(Class<?> type) {
    Map<String, Method> getters = new HashMap<>();
    if (type == Class.class || ClassLoader.class.isAssignableFrom(type)) {
      return getters;
    }
    for (Method method : type.getMethods()) {
      String property = propertyOf(method);
      if (property != null) {
        getters.put(StringUtils.uncapitalizeAsProperty(property), accessible(method, type));
      }
    }
    if (type.isRecord()) {
      for (RecordComponent component : type.getRecordComponents()) {
        getters.put(component.getName(), accessible(component.getAccessor(), type));
      }
    }
    return getters;
  }

  private static @Nullable String propertyOf(Method method) {
    Class<?> result = method.getReturnType();
    if (method.getParameterCount() > 0
        || Modifier.isStatic(method.getModifiers())
        || method.getDeclaringClass() == Object.class
        || result == void.class) {
      return null;
    }
    String name = method.getName();
    if (name.startsWith("is") && (result == boolean.class || result == Boolean.class)) {
      return name.substring(2);
    }
    return name.startsWith("get") ? name.substring(3) : null;
  }

  private static Method accessible(Method method, Class<?> type) {
    return method.trySetAccessible()
        ? method
        : ClassUtils.getPubliclyAccessibleMethodIfPossible(method, type);
  }
}
