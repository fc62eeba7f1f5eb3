package dev.bylaw.spring.method;

import java.util.function.Supplier;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.util.ClassUtils;

/**
 * Keeps an entity that an expression looks up readable, lazy parts included, until it is judged.
 */
interface LookupScope extends AutoCloseable {
  LookupScope NONE = () -> {};

  /** Returns what opens a scope over the application's persistence units, if it has any. */
  static Supplier<LookupScope> opener(BeanFactory beans) {
    ClassLoader loader = LookupScope.class.getClassLoader();
    return ClassUtils.isPresent("org.springframework.orm.jpa.EntityManagerHolder", loader)
            && ClassUtils.isPresent("jakarta.persistence.EntityManager", loader)
        ? JpaLookupScope.opener(beans)
        : () -> NONE;
  }

  @Override
  void close();
}
