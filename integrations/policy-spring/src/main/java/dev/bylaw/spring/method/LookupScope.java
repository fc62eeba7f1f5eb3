package dev.bylaw.spring.method;

import dev.bylaw.object.ObjectReader;
import java.lang.reflect.Method;

/**
 * Keeps an entity that an expression looks up readable, lazy parts included, until it is judged.
 */
public interface LookupScope extends AutoCloseable {
  /** Keeps nothing open. */
  LookupScope NONE = () -> {};

  /**
   * Whether Spring Data implements a method. A scope may surround it, since it is not the
   * application's own code, to which a shared persistence context could matter.
   */
  static boolean isRepositoryQuery(Method method) {
    return !method.isDefault()
        && ObjectReader.supertypesOf(method.getDeclaringClass()).stream()
            .anyMatch(
                type -> type.getName().equals("org.springframework.data.repository.Repository"));
  }

  @Override
  void close();
}
