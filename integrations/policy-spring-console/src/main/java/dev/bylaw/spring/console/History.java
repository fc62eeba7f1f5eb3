package dev.bylaw.spring.console;

import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Each tenant's latest entries, in bounded memory.
 *
 * <p>Every lane of every tenant has a ring of its own, and all rings get the same share of the
 * memory. So however much a tenant writes, it displaces only its own entries. Only the number of
 * tenants, which no tenant controls, shrinks the shares, and past the most rings drops the idlest.
 */
final class History {
  static final int MAX_ENTRIES = 100;
  static final int MAX_RINGS = 2_048;
  static final int TOTAL_CHARACTERS = 32 << 20;
  static final int EXPLANATIONS_PER_SECOND = 10;
  private static final int LARGEST_SHARE = 256 << 10;

  private final Map<Key, Ring> rings = new LinkedHashMap<>(16, 0.75f, true);
  private int share = LARGEST_SHARE;
  private long sequence;

  /** Kinds of traffic, kept apart so that a flood of one does not hide another. */
  enum Lane {
    /** Refusals and tool calls of callers who have signed in. */
    NOTABLE,
    /** Their allowed requests and actions. */
    ROUTINE,
    ANONYMOUS
  }

  private record Key(String tenantId, Lane lane) {}

  private record Entry(long sequence, @Nullable Object request, String text) {}

  private static final class Ring {
    final Deque<Entry> entries = new ArrayDeque<>();
    int characters;
    long second;
    int explained;

    void add(Entry entry) {
      entries.addLast(entry);
      characters += entry.text().length();
    }

    void trim(int share) {
      while (characters > share || entries.size() > MAX_ENTRIES) {
        characters -= entries.removeFirst().text().length();
      }
    }
  }

  /**
   * A notable entry takes the routine ones of its request into its lane. They would otherwise
   * outlast it, and show a refused request as allowed.
   */
  synchronized void add(String tenantId, Lane lane, @Nullable Object request, String text) {
    if (text.length() > share) {
      return;
    }
    Ring ring = ring(new Key(tenantId, lane));
    Ring routine =
        lane == Lane.NOTABLE && request != null ? rings.get(new Key(tenantId, Lane.ROUTINE)) : null;
    if (routine != null) {
      for (Entry earlier :
          routine.entries.stream().filter(it -> Objects.equals(it.request(), request)).toList()) {
        routine.entries.remove(earlier);
        routine.characters -= earlier.text().length();
        ring.add(earlier);
      }
    }
    ring.add(new Entry(sequence++, request, text));
    ring.trim(share);
  }

  /** Explaining reads every statement, so a flood of refusals gets only a few explanations. */
  synchronized boolean mayExplain(String tenantId, Lane lane, Instant now) {
    Ring ring = ring(new Key(tenantId, lane));
    if (ring.second != now.getEpochSecond()) {
      ring.second = now.getEpochSecond();
      ring.explained = 0;
    }
    return ring.explained++ < EXPLANATIONS_PER_SECOND;
  }

  /** Returns a tenant's entries, newest first. */
  synchronized List<String> of(String tenantId) {
    return Stream.of(Lane.values())
        .flatMap(lane -> Stream.ofNullable(rings.get(new Key(tenantId, lane))))
        .flatMap(ring -> ring.entries.stream())
        .sorted(Comparator.comparingLong(Entry::sequence).reversed())
        .map(Entry::text)
        .toList();
  }

  private Ring ring(Key key) {
    Ring ring = rings.computeIfAbsent(key, absent -> new Ring());
    if (rings.size() > MAX_RINGS) {
      rings.remove(rings.keySet().iterator().next());
    } else if (rings.size() > TOTAL_CHARACTERS / share) {
      share /= 2;
      rings.values().forEach(each -> each.trim(share));
    }
    return ring;
  }
}
