package dev.bylaw.internal.condition;

import java.util.List;

/** A test that compares operands, and holds only if each of them has a value or meets a literal. */
interface OnValues extends Condition {
  List<Operand> operands();
}
