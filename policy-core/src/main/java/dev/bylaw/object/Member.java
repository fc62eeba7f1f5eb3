package dev.bylaw.object;

import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.util.ReflectionUtils;

/** A property of a class, and the way to read it. */
sealed interface Member {
  /** The property's usual name. Kotlin's {@code isLocked} is a second name of {@code locked}. */
  String name();

  @Nullable Object read(Object target);

  /** The declared type, with the owner's generics filled in. */
  ResolvableType typeIn(ResolvableType owner);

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

  record Getter(String name, Method method) implements Member {
    private static final Object[] NO_ARGUMENTS = {};

    @Override
    public @Nullable Object read(Object target) {
      return call(method, target, NO_ARGUMENTS);
    }

    @Override
    public ResolvableType typeIn(ResolvableType owner) {
      return ResolvableType.forType(
          method.getGenericReturnType(), owner.as(method.getDeclaringClass()));
    }
  }

  record PublicField(Field field) implements Member {
    @Override
    public String name() {
      return field.getName();
    }

    @Override
    public @Nullable Object read(Object target) {
      return ReflectionUtils.getField(field, target);
    }

    @Override
    public ResolvableType typeIn(ResolvableType owner) {
      return ResolvableType.forField(field, owner);
    }
  }
}
