package dev.bylaw.spring.enforce;

import dev.bylaw.ToolCall;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A call of a tool, with all that deciding it takes.
 *
 * @param readings the ways to read the call, which must all be allowed; first the one that the tool
 *     acts on
 * @param bound the call as an approval is bound to it. Stored approvals name its digest, so its
 *     form must not change: the parameters' values for a {@code @PolicyCheck} method, else what was
 *     sent
 * @param nextAction previews the named action that the tool's method goes on to check; it yields
 *     null if there is none, or if that cannot be foreseen
 */
public record ToolInvocation(
    List<ToolCall> readings, ToolCall bound, Supplier<@Nullable Ruling> nextAction)
    implements Attempt {

  /** Returns a call that has one reading and no action. */
  public static ToolInvocation of(ToolCall call) {
    return new ToolInvocation(List.of(call), call, () -> null);
  }

  /** The call as the tool acts on it. */
  @Override
  public ToolCall call() {
    return readings.get(0);
  }

  /** Returns this call with other readings. */
  public ToolInvocation withReadings(List<ToolCall> readings) {
    return new ToolInvocation(readings, bound, nextAction);
  }

  /** The preview of the next action, if that refuses the call. */
  @Nullable Ruling refusedAction() {
    Ruling action = nextAction.get();
    return action == null || action.decision().permitted() ? null : action;
  }
}
