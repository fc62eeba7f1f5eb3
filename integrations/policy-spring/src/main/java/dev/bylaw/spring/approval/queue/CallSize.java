package dev.bylaw.spring.approval.queue;

import dev.bylaw.spring.approval.ApprovalRequest.RequestedCall;
import dev.bylaw.spring.approval.ApprovalStore;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How much a call holds. What is still stored text counts as one value, and is not parsed. */
final class CallSize {
  /** What an object takes, with the entry of the map or list that holds it. */
  private static final int VALUE_BYTES = 96;

  /** Quotes or brackets, and a comma. */
  private static final int PUNCTUATION = 3;

  private long values;
  private long characters;

  private CallSize() {}

  static CallSize of(RequestedCall call) {
    CallSize size = new CallSize();
    size.add(List.of(call.toolName(), call.senderId(), call.agentId(), call.channelId()));
    size.characters += call.sent() == null ? 0 : call.sent().json().length();
    size.characters += call.conversationId() == null ? 0 : call.conversationId().length();
    size.add(call.command());
    size.add(call.arguments());
    return size;
  }

  /** Roughly its length as JSON. */
  long length() {
    return characters + PUNCTUATION * values;
  }

  /** By its parts and not its text, since {@code {}} takes two characters and a whole map. */
  long bytesInMemory() {
    return VALUE_BYTES * values + Character.BYTES * characters;
  }

  private void add(@Nullable Object value) {
    values++;
    switch (value) {
      case ApprovalStore.Unparsed stored -> characters += stored.length();
      case Map<?, ?> map -> {
        map.keySet().forEach(this::add);
        map.values().forEach(this::add);
      }
      case Collection<?> items -> items.forEach(this::add);
      case null, default -> characters += String.valueOf(value).length();
    }
  }
}
