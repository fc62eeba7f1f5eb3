package dev.bylaw.spring.call;

import dev.bylaw.ToolCall;
import dev.bylaw.spring.approval.ApprovalRequest.RequestedCall;
import dev.bylaw.spring.support.Digests;
import java.math.BigDecimal;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;

/**
 * What makes two tool calls the same call. An approval is good for one {@link #digest}. A decision
 * is good for all calls that are {@link #alike}, which also ignores what JSON parsers differ in.
 *
 * @param digest equal only for the same tool, command, arguments, sender, tenant, agent and channel
 * @param sender a digest of the tenant and the sender, whose pending requests are bounded
 * @param shown reads the call for an approver, or throws {@link UnreadableException}. Only a new
 *     request needs it
 */
public record CallIdentity(
    String digest, String sender, String tenantId, Supplier<RequestedCall> shown) {

  /**
   * Reads a call, or throws {@link UnreadableException}.
   *
   * @param judged the call as the rules saw it, which is what the approver sees
   */
  public static CallIdentity of(
      String tenantId, ToolCall call, ToolCall judged, Entities entities) {
    String command = CanonicalReader.identity("command", call.command(), entities);
    String arguments = CanonicalReader.identity("arguments", call.arguments(), entities);
    String sender = identity(List.of(tenantId, call.sender().senderId()));
    String context = identity(List.of(call.agentId(), call.sender().channelId(), call.toolName()));
    return new CallIdentity(
        Digests.sha256(sender + context + command + arguments),
        Digests.sha256(sender),
        tenantId,
        SingletonSupplier.of(() -> show(call, judged, entities))::obtain);
  }

  /** Whether no rule can tell two calls apart. */
  public static boolean alike(ToolCall a, ToolCall b) {
    return a.agentId().equals(b.agentId())
        && a.toolName().equals(b.toolName())
        && a.sender().equals(b.sender())
        && a.riskLevel() == b.riskLevel()
        && Objects.equals(a.conversationId(), b.conversationId())
        && alikeValues(a.command(), b.command())
        && alikeValues(a.arguments(), b.arguments())
        && alikeValues(a.metadata(), b.metadata());
  }

  /** A null member counts as an absent one, and a number by its value. */
  private static boolean alikeValues(@Nullable Object first, @Nullable Object second) {
    if (Objects.equals(first, second)) {
      return true;
    } else if (first instanceof Map<?, ?> a && second instanceof Map<?, ?> b) {
      return a.keySet().stream().allMatch(key -> alikeValues(a.get(key), b.get(key)))
          && b.keySet().stream().allMatch(key -> a.containsKey(key) || b.get(key) == null);
    } else if (first instanceof List<?> a && second instanceof List<?> b) {
      Iterator<?> others = b.iterator();
      return a.size() == b.size() && a.stream().allMatch(item -> alikeValues(item, others.next()));
    } else if (first instanceof Number a
        && second instanceof Number b
        && isFinite(a)
        && isFinite(b)) {
      return new BigDecimal(a.toString()).compareTo(new BigDecimal(b.toString())) == 0;
    }
    try {
      // The types of arguments need not define equality.
      return identity(first).equals(identity(second));
    } catch (UnreadableException e) {
      return false;
    }
  }

  private static boolean isFinite(Number number) {
    return Double.isFinite(number.doubleValue());
  }

  private static String identity(@Nullable Object value) {
    return CanonicalReader.identity("caller", value, Entities.NONE);
  }

  @SuppressWarnings("unchecked") // A map is shown as a map with string keys.
  private static RequestedCall show(ToolCall call, ToolCall judged, Entities entities) {
    Object arguments = CanonicalReader.asPoliciesRead("arguments", judged.arguments(), entities);
    return new RequestedCall(
        call.toolName(),
        CanonicalReader.fields("command", call.command(), entities),
        (Map<String, @Nullable Object>) Objects.requireNonNull(arguments),
        call.sender().senderId(),
        call.agentId(),
        call.sender().channelId());
  }
}
