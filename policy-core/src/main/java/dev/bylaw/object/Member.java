package dev.bylaw.object;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;

/** A property of a class. */
final class Member {
  private static final MethodType READER = MethodType.methodType(Object.class, Object.class);

  private final String name;
  private final AccessibleObject source;

  /** Made on first use, since few properties are ever read. Threads may race to make it. */
  private @Nullable MethodHandle reader;

  Member(String name, AccessibleObject source) {
    this.name = name;
    this.source = source;
  }

  /** Its usual name. Kotlin's {@code isLocked} is a second name of {@code locked}. */
  String name() {
    return name;
  }

  /** The getter or field that it is read from. */
  AccessibleObject source() {
    return source;
  }

  /** Reads through a handle, since {@link Method#invoke} repeats its checks on every call. */
  @Nullable Object read(Object target) {
    MethodHandle handle = reader;
    if (handle == null) {
      handle = newReader();
      reader = handle;
    }
    try {
      return (Object) handle.invokeExact(target);
    } catch (Throwable thrown) {
      throw failure(source instanceof Method getter ? getter.getName() : name, thrown);
    }
  }

  private MethodHandle newReader() {
    try {
      MethodHandles.Lookup lookup = MethodHandles.lookup();
      return (source instanceof Method getter
              ? lookup.unreflect(getter)
              : lookup.unreflectGetter((Field) source))
          .asType(READER);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(source + " is not open to reflection", e);
    }
  }

  private static IllegalStateException failure(String method, @Nullable Throwable thrown) {
    return new IllegalStateException(method + "() threw " + thrown, thrown);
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
      throw failure(method.getName(), e.getCause());
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(method + " is not open to reflection", e);
    }
  }
}
