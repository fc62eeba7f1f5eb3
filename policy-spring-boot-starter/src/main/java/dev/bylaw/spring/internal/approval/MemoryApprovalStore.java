package dev.bylaw.spring.internal.approval;

import dev.bylaw.spring.approval.ApprovalRequest;
import dev.bylaw.spring.approval.ApprovalRequest.Status;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps requests in this JVM, each weighed by the bytes that it takes. When the store is full,
 * closed requests make room; open ones never do, so each sender's are limited to a share of it.
 */
final class MemoryApprovalStore implements ApprovalStore {
  static final long CAPACITY = 64L << 20;

  /** Counted for each request on top of its call. It covers the longest comment. */
  static final int OVERHEAD = 5_120;

  /** What an object takes, with the entry of the map or list that holds it. */
  private static final int VALUE_BYTES = 96;

  private static final Comparator<ApprovalRequest> NEWEST_FIRST =
      Comparator.comparing(ApprovalRequest::requestedAt)
          .thenComparing(ApprovalRequest::id)
          .reversed();

  private final Map<String, Entry> byId = new LinkedHashMap<>();
  private final Map<String, Entry> byOpenCall = new HashMap<>();
  private final Map<String, Set<Entry>> bySender = new HashMap<>();
  private final long sendersShare;
  private long room;

  /** Until then every request is known to be open, so a flood need not search them for room. */
  private Instant allOpenUntil = Instant.MIN;

  MemoryApprovalStore() {
    this(CAPACITY, CAPACITY / 8);
  }

  MemoryApprovalStore(long capacity, long sendersShare) {
    this.room = capacity;
    this.sendersShare = sendersShare;
  }

  @Override
  public synchronized Optional<ApprovalRequest> findOpen(BoundCall call, Instant now) {
    return Optional.ofNullable(byOpenCall.get(call.digest()))
        .filter(entry -> isOpen(entry, now))
        .map(entry -> entry.request);
  }

  @Override
  public synchronized Queued queue(BoundCall call, ApprovalRequest request, int maxPending) {
    Instant now = request.requestedAt();
    if (findOpen(call, now).isPresent()) {
      return Queued.RACED;
    }
    List<Entry> own =
        bySender.getOrDefault(call.sender(), Set.of()).stream()
            .filter(other -> isOpen(other, now))
            .toList();
    Entry entry = new Entry(call, request);
    if (own.stream().filter(other -> isPending(other, now)).count() >= maxPending
        || own.stream().mapToLong(other -> other.weight).sum() + entry.weight > sendersShare
        || !makeRoom(entry.weight, now)) {
      return Queued.FULL;
    }
    room -= entry.weight;
    allOpenUntil = Instant.MIN;
    byId.put(request.id(), entry);
    byOpenCall.put(call.digest(), entry);
    bySender.computeIfAbsent(call.sender(), sender -> new HashSet<>()).add(entry);
    return Queued.ADDED;
  }

  @Override
  public synchronized Optional<ApprovalRequest> find(String tenantId, String id, Instant now) {
    return Optional.ofNullable(byId.get(id))
        .map(entry -> Requests.at(now, entry.request))
        .filter(request -> request.tenantId().equals(tenantId));
  }

  @Override
  public synchronized List<ApprovalRequest> list(
      String tenantId, Status status, @Nullable ApprovalRequest after, int limit, Instant now) {
    return byId.values().stream()
        .map(entry -> Requests.at(now, entry.request))
        .filter(request -> request.tenantId().equals(tenantId) && request.status() == status)
        .filter(request -> after == null || NEWEST_FIRST.compare(request, after) > 0)
        .sorted(NEWEST_FIRST)
        .limit(limit)
        .toList();
  }

  @Override
  public synchronized boolean answer(ApprovalRequest answered, Instant now) {
    Entry entry = byId.get(answered.id());
    if (entry == null || !isPending(entry, now)) {
      return false;
    }
    entry.request = answered;
    allOpenUntil = Instant.MIN;
    return true;
  }

  @Override
  public synchronized boolean collect(ApprovalRequest answered, Instant now) {
    Entry entry = byId.get(answered.id());
    if (entry == null || !isOpen(entry, now) || entry.request.status() != answered.status()) {
      return false;
    }
    entry.request = Requests.collected(entry.request);
    byOpenCall.remove(entry.call.digest());
    allOpenUntil = Instant.MIN;
    return true;
  }

  @Override
  public synchronized void deleteExpiredBefore(Instant instant) {
    for (Iterator<Entry> entries = byId.values().iterator(); entries.hasNext(); ) {
      Entry entry = entries.next();
      if (entry.request.expiresAt().isBefore(instant)) {
        forget(entries, entry);
      }
    }
  }

  private boolean makeRoom(long weight, Instant now) {
    if (room >= weight || now.isBefore(allOpenUntil)) {
      return room >= weight;
    }
    Instant firstLapse = Instant.MAX;
    for (Iterator<Entry> oldest = byId.values().iterator(); oldest.hasNext(); ) {
      Entry entry = oldest.next();
      if (!isOpen(entry, now)) {
        forget(oldest, entry);
        if (room >= weight) {
          return true;
        }
      } else if (entry.request.expiresAt().isBefore(firstLapse)) {
        firstLapse = entry.request.expiresAt();
      }
    }
    allOpenUntil = firstLapse;
    return false;
  }

  private void forget(Iterator<Entry> position, Entry entry) {
    position.remove();
    byOpenCall.remove(entry.call.digest(), entry);
    bySender.computeIfPresent(
        entry.call.sender(), (sender, own) -> own.remove(entry) && own.isEmpty() ? null : own);
    room += entry.weight;
  }

  private boolean isOpen(Entry entry, Instant now) {
    return entry.equals(byOpenCall.get(entry.call.digest())) && Requests.inTime(entry.request, now);
  }

  private boolean isPending(Entry entry, Instant now) {
    return entry.request.status() == Status.PENDING && isOpen(entry, now);
  }

  /** By its parts and not its text, since {@code {}} takes two characters and a whole map. */
  private static long weigh(@Nullable Object value) {
    if (value instanceof Map<?, ?> map) {
      return VALUE_BYTES + weigh(map.keySet()) + weigh(map.values());
    }
    if (value instanceof Collection<?> items) {
      return VALUE_BYTES + items.stream().mapToLong(MemoryApprovalStore::weigh).sum();
    }
    return VALUE_BYTES + (long) Character.BYTES * String.valueOf(value).length();
  }

  private static final class Entry {
    final BoundCall call;
    final long weight;
    ApprovalRequest request;

    Entry(BoundCall call, ApprovalRequest request) {
      this.call = call;
      this.request = request;
      this.weight = OVERHEAD + weigh(call.shown().command()) + weigh(call.shown().arguments());
    }
  }
}
