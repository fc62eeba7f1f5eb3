package dev.bylaw.internal.conversation;

import dev.bylaw.conversation.ConversationStore;
import dev.bylaw.conversation.LocalConversationStore;
import java.time.Duration;
import java.util.function.Supplier;
import org.springframework.util.function.SingletonSupplier;

/**
 * Where one loader's versions keep their conversations.
 *
 * @param lifetime how long a conversation is kept after its last call
 */
public record Conversations(Supplier<ConversationStore> store, Duration lifetime) {

  public static Conversations inMemory() {
    return new Conversations(
        SingletonSupplier.<ConversationStore>of(LocalConversationStore::new)::obtain,
        ConversationStore.USUAL_LIFETIME);
  }
}
