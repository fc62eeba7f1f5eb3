package dev.bylaw.spring.enforce;

import dev.bylaw.ToolCall;
import dev.bylaw.spring.approval.ApprovalRequest;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
 * @param pause what its guard does should it need approval
 */
public record ToolInvocation(
    List<ToolCall> readings, ToolCall bound, Supplier<@Nullable Ruling> nextAction, Pause pause)
    implements Attempt {

  /**
   * How a call that needs approval is taken up again.
   *
   * @param sent yields what to keep for resuming a chat, if there is one
   * @param resumes the id of the request that this call is the stored call of
   * @param asksCaller whether the guard can ask the sender, who then need not be waited for
   */
  public record Pause(
      Supplier<ApprovalRequest.@Nullable Sent> sent, @Nullable String resumes, boolean asksCaller) {

    /** Its caller repeats it. */
    public static final Pause REPEAT = new Pause(() -> null, null, false);
  }

  /** Creates a call that its caller repeats once it is approved. */
  public ToolInvocation(
      List<ToolCall> readings, ToolCall bound, Supplier<@Nullable Ruling> nextAction) {
    this(readings, bound, nextAction, Pause.REPEAT);
  }

  /** Returns a call that has one reading and no action. */
  public static ToolInvocation of(ToolCall call) {
    return new ToolInvocation(List.of(call), call, () -> null);
  }

  /** The call as the tool acts on it. */
  @Override
  public ToolCall call() {
    return readings.get(0);
  }

  /** Returns this call as a guard of tools puts it. */
  public ToolInvocation with(List<ToolCall> readings, Pause pause) {
    return new ToolInvocation(readings, bound, nextAction, pause);
  }

  /** Returns this call with an approval bound to all its arguments but these. */
  ToolInvocation ignoring(Set<String> ignored) {
    Map<String, @Nullable Object> rest = new LinkedHashMap<>(bound.arguments());
    return rest.keySet().removeAll(ignored)
        ? new ToolInvocation(readings, bound.withArguments(rest), nextAction, pause)
        : this;
  }

  /** The preview of the next action, if that refuses the call. */
  @Nullable Ruling refusedAction() {
    Ruling action = nextAction.get();
    return action == null || action.decision().permitted() ? null : action;
  }
}
