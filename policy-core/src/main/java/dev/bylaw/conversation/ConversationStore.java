package dev.bylaw.conversation;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.function.Function;

/**
 * Keeps the {@linkplain Account accounts} of conversations and limits. The engine does all the
 * arithmetic, so a store only has to make {@link #update} atomic, across all instances that share
 * it. If a method throws, the call that needed it is refused.
 *
 * <p>Keys are 64 hexadecimal digits. From its {@code expiresAt} on, an account and its calls read
 * as absent.
 */
public interface ConversationStore {

  /** How long a conversation is kept after its last call, unless another time is set. */
  Duration USUAL_LIFETIME = Duration.ofDays(30);

  /** Returns an account, without its calls. */
  Optional<Account> find(String key, Instant now);

  /** Returns the calls of an account that has just been found, by their numbers. */
  List<PastCall> calls(String key);

  /**
   * Reads the accounts with these keys, and stores what the change makes of them, with no other
   * update of any of them in between. Once this returns, neither a crash nor a rollback of the
   * caller's transaction undoes it. The change may be asked again, if its last answer was not
   * stored.
   *
   * @param change is given those of the accounts that exist
   * @throws FullException if the accounts would grow, and their owner has no room left
   */
  void update(
      Owner owner,
      SortedSet<String> keys,
      Instant now,
      Function<Map<String, Account>, Update> change);

  /** Forgets the accounts that have expired. It only frees room. */
  void deleteExpired(Instant now);

  /**
   * Whose room new accounts take.
   *
   * @param tenant a key that stands for the tenant
   * @param sender a key that stands for the sender within it
   */
  record Owner(String tenant, String sender) {}

  /**
   * What to store.
   *
   * @param calls by their account, each new or in place of the one with its number
   */
  record Update(Map<String, Account> accounts, Map<String, List<PastCall>> calls) {

    /** Leaves everything as it is. */
    public static final Update NONE = new Update(Map.of(), Map.of());

    /** How much more room the accounts take than those that they replace. */
    public long growthFrom(Map<String, Account> before) {
      long growth = 0;
      for (Map.Entry<String, Account> entry : accounts.entrySet()) {
        Account old = before.get(entry.getKey());
        growth += entry.getValue().bytes() - (old == null ? 0 : old.bytes());
      }
      return growth;
    }
  }

  /** There is no room. Nothing is ever evicted to make some, since that would lift a limit. */
  final class FullException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** Creates an exception that says whose room is used up. */
    public FullException(String message) {
      super(message, null, false, false);
    }
  }
}
