package dev.bylaw.internal.compare;

import dev.bylaw.Outcome;
import dev.bylaw.internal.condition.DecisionState;
import dev.bylaw.internal.condition.Permits;
import dev.bylaw.internal.engine.Engine;

/** One side of a comparison. */
record Version(Engine engine) {
  DecisionState stateOf(Draft draft) {
    DecisionState state =
        new DecisionState(
            draft.principal(), draft.call(), engine, Permits.ASSUME, engine.ignorePathCase());
    state.at(draft.time());

    return state;
  }

  Outcome decide(Draft draft) {
    return engine.decide(stateOf(draft)).outcome();
  }
}
