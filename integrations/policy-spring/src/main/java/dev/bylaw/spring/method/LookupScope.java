package dev.bylaw.spring.method;

/**
 * Keeps an entity that an expression looks up readable, lazy parts included, until it is judged.
 */
public interface LookupScope extends AutoCloseable {
  /** Keeps nothing open. */
  LookupScope NONE = () -> {};

  @Override
  void close();
}
