package dev.bylaw.spring.ai.internal;

import java.lang.reflect.Field;
import java.util.Objects;
import org.springframework.util.ReflectionUtils;

/**
 * A field of a Spring AI or MCP class that a guard must reach because no public API leads to it.
 * Guards look their fields up when they are created, so a version that lacks one fails at start-up
 * instead of running unguarded.
 */
public final class LibraryField {
  private final Field field;

  /** Finds the field. */
  public LibraryField(Class<?> owner, String name, Class<?> type) {
    Field found = ReflectionUtils.findField(owner, name, type);
    if (found == null) {
      throw new IllegalStateException(
          "Tools cannot be guarded with this version of %s: it has no field '%s'. Use Spring AI 2.0."
              .formatted(owner.getName(), name));
    }
    ReflectionUtils.makeAccessible(found);
    this.field = found;
  }

  /** Reads the field. */
  public Object get(Object owner) {
    return Objects.requireNonNull(ReflectionUtils.getField(field, owner));
  }

  /** Writes the field. */
  public void set(Object owner, Object value) {
    ReflectionUtils.setField(field, owner, value);
  }
}
