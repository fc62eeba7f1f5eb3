package dev.bylaw.internal.conversation;

import dev.bylaw.ToolCall;
import dev.bylaw.conversation.Account;
import dev.bylaw.conversation.ConversationStore;
import dev.bylaw.conversation.ConversationStore.Update;
import dev.bylaw.conversation.PastCall;
import dev.bylaw.internal.condition.DecisionState;
import dev.bylaw.internal.condition.History;
import dev.bylaw.internal.syntax.Digest;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/**
 * One tool call's dealings with the store. While the call is evaluated, it reads each account at
 * most once, and notes what running would add. {@link #enter} then adds all of that in one update,
 * unless something that the decision rests on has changed meanwhile. So no lock is held while
 * conditions run, and yet calls are decided as if one came after the other.
 *
 * <p>A call that has several readings visits once, and pays the most that any of them would.
 */
public final class Visit implements History.Source {

  private static final System.Logger log = System.getLogger(Visit.class.getName());

  private static final int MOST_CALLS = 10_000;
  private static final int MOST_ITEMS = 1_000;
  private static final long MOST_BYTES = 6 << 20;
  private static final Account EMPTY = new Account(Instant.EPOCH, 0, List.of(), Map.of(), 0);

  /** What a limit makes of a call. If it is exceeded, there may be a time until it no longer is. */
  public record Room(boolean exceeded, @Nullable Duration retryAfter) {}

  /** An amount for a limit. One that exceeded it is charged regardless, if it is approved. */
  private record Charge(Quota quota, BigDecimal amount, boolean exceeded) {

    Charge orMore(Charge other) {
      return new Charge(quota, amount.max(other.amount), exceeded || other.exceeded);
    }
  }

  private final Conversations conversations;
  private final Keeping keeping;
  private final Function<String, Set<String>> labels;
  private final String tenantId;
  private final ToolCall call;
  private final Instant now;

  private final Map<String, Account> seen = new HashMap<>();
  private final Map<String, Charge> charges = new HashMap<>();
  private final Set<String> toRemember = new HashSet<>();
  private final Map<String, ToolCall> byName = new LinkedHashMap<>();

  private @Nullable String key;
  private @Nullable List<Object> calls;
  private boolean readKinds;
  private boolean readAll;
  private boolean entered;
  private List<PastCall> added = List.of();

  /**
   * Creates a visit that has not touched the store.
   *
   * @param labels those that the catalog gives a tool, by its name in lower case
   */
  public Visit(
      Conversations conversations,
      Keeping keeping,
      Function<String, Set<String>> labels,
      String tenantId,
      ToolCall call,
      Instant now) {
    this.conversations = conversations;
    this.keeping = keeping;
    this.labels = labels;
    this.tenantId = tenantId;
    this.call = call;
    this.now = now;
  }

  /** Stands for the conversation, with its tenant and sender. Stored accounts are named by it. */
  public String key() {
    if (key == null) {
      String id = Objects.requireNonNullElse(call.conversationId(), "");
      key = keyOf("conversation", call.sender().senderId(), id);
    }
    return key;
  }

  /** Begins the evaluation of a reading, whose tool's name is in lower case. */
  public void begin(DecisionState state, String tool, ToolCall reading) {
    Assert.isTrue(
        reading.sender().senderId().equals(call.sender().senderId())
            && Objects.equals(reading.conversationId(), call.conversationId()),
        "Tool calls that are evaluated together must be readings of one call");
    byName.putIfAbsent(tool, reading);
    state.at(now);
    state.setHistory(this);
  }

  @Override
  public long size() {
    readAll = true;
    return read(key()).size();
  }

  @Override
  public List<Account.Kind> kinds() {
    readKinds = true;
    return read(key()).kinds();
  }

  @Override
  public List<Object> calls() {
    if (calls == null) {
      List<Object> all = new ArrayList<>(size() == 0 ? List.of() : store().calls(key()));
      kinds().stream().filter(kind -> !kind.listed()).forEach(all::add);
      calls = all;
    }
    return calls;
  }

