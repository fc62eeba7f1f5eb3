package dev.bylaw.spring.approval.queue;

import dev.bylaw.PolicyPrincipal;
import dev.bylaw.ToolCall;
import dev.bylaw.spring.approval.ApprovalRequest.RequestedCall;
import dev.bylaw.spring.enforce.ToolInvocation;
import dev.bylaw.spring.support.Digests;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;

/**
 * A call as an approval is bound to it.
 *
 * @param digest equal only for the same tool, command, arguments, sender, tenant, agent and channel
 * @param sender a digest of the tenant and the sender, whose pending requests are bounded
 * @param shown reads the call for an approver, or throws {@link
 *     CanonicalValue.UnreadableException}. Only a new request needs it
 */
record BoundCall(String digest, String sender, String tenantId, Supplier<RequestedCall> shown) {

  /** Reads the call, or throws {@link CanonicalValue.UnreadableException}. */
  static BoundCall of(PolicyPrincipal principal, ToolInvocation invocation) {
    ToolCall call = invocation.bound();
    String command = CanonicalValue.identityOf("command", call.command());
    String arguments = CanonicalValue.identityOf("arguments", call.arguments());
    String sender = identity(principal.tenantId(), call.sender().senderId());
    String context = identity(call.agentId(), call.sender().channelId(), call.toolName());
    return new BoundCall(
        Digests.sha256(sender + context + command + arguments),
        Digests.sha256(sender),
        principal.tenantId(),
        SingletonSupplier.of(() -> show(invocation))::obtain);
  }

  /** The approver sees the arguments that the rules saw. */
  private static RequestedCall show(ToolInvocation invocation) {
    ToolCall call = invocation.bound();
    Object judged = CanonicalValue.asPoliciesRead("arguments", invocation.call().arguments());
    @SuppressWarnings("unchecked") // A map is shown as a map with string keys.
    var arguments = (Map<String, @Nullable Object>) Objects.requireNonNull(judged);
    return new RequestedCall(
        call.toolName(),
        CanonicalValue.of("command", call.command()).shown(),
        arguments,
        call.sender().senderId(),
        call.agentId(),
        call.sender().channelId());
  }

  private static String identity(String... names) {
    return CanonicalValue.identityOf("caller", List.of(names));
  }
}
