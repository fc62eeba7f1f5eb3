package dev.bylaw.internal.condition;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A test of a request's text that is undecided where it fails on the text as sent, but would hold
 * on what the application takes that text for.
 *
 * @param inAnyCase the same test without regard to letter case, if it reads the path
 */
record Doubt(Condition asSent, List<Operand> names, @Nullable Condition inAnyCase)
    implements Condition {

  /** What it costs to convert and try one reading. A list may have very many. */
  private static final int READING = 64;

  @Override
  public Truth test(DecisionState state) {
    Truth truth = asSent.test(state);
    // Within another reading none is tried, or nested choices would multiply them.
    if (truth != Truth.FALSE || state.isSupposing()) {
      return truth;
    }
    Condition lenient = asSent;
    if (inAnyCase != null && state.ignoresPathCase()) {
      lenient = inAnyCase;
      if (lenient.test(state) != Truth.FALSE) {
        return state.undecided("request.path would match in another letter case");
      }
    }
    for (Operand name : names) {
      if (name.value(state) instanceof String sent) {
        for (String reading : name.spelling.otherReadings(sent)) {
          state.work().spend(READING);
          state.spendOnNodes(16);
          if (!reading.equals(sent) && holdsFor(state, name, reading, lenient)) {
            return state.undecided(name + " is another spelling of a value that would match");
          }
        }
      }
    }
    return truth;
  }

  private static boolean holdsFor(
      DecisionState state, Operand name, String reading, Condition test) {
    Truth truth = state.supposing(name.node, reading, test);
    if (name.spelling != Spelling.CONVERTED) {
      // Two doubts may meet, such as a trailing slash and a line break.
      return truth != Truth.FALSE;
    }
    // A test for any letters is none for a boolean, and must not take page=1 for page=true.
    String nonsense = truth == Truth.TRUE ? Conversions.nonsenseLike(reading) : null;
    return truth == Truth.TRUE
        && (nonsense == null || state.supposing(name.node, nonsense, test) != Truth.TRUE);
  }
}
