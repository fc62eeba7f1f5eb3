package dev.bylaw.spring.method;

import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.NoSuchBeanDefinitionException;
import org.springframework.security.authorization.method.HandleAuthorizationDenied;
import org.springframework.security.authorization.method.MethodAuthorizationDeniedHandler;
import org.springframework.security.authorization.method.ThrowingMethodAuthorizationDeniedHandler;
import org.springframework.security.core.annotation.SecurityAnnotationScanners;
import org.springframework.util.function.SingletonSupplier;

/** The bean that {@link HandleAuthorizationDenied} names, to answer in a refused method's place. */
final class DeniedHandler {

  private DeniedHandler() {}

  /** Returns what looks the bean up on first use; null if the method's refusals are just thrown. */
  static @Nullable SingletonSupplier<MethodAuthorizationDeniedHandler> of(
      Method method, Class<?> target, BeanFactory beans) {
    HandleAuthorizationDenied annotation =
        SecurityAnnotationScanners.requireUnique(HandleAuthorizationDenied.class)
            .scan(method, target);
    if (annotation == null
        || annotation.handlerClass() == ThrowingMethodAuthorizationDeniedHandler.class) {
      return null;
    }
    Class<? extends MethodAuthorizationDeniedHandler> type = annotation.handlerClass();
    return SingletonSupplier.of(() -> {
      try {
        return beans.getBean(type);
      } catch (NoSuchBeanDefinitionException e) {
        throw CheckedMethod.invalid(
            method,
            "has its refusals handled by " + type.getName() + ", which is not one bean",
            "Declare one bean of that class.");
      }
    });
  }
}
