package dev.bylaw.spring.internal.approval;

import dev.bylaw.PolicyPrincipal;
import dev.bylaw.ToolCall;
import dev.bylaw.spring.approval.ApprovalRequest.RequestedCall;
import dev.bylaw.spring.internal.enforce.ToolInvocation;
import dev.bylaw.spring.internal.support.Digests;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A call as an approval is bound to it.
 *
 * @param digest equal only for the same tool, command, arguments, sender, tenant, agent and channel
 * @param sender a digest of the tenant and the sender, whose pending requests are bounded
 */
record BoundCall(String digest, String sender, String tenantId, RequestedCall shown) {

  /** Reads the call, or throws {@link CanonicalValue.UnreadableException}. */
  static BoundCall of(PolicyPrincipal principal, ToolInvocation invocation) {
    ToolCall call = invocation.bound();
    CanonicalValue command = CanonicalValue.of("command", call.command());
    CanonicalValue arguments = CanonicalValue.of("arguments", call.arguments());
    String senderId = call.sender().senderId();
    String channelId = call.sender().channelId();
    String sender = identity(principal.tenantId(), senderId);
    String context = identity(call.agentId(), channelId, call.toolName());
    // The approver sees the arguments that the rules saw.
    Object judged = CanonicalValue.asPoliciesRead("arguments", invocation.call().arguments());
    @SuppressWarnings("unchecked") // A map is shown as a map with string keys.
    var shown = (Map<String, @Nullable Object>) Objects.requireNonNull(judged);
    String whole = sender + context + command.identity() + arguments.identity();
    return new BoundCall(
        Digests.sha256(whole),
        Digests.sha256(sender),
        principal.tenantId(),
        new RequestedCall(
            call.toolName(), command.shown(), shown, senderId, call.agentId(), channelId));
  }

  private static String identity(String... names) {
    return CanonicalValue.of("caller", List.of(names)).identity();
  }
}
