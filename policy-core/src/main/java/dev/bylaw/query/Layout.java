package dev.bylaw.query;

/** How a store holds a resource, or a part of one. The policies' types are settled against it. */
public sealed interface Layout {

  /**
   * Text, a number, a flag, an enum, a UUID or a time.
   *
   * @param type the class that it is loaded as, and that a filter's values for it have. {@code
   *     Object} stands for a store without types: each test then takes it for what it is compared
   *     with, or for a list, so the store must check again what it finds
   */
  record Value(Class<?> type, boolean nullable) implements Layout {}

  /** A collection, which is never null. */
  record Items(Layout item) implements Layout {}

  /** A map, which is never null. Its items have the fields {@code key} and {@code value}. */
  record Entries(Value key, Layout value) implements Layout {}

  /** An object. Two of them are equal if they describe the same type. */
  non-sealed interface Fields extends Layout {
    /**
     * Returns the layout of a property.
     *
     * @throws IllegalArgumentException with the reason, if a query cannot read it as a policy would
     */
    Layout field(String name);

    /**
     * Returns where a property can be read of such an object that is not null. Elsewhere it is
     * undecided. This filter, like the next, may name fields that only the store knows.
     */
    default Filter whereReadable(Field object, String name) {
      return Filter.ALL;
    }

    /** Returns where a collection of this object is loaded with a null that the store lacks. */
    default Filter whereAnItemIsNull(Field items) {
      return Filter.NONE;
    }

    /**
     * Is called before a {@link Filter.Inherited} is made for such objects.
     *
     * @throws IllegalArgumentException with the reason, if the store could not follow their links
     */
    default void requireInheritable() {}
  }
}
