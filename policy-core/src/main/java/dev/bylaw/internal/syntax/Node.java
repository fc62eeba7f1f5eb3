package dev.bylaw.internal.syntax;

import dev.bylaw.model.Position;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A value as its author wrote it. Scalars stay text: what {@code no} or {@code 010} means is up to
 * the key that holds it. The accessors throw {@link InvalidInput} for a value of another shape.
 */
public sealed interface Node {

  Position position();

  /** The value on one line, in YAML's flow style. Equal values give equal text, and only they. */
  default String flow() {
    return FlowText.of(this, Scalar::value);
  }

  /** Like {@link #flow}, with placeholders as they were written. Show this one to people. */
  default String writtenFlow() {
    return FlowText.of(this, Scalar::written);
  }

  /**
   * A single value.
   *
   * @param bare whether it stood without quotes, so that data may read it as a number or boolean
   * @param written the value before its placeholders were resolved, which may have put a secret in
   */
  record Scalar(String value, boolean bare, Position position, String written) implements Node {
    public Scalar(String value, boolean bare, Position position) {
      this(value, bare, position, value);
    }
  }

  /** A list. */
  record Sequence(List<Node> values, Position position) implements Node {}

  /** Keys with values, in the order written. Repeated keys are kept, to be reported in context. */
  record Mapping(List<Entry> entries, Position position) implements Node {

    public @Nullable Node get(String key) {
      for (Entry entry : entries) {
        if (entry.key().equals(key)) {
          return entry.value();
        }
      }
      return null;
    }
  }

  /** Where a value should be, but is not. */
  record Empty(Position position) implements Node {}

  /** A key, at its position, with its value. */
  record Entry(String key, Position position, Node value) {}

  /** A message about this value, which quotes nothing if a placeholder may have put a secret in. */
  default String shown(String message) {
    return writtenFlow().equals(flow()) ? message : Messages.withoutQuotes(message);
  }

  default InvalidInput error(String message) {
    return new InvalidInput(position(), message);
  }

  /** Builds something from this node. An IllegalArgumentException becomes an error at its place. */
  default <T> T checked(Supplier<T> builder) {
    try {
      return builder.get();
    } catch (IllegalArgumentException e) {
      throw error(shown(String.valueOf(e.getMessage())));
    }
  }

  default String text() {
    if (this instanceof Scalar scalar) {
      return scalar.value();
    }
    throw error("expected a single value, but found " + Messages.shorten(flow()));
  }

  /** Like {@link #text}, with placeholders as they were written. */
  default String writtenText() {
    return this instanceof Scalar scalar ? scalar.written() : text();
  }

  /** Text that is not blank. */
  default String word() {
    if (text().isBlank()) {
      throw error("the value is empty; give one, or omit the key");
    }
    return text();
  }

  default boolean bool() {
    return switch (text().toLowerCase(Locale.ROOT)) {
      case "true" -> true;
      case "false" -> false;
      default -> throw error("expected true or false, but found " + Messages.quote(text()));
    };
  }

  default int integer() {
    try {
      return Integer.parseInt(text());
    } catch (NumberFormatException e) {
      throw error(
          "expected a whole number of up to nine digits, but found " + Messages.quote(text()));
    }
  }

  default int positive() {
    if (integer() <= 0) {
      throw error("expected a number above zero, but found " + text());
    }
    return integer();
  }

  /** One of an enum's constants, in any letter case. */
  default <E extends Enum<E>> E oneOf(Class<E> type, String what) {
    String name = text().replace('-', '_');
    for (E constant : type.getEnumConstants()) {
      if (constant.name().equalsIgnoreCase(name)) {
        return constant;
      }
    }
    List<String> known = Arrays.stream(type.getEnumConstants()).map(Messages::label).toList();
    throw error(Messages.unknown(what, text(), known));
  }

  /** The items of a list, or else this one value. */
  default List<Node> items() {
    return this instanceof Sequence sequence ? sequence.values() : List.of(this);
  }

  default Mapping mapping(String what) {
    if (this instanceof Mapping mapping) {
      return mapping;
    }
    throw error("expected the keys of " + what + ", but found " + Messages.shorten(flow()));
  }

  /** Converts strings, numbers, enums, collections and maps, all at one position. */
  static Node of(@Nullable Object value, Position position) {
    if (value instanceof Map<?, ?> map) {
      List<Entry> entries = new ArrayList<>();
      map.forEach((k, v) -> entries.add(new Entry(String.valueOf(k), position, of(v, position))));
      return new Mapping(entries, position);
    }
    if (value instanceof Collection<?> items) {
      return new Sequence(items.stream().map(item -> of(item, position)).toList(), position);
    }
    return value == null ? new Empty(position) : new Scalar(value.toString(), false, position);
  }
}
