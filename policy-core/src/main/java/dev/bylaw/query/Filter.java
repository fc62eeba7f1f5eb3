package dev.bylaw.query;

import java.util.List;
import java.util.Set;

/**
 * A test of a row, which is true or false. Whatever the policies leave undecided has been worked
 * in, and there is no {@code not} of a whole filter. Only {@link Null} holds for a field that is
 * null, or whose owner is, so SQL's unknown can be taken for false. Text is compared exactly:
 * letter case, accents and trailing blanks count, and no character is a wildcard.
 */
public sealed interface Filter {
  /** Holds for every row. */
  Filter ALL = new And(List.of());

  /** Holds for no row. */
  Filter NONE = new Or(List.of());

  /** Calls the visitor's method for this kind of filter. */
  <T> T accept(Visitor<T> visitor);

  /** Turns a filter into a store's own query. */
  interface Visitor<T> {
    T and(And filter);

    T or(Or filter);

    T isNull(Null filter);

    T in(In filter);

    T compare(Compare filter);

    T search(Search filter);

    T exists(Exists filter);

    T inherited(Inherited filter);
  }

  /** All parts hold. */
  record And(List<Filter> parts) implements Filter {
    @Override
    public <T> T accept(Visitor<T> visitor) {
      return visitor.and(this);
    }
  }

  /** Some part holds. */
  record Or(List<Filter> parts) implements Filter {
    @Override
    public <T> T accept(Visitor<T> visitor) {
      return visitor.or(this);
    }
  }

  /** The value or object is null; or if negated, it is not. */
  record Null(Field field, boolean negated) implements Filter {
    @Override
    public <T> T accept(Visitor<T> visitor) {
      return visitor.isNull(this);
    }
  }

  /** The field has one of some values; or if negated, another one. */
  record In(Field field, Set<Object> values, boolean negated) implements Filter {
    @Override
    public <T> T accept(Visitor<T> visitor) {
      return visitor.in(this);
    }
  }

  /**
   * A number or time against a value, or any field against another.
   *
   * @param other a value or a {@link Field}
   */
  record Compare(Field field, Relation relation, Object other) implements Filter {
    @Override
    public <T> T accept(Visitor<T> visitor) {
      return visitor.compare(this);
    }

    /** How the field stands to the other. */
    public enum Relation {
      LESS,
      AT_MOST,
      EQUAL,
      NOT_EQUAL,
      AT_LEAST,
      GREATER
    }
  }

  /** The field's text has some text in it; or if negated, it lacks that. */
  record Search(Field field, Place place, String text, boolean negated) implements Filter {
    @Override
    public <T> T accept(Visitor<T> visitor) {
      return visitor.search(this);
    }

    /** Where the text is sought. */
    public enum Place {
      START,
      END,
      ANYWHERE
    }
  }

  /**
   * Some item of a collection or map passes a filter; or if negated, none does. Where the
   * collection's owner is null, it has no items.
   *
   * @param item what the filter calls the item. It may read the fields around it too
   */
  record Exists(Field items, Field item, Filter filter, boolean negated) implements Filter {
    @Override
    public <T> T accept(Visitor<T> visitor) {
      return visitor.exists(this);
    }
  }

  /**
   * An object is granted; or if negated, it is null or not granted. One is granted if it passes
   * {@code direct}, or if it passes {@code through} and its {@code link} leads to one that is.
   *
   * @param node what the link and the two filters call the object. They read nothing else
   * @param link an object, or a collection of which any item will do
   * @param levels how many links may be followed in a row
   */
  record Inherited(
      Field object,
      Field node,
      Filter direct,
      Field link,
      Filter through,
      int levels,
      boolean negated)
      implements Filter {
    @Override
    public <T> T accept(Visitor<T> visitor) {
      return visitor.inherited(this);
    }
  }
}
