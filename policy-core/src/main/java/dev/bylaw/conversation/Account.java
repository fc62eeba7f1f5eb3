package dev.bylaw.conversation;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What is known of one conversation, or what has been charged to one limit for one value of its
 * {@code by}. It stays small however many calls there are.
 *
 * @param size how many calls the history has
 * @param kinds the different kinds of those calls, which is all that a test of labels reads
 * @param totals amounts, by names that only the engine gives a meaning
 * @param callBytes about the room that its {@link PastCall}s take
 */
public record Account(
    Instant expiresAt,
    long size,
    List<Kind> kinds,
    Map<String, BigDecimal> totals,
    long callBytes) {

  private static final int OVERHEAD = 512;
  private static final int ITEM = 160;

  /** Copies the collections. */
  public Account {
    kinds = List.copyOf(kinds);
    totals = Map.copyOf(totals);
  }

  /** About the room that the account and its calls take. */
  public long bytes() {
    long names = kinds.stream().mapToLong(kind -> kind.toolName().length()).sum();
    return OVERHEAD + (long) ITEM * (kinds.size() + totals.size()) + names + callBytes;
  }

  /**
   * Stands for all calls of one tool.
   *
   * @param toolName in lower case
   * @param listed whether each of them is also kept as a {@link PastCall}
   */
  public record Kind(String toolName, Set<String> labels, boolean listed) {

    /** Copies the labels. */
    public Kind {
      labels = Set.copyOf(labels);
    }
  }
}
