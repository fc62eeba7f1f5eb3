package dev.bylaw.internal.condition;

import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.path.CanonicalPath;
import dev.bylaw.object.ObjectReader;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the index reads of a call to choose among its branches.
 *
 * @param form that of the literals which it is compared with
 * @param quoted whether those are text, to which any other text compares as text
 */
record Selector(Kind kind, Expr subject, Form form, boolean quoted, boolean fold) {
  enum Kind {
    /** The subject equals a literal. */
    VALUE(2),
    /** The subject is a list that holds a literal. */
    ITEMS(4),
    ROLES(6),
    AUTHORITIES(6);

    /** For fewer conditions than this, trying each is faster than a look-up. */
    final int fewest;

    Kind(int fewest) {
      this.fewest = fewest;
    }
  }

  private static final int FEW_ITEMS = 4;

  /** The key of a value that differs from every literal. */
  private static final Object NO_BRANCH = new Object();

  static Selector ofCaller(Kind kind) {
    return new Selector(kind, Expr.Literal.TRUE, Form.TEXT, true, false);
  }

  /**
   * The selector's code. Each answer is null where a comparison might be undecided, or might hold
   * without the keys being equal.
   */
  static final class Code {
    final Kind kind;
    private final Operand subject;
    private final Form form;
    private final boolean quoted;
    private final boolean fold;

    /** Whether the keys are numbers, which spares writing each value out as text. */
    private final boolean numeric;

    Code(Selector selector) {
      this.kind = selector.kind;
      this.subject = Planner.OF_CALLS.operand(selector.subject);
      this.form = selector.form;
      this.quoted = selector.quoted;
      this.fold = selector.fold;
      this.numeric = kind == Kind.VALUE && form == Form.INTEGER && !quoted;
    }

    /** What stands for the key of a literal, or of a value. */
    Object keyFor(String key) {
      BigInteger number = numeric ? new BigInteger(key) : null;
      return number != null && number.bitLength() < Long.SIZE ? number.longValue() : key;
    }

    /** The one key of a {@link Kind#VALUE}. */
    @Nullable Object key(DecisionState state) {
      Object value = state.readQuietly(subject);
      if (value instanceof String text
          && subject.spelling != Spelling.ONE
          && !subject.spelling.otherReadings(text).isEmpty()) {
        return null;
      }
      if (value == null || value == Operand.Unknown.NULL) {
        return value == null ? "" : NO_BRANCH;
      }
      if (numeric && (value instanceof Long || value instanceof Integer)) {
        return ((Number) value).longValue();
      }
      String key = keyOf(value);
      return key == null ? null : keyFor(key);
    }

    /** The keys of any other kind. Those that are not among the given ones may be left out. */
    @Nullable Collection<String> keys(DecisionState state, Set<String> among) {
      try {
        return switch (kind) {
          case ROLES -> state.principal().rolesAmong(among);
          case AUTHORITIES -> state.principal().authoritiesAmong(among);
          case VALUE, ITEMS -> items(state);
        };
      } catch (RuntimeException e) {
        // Each condition will meet the same exception, and is then undecided.
        return null;
      }
    }

    private @Nullable Collection<String> items(DecisionState state) {
      Object value = state.readQuietly(subject);
      Collection<? extends @Nullable Object> items =
          value == null || value == Operand.Unknown.NULL ? List.of() : ObjectReader.items(value);
      if (items == null) {
        return null;
      }
      state.spendOn(4L * items.size());
      List<String> keys = new ArrayList<>(items.size());
      for (Object wrapped : items) {
        Object item = ObjectReader.plain(wrapped);
        String key = item == null ? "" : keyOf(item);
        if (key == null) {
          return null;
        }
        keys.add(key);
      }
      // A list that repeats an item must not have its branch walked each time.
      return keys.size() > FEW_ITEMS ? new HashSet<>(keys) : keys;
    }

    private @Nullable String keyOf(Object value) {
      String key = quoted ? Form.TEXT.keyOf(value) : null;
      key = key != null ? key : form.keyOf(value);
      return key != null && fold ? CanonicalPath.foldCase(key) : key;
    }
  }
}
