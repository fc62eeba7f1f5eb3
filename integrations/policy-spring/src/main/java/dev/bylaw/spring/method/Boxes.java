package dev.bylaw.spring.method;

import java.lang.reflect.Method;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import kotlin.jvm.JvmClassMappingKt;
import kotlin.reflect.KClass;
import kotlin.reflect.KFunction;
import kotlin.reflect.KParameter;
import kotlin.reflect.KType;
import kotlin.reflect.jvm.ReflectJvmMapping;
import org.jspecify.annotations.Nullable;
import org.springframework.core.KotlinDetector;
import org.springframework.util.ReflectionUtils;

/**
 * Kotlin passes a value class as the value in it. A resource has to be the same object whether it
 * comes alone, in a list or from {@code PolicyGuard}, so it is put back in its box.
 */
final class Boxes {

  private Boxes() {}

  /** The value class of a parameter, or of the result for a negative index; null if it is none. */
  static @Nullable Class<?> declaredBy(Method method, int index) {
    return KotlinDetector.isKotlinReflectPresent()
            && KotlinDetector.isKotlinType(method.getDeclaringClass())
        ? Reflection.declaredBy(method, index)
        : null;
  }

  /** Returns what makes an instance of the class from a value as the JVM passes it. */
  static UnaryOperator<Object> boxing(Class<?> valueClass) {
    Method box =
        Objects.requireNonNull(
            ReflectionUtils.findMethod(valueClass, "box-impl", (Class<?>[]) null));
    ReflectionUtils.makeAccessible(box);
    return value ->
        valueClass.isInstance(value)
            ? value
            : Objects.requireNonNull(ReflectionUtils.invokeMethod(box, null, value));
  }

  private static final class Reflection {

    static @Nullable Class<?> declaredBy(Method method, int index) {
      KFunction<?> function = ReflectJvmMapping.getKotlinFunction(method);
      if (function == null) {
        return null;
      }
      List<KType> parameters =
          function.getParameters().stream()
              .filter(it -> it.getKind() != KParameter.Kind.INSTANCE)
              .map(KParameter::getType)
              .toList();
      if (index >= parameters.size()) {
        return null;
      }
      KType type = index < 0 ? function.getReturnType() : parameters.get(index);
      return type.getClassifier() instanceof KClass<?> declared && declared.isValue()
          ? JvmClassMappingKt.getJavaClass(declared)
          : null;
    }
  }
}