  @Override
  public Set<String> labelsOf(Account.Kind kind) {
    Set<String> today = labels.apply(kind.toolName());
    return kind.labels().containsAll(today)
        ? kind.labels()
        : Stream.concat(kind.labels().stream(), today.stream()).collect(Collectors.toSet());
  }

  /** Notes what the call costs a limit, for these values of its {@code by}. */
  public Room claim(Quota quota, List<String> by, BigDecimal amount) {
    String name = keyOf(Stream.concat(Stream.of(quota.name()), by.stream()).toArray(String[]::new));
    Map<String, BigDecimal> totals = read(holderOf(name, quota)).totals();
    boolean exceeded = !quota.admits(totals, name, amount, now);
    charges.merge(name, new Charge(quota, amount, exceeded), Charge::orMore);
    return new Room(exceeded, exceeded ? quota.timeUntilRoom(totals, amount, now) : null);
  }

  /** Whether a rule has been answered in this conversation. If not, this call's approval will. */
  public boolean remembers(String rule) {
    String name = keyOf("answer", rule);
    boolean answered = read(key()).totals().containsKey(name);
    if (!answered) {
      toRemember.add(name);
    }
    return answered;
  }

  /** Throws {@link ConversationStore.FullException} now, so that nobody approves a call in vain. */
  public void requireRoom() {
    if (keeping.calls()) {
      requireRoom(read(key()));
    }
  }

  private void requireRoom(Account account) {
    if ((keeping.calls() && account.size() >= MOST_CALLS) || account.callBytes() >= MOST_BYTES) {
      throw new ConversationStore.FullException("its history has reached 10,000 calls or 6 MB");
    }
    if (account.kinds().size() + account.totals().size() > MOST_ITEMS) {
      throw new ConversationStore.FullException("it has reached 1,000 different tools and totals");
    }
  }

  /**
   * Charges the limits and adds the call to the history, or else does neither.
   *
   * @param permits takes the limiters' permits, once all else is sure to be granted
   * @return false if the call has to be evaluated again
   */
  public boolean enter(boolean approved, BooleanSupplier permits) {
    SortedSet<String> keys = new TreeSet<>();
    charges.forEach((name, charge) -> keys.add(holderOf(name, charge.quota)));
    if (keeping.kinds() || !toRemember.isEmpty() || seen.containsKey(key())) {
      keys.add(key());
    }
    if (keys.isEmpty()) {
      return permits.getAsBoolean();
    }
    List<Map<String, @Nullable Object>> arguments =
        byName.values().stream()
            .map(it -> keeping.copy(History.ARGUMENTS, it.arguments()))
            .toList();
    update(
        keys,
        accounts -> {
          Update update = isCurrent(accounts) ? apply(accounts, keys, approved, arguments) : null;
          entered = update != null && permits.getAsBoolean();
          return update != null && entered ? update : Update.NONE;
        });
    return entered;
  }

  private boolean isCurrent(Map<String, Account> accounts) {
    Account own = accounts.getOrDefault(key(), EMPTY);
    if ((readAll && own.size() != read(key()).size())
        || (readKinds && !own.kinds().equals(read(key()).kinds()))) {
      return false;
    }
    return charges.entrySet().stream()
        .allMatch(entry -> {
          Charge charge = entry.getValue();
          Account held = accounts.getOrDefault(holderOf(entry.getKey(), charge.quota), EMPTY);
          return charge.exceeded
              || charge.quota.admits(held.totals(), entry.getKey(), charge.amount, now);
        });
  }

