package dev.bylaw.spring.enforce;

import dev.bylaw.Call;
import dev.bylaw.Decision;
import java.util.function.Supplier;

/** Wraps each decision that is audited, once, so that it can be timed and counted. */
@FunctionalInterface
public interface DecisionObserver {

  /** Observes nothing. */
  DecisionObserver NONE = (call, decide) -> decide.get();

  /** Returns what {@code decide} returns. */
  Decision observe(Call call, Supplier<Decision> decide);
}
