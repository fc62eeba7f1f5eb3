package dev.bylaw.internal.condition;

import dev.bylaw.internal.syntax.Messages;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A node of the condition tree that yields a value. */
@FunctionalInterface
public interface Operand {

  /** The value; null if it is absent, or an {@link Unknown}. */
  @Nullable Object value(DecisionState state);

  /** What is known of the value at load. */
  default Shape shape() {
    return Shape.ANY;
  }

  /** The names whose text this value passes on, such as {@code a} for {@code a.toLowerCase()}. */
  default List<Names.Name> sources() {
    return List.of();
  }

  /** Whether empty text can only be what the policy itself spells, and never a name's value. */
  default boolean meansEmptyText() {
    return false;
  }

  /** What is known of a value at load. */
  enum Shape {
    ANY,
    SCALAR,
    LIST,
    /** Text that ignores case, and is ordered. */
    RISK_LEVEL,
    /** Text that ignores case. */
    CASELESS
  }

  /** What stands in for a value that cannot be known. */
  enum Unknown {
    /** A field of the resource or the arguments that does not exist. */
    MISSING,
    UNDECIDED
  }

  /** A value written in the policy; null for {@code null}. */
  record Literal(@Nullable Object constant) implements Operand {
    @Override
    public @Nullable Object value(DecisionState state) {
      return constant;
    }

    @Override
    public Shape shape() {
      return Shape.SCALAR;
    }

    @Override
    public boolean meansEmptyText() {
      return true;
    }

    @Override
    public String toString() {
      return Messages.quote(String.valueOf(constant));
    }
  }

  /** An inline list. */
  record ListOf(List<Operand> items) implements Operand {
    @Override
    public Object value(DecisionState state) {
      state.spendOnNodes(items.size());
      List<@Nullable Object> values = new ArrayList<>(items.size());
      for (Operand item : items) {
        Object value = item.value(state);
        if (value instanceof Unknown) {
          return state.unknown(item, value);
        }
        values.add(value);
      }
      return values;
    }

    @Override
    public Shape shape() {
      return Shape.LIST;
    }

    @Override
    public String toString() {
      return "an inline list";
    }
  }
}
