package dev.bylaw.internal.compare;

import dev.bylaw.Outcome;
import dev.bylaw.ToolCall;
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

    if (state.call() instanceof ToolCall tool) {
      engine.tools().describe(state, tool);
    }
    return state;
  }

  Outcome decide(Draft draft) {
    // Only a whole preview finds a tool call's conversation.
    return draft.call() instanceof ToolCall tool
        ? engine.preview(draft.principal(), tool).outcome()
        : engine.decide(stateOf(draft)).outcome();
  }
}
