package dev.bylaw.spring.data;

import dev.bylaw.spring.call.Entities;
import dev.bylaw.spring.call.UnreadableException;
import jakarta.persistence.Entity;
import java.lang.reflect.Field;
import org.hibernate.collection.spi.PersistentCollection;
import org.hibernate.proxy.HibernateProxy;
import org.hibernate.proxy.LazyInitializer;
import org.jspecify.annotations.Nullable;
import org.springframework.core.annotation.AnnotationUtils;

/** Knows Hibernate's proxies, collections and enhanced classes. */
public final class HibernateEntities implements Entities {

  @Override
  public boolean isEntity(Class<?> type) {
    return AnnotationUtils.findAnnotation(type, Entity.class) != null;
  }

  @Override
  public boolean isBookkeeping(Field field) {
    return field.getName().startsWith("$$_hibernate_");
  }

  @Override
  public @Nullable Object asLoaded(String name, @Nullable Object value) {
    if (value instanceof HibernateProxy proxy) {
      LazyInitializer lazy = proxy.getHibernateLazyInitializer();
      return lazy.isUninitialized()
          ? new Unloaded(lazy.getEntityName(), lazy.getInternalIdentifier())
          : lazy.getImplementation();
    }
    if (value instanceof PersistentCollection<?> items && !items.wasInitialized()) {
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
