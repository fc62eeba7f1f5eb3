package dev.bylaw.internal.conversation;

import dev.bylaw.conversation.Account;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The arithmetic of one limit. Within a period, charges are summed in sixty slots, and each slot
 * counts until a whole period after its end: never too short, and at most one slot too long.
 *
 * @param name under which it is counted. It stays when the rule's text or {@code max} changes
 * @param per null for the conversation's life
 */
public record Quota(String name, BigDecimal max, @Nullable Duration per) {

  private static final int SLOTS = 60;

  /** Whether an amount fits beside the account's totals. */
  boolean admits(Map<String, BigDecimal> totals, String key, BigDecimal amount, Instant now) {
    BigDecimal used =
        per == null
            ? totals.getOrDefault(key, BigDecimal.ZERO)
            : held(totals, now).values().stream().reduce(BigDecimal.ZERO, BigDecimal::add);
    return used.add(amount).compareTo(max) <= 0;
  }

  /** How long it is until an amount fits; null if it never will. */
  @Nullable Duration timeUntilRoom(Map<String, BigDecimal> totals, BigDecimal amount, Instant now) {
    if (per == null || amount.compareTo(max) > 0) {
      return null;
    }
    BigDecimal staying = amount;
    for (Map.Entry<Long, BigDecimal> slot : held(totals, now).descendingMap().entrySet()) {
      staying = staying.add(slot.getValue());
      if (staying.compareTo(max) > 0) {
        return Duration.between(now, release(slot.getKey()));
      }
    }
    return Duration.ZERO;
  }

  /** Returns the account of a limit with a period, once an amount is charged to it. */
  Account charged(Map<String, BigDecimal> totals, BigDecimal amount, Instant now) {
    long width = Math.max(1, Objects.requireNonNull(per).toMillis() / SLOTS);
    NavigableMap<Long, BigDecimal> slots = held(totals, now);
    slots.merge((Math.floorDiv(now.toEpochMilli(), width) + 1) * width, amount, BigDecimal::add);
    Map<String, BigDecimal> next = new HashMap<>();
    slots.forEach((end, sum) -> next.put(end.toString(), sum));
    return new Account(release(slots.lastKey()), 0, List.of(), next, 0);
  }

  /** The slots that still count, by the millisecond at which each ends. */
  private NavigableMap<Long, BigDecimal> held(Map<String, BigDecimal> totals, Instant now) {
    NavigableMap<Long, BigDecimal> slots = new TreeMap<>();
    totals.forEach((end, sum) -> slots.put(Long.valueOf(end), sum));
    slots.keySet().removeIf(end -> !now.isBefore(release(end)));
    return slots;
  }

  private Instant release(long slotEnd) {
    return Instant.ofEpochMilli(slotEnd).plus(Objects.requireNonNull(per));
  }
}
