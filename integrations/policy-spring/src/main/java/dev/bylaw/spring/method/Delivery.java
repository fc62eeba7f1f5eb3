package dev.bylaw.spring.method;

import java.lang.reflect.Method;
import org.springframework.core.KotlinDetector;
import org.springframework.core.MethodParameter;
import org.springframework.core.ResolvableType;
import org.springframework.util.ClassUtils;

/** When a method's result arrives, and so when the method is checked. */
enum Delivery {
  /** It is checked when it is called. */
  AT_ONCE,
  /**
   * A {@code Mono}, or a suspending function's value. It and the rest are checked at subscription.
   */
  ONE,
  /** Any other publisher. Spring's proxies make one of a suspending function's {@code Flow} too. */
  MANY,
  /** Kotlin's {@code Flow}. */
  FLOW;

  /** Without this library, Spring's proxies call a suspending function as any other. */
  private static final boolean COROUTINES =
      ClassUtils.isPresent("kotlinx.coroutines.reactor.MonoKt", Delivery.class.getClassLoader());

  static Delivery of(Method method) {
    boolean suspends = KotlinDetector.isSuspendingFunction(method);
    if (suspends && !COROUTINES) {
      return AT_ONCE;
    }
    Class<?> type = new MethodParameter(method, -1).getParameterType();
    if (LaterResults.isPublisher(type)) {
      return type.getSimpleName().equals("Mono") ? ONE : MANY;
    }
    if (COROUTINES && isFlow(type)) {
      return suspends ? MANY : FLOW;
    }
    return suspends ? ONE : AT_ONCE;
  }

  /** The declared type of each value that the method delivers. */
  static ResolvableType valueType(Method method) {
    ResolvableType returned = ResolvableType.forMethodReturnType(method);
    Class<?> type = returned.toClass();
    return of(method) != AT_ONCE && (isFlow(type) || LaterResults.isPublisher(type))
        ? returned.getGeneric()
        : returned;
  }

  private static boolean isFlow(Class<?> type) {
    return type.getName().equals("kotlinx.coroutines.flow.Flow");
  }
}
