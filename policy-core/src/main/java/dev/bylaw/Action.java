package dev.bylaw;

import org.jspecify.annotations.Nullable;

/**
 * A named business action, decided by statements.
 *
 * @param name such as {@code order:refund}
 * @param resource what conditions read as {@code resource.*}: a map, a record or a bean
 * @param request the HTTP request being served, if any, which conditions read as {@code request.*}
 */
public record Action(String name, @Nullable Object resource, @Nullable Request request)
    implements Call {

  /** Creates an action outside any HTTP request. */
  public Action(String name, @Nullable Object resource) {
    this(name, resource, null);
  }
}
