package dev.bylaw.suite;

import dev.bylaw.Action;
import dev.bylaw.Call;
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
 */
public record Case(
    String name,
    Position position,
    PolicyPrincipal principal,
    Call call,
    @Nullable Instant time,
    boolean logged) {

  /**
   * Whether a value of the real call is unknown, since {@link CaseWriter} left it out or it was
   * masked.
   *
   * @param name a condition's name, key by key, such as {@code [arguments, auth, token]}
   */
  public boolean lacks(List<String> name) {
    List<String> keys = name.subList(1, name.size());
    String first = keys.isEmpty() ? "" : keys.get(0);
    return logged
        && switch (name.get(0)) {
          case "principal" -> principal.authenticated() && first.equals("attributes");
          case "resource" -> call instanceof Action;
          case "request" ->
              call instanceof Request
                  ? !List.of("method", "path", "remoteIp").contains(first)
                  : call instanceof Action;
          case "command" -> call instanceof ToolCall tool && isMasked(tool.command(), List.of());
          case "arguments" -> call instanceof ToolCall tool && isMasked(tool.arguments(), keys);
          case "metadata" -> call instanceof ToolCall tool && isMasked(tool.metadata(), keys);
          default -> false;
        };
  }

  /** A mask for a key stands for the entries that did not fit. */
  private static boolean isMasked(@Nullable Object value, List<String> keys) {
    if (keys.isEmpty() || !(value instanceof Map<?, ?> map)) {
      return String.valueOf(value).contains(CaseWriter.MASK);
    }
    return map.containsKey(keys.get(0))
        ? isMasked(map.get(keys.get(0)), keys.subList(1, keys.size()))
        : map.containsKey(CaseWriter.MASK);
  }
}
