package dev.bylaw.spring.approval.queue;

import dev.bylaw.spring.approval.queue.CanonicalValue.UnreadableException;
import jakarta.persistence.Entity;
import java.lang.reflect.Field;
import org.hibernate.collection.spi.PersistentCollection;
import org.hibernate.proxy.HibernateProxy;
import org.hibernate.proxy.LazyInitializer;
import org.jspecify.annotations.Nullable;
import org.springframework.core.annotation.AnnotationUtils;
import org.springframework.util.ClassUtils;

/** Tells what a Hibernate entity has loaded, without loading more. Hibernate may be absent. */
final class Entities {
  private static final boolean PRESENT =
      ClassUtils.isPresent("org.hibernate.proxy.HibernateProxy", Entities.class.getClassLoader());

  private Entities() {}

  /**
   * An association that is not loaded. The caller cannot have changed it, so its place in the
   * database says all that there is to bind.
   *
   * @param name the entity, or the collection's entity and field
   * @param key the id of the entity, or of the collection's owner
   */
  record Unloaded(String name, @Nullable Object key) {
    String describe(@Nullable Object shownKey) {
      return "(not loaded: " + name + " of id " + shownKey + ")";
    }
  }

  static boolean isEntity(Class<?> type) {
    return PRESENT && AnnotationUtils.findAnnotation(type, Entity.class) != null;
  }

  static boolean isProxy(Object value) {
    return PRESENT && value instanceof HibernateProxy;
  }

  /** Whether bytecode enhancement added the field. Such fields lead to the session. */
  static boolean isBookkeeping(Field field) {
    return field.getName().startsWith("$$_hibernate_");
  }

  /** Returns the entity behind a loaded proxy, an {@link Unloaded}, or else the value itself. */
  static @Nullable Object asLoaded(String name, @Nullable Object value) {
    if (PRESENT && value instanceof HibernateProxy proxy) {
      LazyInitializer lazy = proxy.getHibernateLazyInitializer();
      return lazy.isUninitialized()
          ? new Unloaded(lazy.getEntityName(), lazy.getInternalIdentifier())
          : lazy.getImplementation();
    }
    if (PRESENT && value instanceof PersistentCollection<?> items && !items.wasInitialized()) {
      return items.hasQueuedOperations()
          ? load(name, items)
          : new Unloaded(String.valueOf(items.getRole()), items.getKey());
    }
    return value;
  }

  /** Hibernate notes what is added to an unloaded collection, and shows it only once it loads. */
  private static Object load(String name, PersistentCollection<?> changed) {
    try {
      changed.forceInitialization();
      return changed;
    } catch (RuntimeException detached) {
      throw new UnreadableException(name, "has changes to a collection that is not loaded");
    }
  }
}
