package dev.bylaw.conversation;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Keeps accounts in this JVM, in 64 MB. A tenant never takes more than it leaves free, so a small
 * one finds room however large others grow, and a sender takes at most an eighth of the whole.
 */
public final class LocalConversationStore implements ConversationStore {

  private static final long CAPACITY = 64L << 20;

  private record Held(Owner owner, Account account, SortedMap<Long, PastCall> calls) {}

  /** Read without the lock. The calls within are not. */
  private final Map<String, Held> byKey = new ConcurrentHashMap<>();

  /** The bytes of each tenant and of each sender, whose keys never coincide. */
  private final Map<String, Long> taken = new HashMap<>();

  private final long sendersShare;
  private long room;

  /** Nothing expires before then, so a flood need not search a full store for room. */
  private Instant firstExpiry = Instant.MAX;

  /** Creates an empty store. */
  public LocalConversationStore() {
    this(CAPACITY);
  }

  LocalConversationStore(long capacity) {
    this.room = capacity;
    this.sendersShare = capacity / 8;
  }

  @Override
  public Optional<Account> find(String key, Instant now) {
    Held held = byKey.get(key);
    return held != null && now.isBefore(held.account.expiresAt())
        ? Optional.of(held.account)
        : Optional.empty();
  }

  @Override
  public synchronized List<PastCall> calls(String key) {
    Held held = byKey.get(key);
    return held == null ? List.of() : List.copyOf(held.calls.values());
  }

  @Override
  public synchronized void update(
      Owner owner,
      SortedSet<String> keys,
      Instant now,
      Function<Map<String, Account>, Update> change) {
    Map<String, Account> before = new HashMap<>();
    for (String key : keys) {
      find(key, now).ifPresentOrElse(account -> before.put(key, account), () -> forget(key));
    }
    Update update = change.apply(before);
    long growth = update.growthFrom(before);
    if (growth > 0 && lackOfRoom(owner, growth) != null) {
      deleteExpired(now);
      String lack = lackOfRoom(owner, growth);
      if (lack != null) {
        throw new FullException(lack);
      }
    }
    update
        .accounts()
        .forEach((key, account) -> {
          Held old = byKey.get(key);
          Held held =
              old == null
                  ? new Held(owner, account, new TreeMap<>())
                  : new Held(old.owner, account, old.calls);
          update
              .calls()
              .getOrDefault(key, List.of())
              .forEach(it -> held.calls.put(it.number(), it));
          take(held.owner, account.bytes() - (old == null ? 0 : old.account.bytes()));
          noteExpiry(account);
          byKey.put(key, held);
        });
  }

  @Override
  public synchronized void deleteExpired(Instant now) {
    if (!now.isBefore(firstExpiry)) {
      firstExpiry = Instant.MAX;
      byKey
          .keySet()
          .forEach(key -> find(key, now).ifPresentOrElse(this::noteExpiry, () -> forget(key)));
    }
  }

  private @Nullable String lackOfRoom(Owner owner, long growth) {
    if (taken.getOrDefault(owner.sender(), 0L) + growth > sendersShare) {
      return "the sender has used its share of the memory for conversations";
    }
    return taken.getOrDefault(owner.tenant(), 0L) + growth > room - growth
        ? "the tenant has used its share of the memory for conversations"
        : null;
  }

  private void noteExpiry(Account account) {
    firstExpiry = account.expiresAt().isBefore(firstExpiry) ? account.expiresAt() : firstExpiry;
  }

  private void forget(String key) {
    Held held = byKey.remove(key);
    if (held != null) {
      take(held.owner, -held.account.bytes());
    }
  }

  private void take(Owner owner, long bytes) {
    room -= bytes;
    for (String holder : List.of(owner.tenant(), owner.sender())) {
      taken.merge(holder, bytes, (a, b) -> a + b == 0 ? null : a + b);
    }
  }
}
