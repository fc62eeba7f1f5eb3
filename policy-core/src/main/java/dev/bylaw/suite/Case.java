package dev.bylaw.suite;

import dev.bylaw.Action;
import dev.bylaw.Call;
import dev.bylaw.Decision;
import dev.bylaw.Evaluation;
import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Request;
import dev.bylaw.ToolCall;
import dev.bylaw.model.Position;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A call and who makes it, as read from a suite, a line of JSON or an audit log.
 *
 * @param name as written, or else the call in brief
 * @param time where the clock moves before the call, if anywhere
 * @param logged whether it comes from an audit record, which {@linkplain #lacks lacks} some values
 * @param ending how a tool call ends, if it is let run
 */
public record Case(
    String name,
    Position position,
    PolicyPrincipal principal,
    Call call,
    @Nullable Instant time,
    boolean logged,
    Ending ending) {

  /** Whether a tool succeeds, and what it then returns. */
  public record Ending(boolean succeeded, @Nullable Object result) {}

  /**
   * Decides the call. A tool call that is permitted is charged, runs and ends; any other is not.
   */
  public Decision play(PolicyEngine engine) {
    if (!(call instanceof ToolCall)) {
      return engine.decide(principal, call);
    }
    Evaluation evaluation = engine.evaluate(principal, List.of(call));
    if (!evaluation.decisions().getFirst().permitted()) {
      return evaluation.decisions().getFirst();
    }
    Decision decision = evaluation.charge().getFirst();
    evaluation.finish(ending.succeeded(), ending::result);
    return decision;
  }

  /**
   * Whether a value of the real call is unknown, since {@link CaseWriter} left it out or it was
   * masked.
   *
   * @param name as conditions spell it, such as {@code arguments.auth.token}
   */
  public boolean lacks(String name) {
    String[] keys = name.split("\\.", 3);
    String second = keys.length > 1 ? keys[1] : "";
    return logged
        && switch (keys[0]) {
          case "principal" ->
              principal.authenticated()
                  && List.of("attributes", "factors", "fullyAuthenticated").contains(second);
          case "resource" -> call instanceof Action;
          // A log may begin in mid-conversation, and holds no results.
          case "history" -> true;
          case "request" ->
              call instanceof Request
                  ? !List.of("method", "path", "remoteIp").contains(second)
                  : call instanceof Action action
                      && (action.request() == null || !List.of("method", "path").contains(second));
          case "command" -> call instanceof ToolCall tool && isMasked(tool.command(), name, name);
          case "arguments" ->
              call instanceof ToolCall tool && isMasked(tool.arguments(), keys[0], name);
          case "metadata" ->
              call instanceof ToolCall tool && isMasked(tool.metadata(), keys[0], name);
          default -> false;
        };
  }

  /** A key may hold dots itself. A mask for a key stands for the entries that did not fit. */
  private static boolean isMasked(@Nullable Object value, String at, String name) {
    if (at.equals(name) || !(value instanceof Map<?, ?> map)) {
      return String.valueOf(value).contains(CaseWriter.MASK);
    }
    List<?> keys =
        map.keySet().stream().filter(key -> (name + ".").startsWith(at + "." + key + ".")).toList();
    return keys.isEmpty()
        ? map.containsKey(CaseWriter.MASK)
        : keys.stream().anyMatch(key -> isMasked(map.get(key), at + "." + key, name));
  }
}
