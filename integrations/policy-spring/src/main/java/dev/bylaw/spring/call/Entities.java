package dev.bylaw.spring.call;

import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/** Tells what a persistent entity has loaded, without loading more. */
public interface Entities {
  /** For an application without a persistence provider. */
  Entities NONE = new Entities() {};

  /** Whether instances are entities, which may lead back to each other. */
  default boolean isEntity(Class<?> type) {
    return false;
  }

  /** Whether the provider added the field. Such fields lead to its session. */
  default boolean isBookkeeping(Field field) {
    return false;
  }

  /** Returns the entity behind a loaded proxy, an {@link Unloaded}, or else the value itself. */
  default @Nullable Object asLoaded(String name, @Nullable Object value) {
    return value;
  }

  /**
   * An association that is not loaded. The caller cannot have changed it, so its place in the
   * database says all that there is to bind.
   *
   * @param name the entity, or the collection's entity and field
   * @param key the id of the entity, or of the collection's owner
   */
  record Unloaded(String name, @Nullable Object key) {}
}
