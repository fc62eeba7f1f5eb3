package dev.bylaw.query;

import org.jspecify.annotations.Nullable;

/**
 * A place in a row. One without an owner is the row itself, or an item that a filter has named.
 *
 * @param name the property; or for an item, a name that no other item of the filter has
 */
public record Field(@Nullable Field owner, String name, Layout layout) {
  /** The name of the row itself. */
  public static final String RESOURCE = "resource";

  /** The row or item that this is a part of. */
  public Field root() {
    return owner == null ? this : owner.root();
  }

  /** Such as {@code resource.owner.id}. */
  @Override
  public String toString() {
    return owner == null ? name : owner + "." + name;
  }
}
