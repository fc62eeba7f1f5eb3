package dev.bylaw.internal.condition;

import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.expr.Operator;
import dev.bylaw.internal.expr.Operator.Value;
import org.jspecify.annotations.Nullable;

/** The code for a node that yields a value. It prints as its node does. */
public final class Operand {

  /** Yields a value; null if it is absent, or an {@link Unknown}. */
  @FunctionalInterface
  interface Reader {
    @Nullable Object value(DecisionState state);
  }

  /** What stands in for a value that cannot be known. */
  public enum Unknown {
    /** A field of the resource or the arguments that does not exist. */
    MISSING,
    UNDECIDED,
    /** The null of {@code a?.b} and {@code map[key]}, which differs from every value. */
    NULL
  }

  final Expr node;

  // What reading needs of the node is copied here, so that a decision never visits the tree.
  final Spelling spelling;
  final boolean isClaim;
  private final boolean isData;
  private final @Nullable Object constant;
  private final @Nullable Reader reader;

  /** Takes no reader for a literal. */
  Operand(Expr node, @Nullable Reader reader) {
    this.node = node;
    this.spelling = Names.spellingOf(node);
    this.isClaim = node.comesFrom(Expr.Name.CLAIM);
    this.isData =
        node instanceof Expr.Apply it
            ? it.is(Value.ENTRY)
                || it.operator() instanceof Operator.Field
                || it.operator() instanceof Operator.Item
            : node instanceof Expr.Name;
    this.constant = node instanceof Expr.Literal literal ? literal.value() : null;
    this.reader = reader;
  }

  @Nullable Object value(DecisionState state) {
    Object value = exactValue(state);
    return value == Unknown.NULL ? null : value;
  }

  /** The same for those who tell {@link Unknown#NULL} from an absent value. */
  @Nullable Object exactValue(DecisionState state) {
    if (reader == null) {
      return constant;
    }
    if (!isData) {
      state.spendOnNodes(1);
      return reader.value(state);
    }
    String supposed = state.supposed(node);
    Object value = supposed != null ? supposed : reader.value(state);
    if (value instanceof String text) {
      state.spendOnReading(text);
    }
    return value;
  }

  boolean isLiteral() {
    return reader == null;
  }

  /** The value, unless it is a name's empty text, which may as well mean "none". */
  @Nullable Object unlessEmpty(DecisionState state, @Nullable Object value) {
    if (value instanceof String text && text.isEmpty() && !spellsEmptyText(node)) {
      state.undecided(this + " is empty");
      return Unknown.UNDECIDED;
    }
    return value;
  }

  /** Whether empty text can only be what the policy itself spells, and never a name's value. */
  private static boolean spellsEmptyText(Expr node) {
    return (node.is(Value.ELVIS) || node.is(Value.LOWER_CASE))
        ? spellsEmptyText(node.operands().get(node.operands().size() - 1))
        : node instanceof Expr.Literal;
  }

  /** Records that the value is not the kind that was needed. */
  Truth undecided(DecisionState state, @Nullable Object value, String needed) {
    if (value == Unknown.UNDECIDED) {
      return Truth.UNDECIDED;
    }
    String problem =
        value == null || value == Unknown.NULL
            ? " is absent"
            : value == Unknown.MISSING ? " does not exist" : " is not " + needed;
    return state.undecided(this + problem);
  }

  /** Like {@link #undecided}, for a node that yields a value. */
  Object unknown(DecisionState state, @Nullable Object value, String needed) {
    undecided(state, value, needed);
    return Unknown.UNDECIDED;
  }

  @Override
  public String toString() {
    return node.toString();
  }
}
