package dev.bylaw.internal.compare;

import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.path.Segment;
import dev.bylaw.internal.statement.Target;
import java.util.List;
import java.util.stream.IntStream;

/** What a statement's condition means under one of its targets. */
record StatementScope(Target variables, Version version, Inquiries inquiries)
    implements Conditions.Scope {
  @Override
  public String qualify(Expr test, boolean truth) {
    return inquiries.qualify(test, truth, version);
  }

  @Override
  public int segmentOf(String variable) {
    List<Segment> segments =
        variables instanceof Target.Http http ? http.pattern().segments() : List.of();
    return IntStream.range(0, segments.size())
        .filter(i -> segments.get(i).declares(variable))
        .findFirst()
        .orElse(-1);
  }

  @Override
  public String keyOf(String variable) {
    int index = segmentOf(variable);
    boolean whole =
        index >= 0
            && ((Target.Http) variables).pattern().segments().get(index).kind()
                == Segment.Kind.VARIABLE;
    return whole ? "#" + index : variable + " of " + variables.description().pattern();
  }
}
