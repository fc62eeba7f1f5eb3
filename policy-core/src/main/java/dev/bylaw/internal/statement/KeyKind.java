package dev.bylaw.internal.statement;

import dev.bylaw.Action;
import dev.bylaw.internal.condition.DecisionState;
import org.jspecify.annotations.Nullable;

/** How a call is looked up in an {@link ActionIndex}. */
enum KeyKind {
  /** By an action's name. */
  NAME,
  /** By a request's canonical path. */
  PATH,
  /** The same, where the server routes without regard to letter case. */
  PATH_IN_ANY_CASE,

  /** Not at all: every candidate is wanted. */
  NONE;

  static KeyKind of(DecisionState state) {
    return state.call() instanceof Action
        ? NAME
        : state.ignoresPathCase() ? PATH_IN_ANY_CASE : PATH;
  }

  /** The name or path; null if the request's path is refused. */
  static @Nullable String textOf(DecisionState state) {
    return state.call() instanceof Action action ? action.name() : state.path();
  }
}
