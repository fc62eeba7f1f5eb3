package dev.bylaw.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One allow or deny.
 *
 * @param name as written, or else the statement's index from 0
 * @param message what a deny tells the caller
 * @param status the HTTP status with which a deny answers, if it names one
 */
public record Statement(
    String name,
    Effect effect,
    List<ActionPattern> actions,
    List<ActionPattern> except,
    @Nullable ConditionSummary condition,
    @Nullable String message,
    @Nullable Integer status,
    Position position) {

  /** What a matching statement says. */
  public enum Effect {
    ALLOW,
    DENY
  }
}