  private Update apply(
      Map<String, Account> accounts,
      Set<String> keys,
      boolean approved,
      List<Map<String, @Nullable Object>> arguments) {
    Account own = accounts.getOrDefault(key(), EMPTY);
    requireRoom(own);
    Map<String, Account> next = new HashMap<>();
    Map<String, BigDecimal> totals = new HashMap<>(own.totals());
    charges.forEach((name, charge) -> {
      if (charge.quota.per() == null) {
        totals.merge(name, charge.amount, BigDecimal::add);
      } else {
        Account held = accounts.getOrDefault(name, EMPTY);
        next.put(name, charge.quota.charged(held.totals(), charge.amount, now));
      }
    });
    if (approved) {
      toRemember.forEach(name -> totals.put(name, BigDecimal.ONE));
    }
    Set<Account.Kind> kinds = new LinkedHashSet<>(own.kinds());
    List<PastCall> past = new ArrayList<>();
    for (String tool : keeping.kinds() ? byName.keySet() : Set.<String>of()) {
      Account.Kind kind = new Account.Kind(tool, labels.apply(tool), keeping.calls());
      kinds.add(kind);
      past.add(new PastCall(own.size() + past.size(), kind, now, null, arguments.get(past.size())));
    }
    added = keeping.calls() ? past : List.of();
    if (keys.contains(key())) {
      Instant end = now.plus(conversations.lifetime());
      long bytes = own.callBytes() + bytesOf(added);
      next.put(
          key(), new Account(end, own.size() + past.size(), List.copyOf(kinds), totals, bytes));
    }
    return new Update(next, Map.of(key(), added));
  }

  public boolean awaitsFinish() {
    return entered && !added.isEmpty();
  }

  /** Notes how the call has ended. If that fails, it stays as if it were still running. */
  public void finish(boolean succeeded, Supplier<? extends @Nullable Object> result) {
    if (!awaitsFinish()) {
      return;
    }
    List<PastCall> running = added;
    added = List.of();
    try {
      boolean wanted = succeeded && keeping.keeps(History.RESULT);
      Map<String, @Nullable Object> parts =
          wanted ? keeping.copy(History.RESULT, result.get()) : Map.of();
      List<PastCall> ended = running.stream().map(it -> ended(it, succeeded, parts)).toList();
      long growth = bytesOf(ended) - bytesOf(running);
      update(
          new TreeSet<>(Set.of(key())), accounts -> withCalls(accounts.get(key()), ended, growth));
    } catch (RuntimeException failure) {
      log.log(
          System.Logger.Level.WARNING,
          "The end of a tool call was not added to its history",
          failure);
    }
  }

  private Update withCalls(@Nullable Account own, List<PastCall> ended, long growth) {
    if (own == null) {
      return Update.NONE;
    }
    Account next =
        new Account(
            own.expiresAt(), own.size(), own.kinds(), own.totals(), own.callBytes() + growth);
    return new Update(Map.of(key(), next), Map.of(key(), ended));
  }

  private static PastCall ended(
      PastCall call, boolean succeeded, Map<String, @Nullable Object> result) {
    Map<String, @Nullable Object> values = new HashMap<>(call.values());
    values.putAll(result);
    return new PastCall(call.number(), call.kind(), call.time(), succeeded, values);
  }

  private static long bytesOf(List<PastCall> calls) {
    return calls.stream().mapToLong(Keeping::bytesOf).sum();
  }

  /** A total without a period is kept in the conversation's account, and so lives as long. */
  private String holderOf(String name, Quota quota) {
    return quota.per() == null ? key() : name;
  }

  private Account read(String account) {
    return seen.computeIfAbsent(account, _ -> store().find(account, now).orElse(EMPTY));
  }

  private void update(SortedSet<String> keys, Function<Map<String, Account>, Update> change) {
    var owner =
        new ConversationStore.Owner(keyOf("tenant"), keyOf("sender", call.sender().senderId()));
    store().update(owner, keys, now, change);
  }

  private ConversationStore store() {
    return conversations.store().get();
  }

  private String keyOf(String... parts) {
    Digest digest = new Digest().add(tenantId);
    Stream.of(parts).forEach(digest::add);
    return digest.hex(32);
  }
}
