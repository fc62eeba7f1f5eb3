package dev.bylaw.spring.internal.approval;

import dev.bylaw.spring.approval.ApprovalRequest;
import dev.bylaw.spring.approval.ApprovalRequest.Status;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps requests in this JVM. When it is full, closed requests make room; open ones never do. */
final class MemoryApprovalStore implements ApprovalStore {
  /** About this many characters of calls. */
  static final long DEFAULT_CAPACITY = 64L << 20;

  /** Counted for each request on top of its call, which bounds their number. */
  static final int OVERHEAD = 4_096;

  private static final Comparator<ApprovalRequest> NEWEST_FIRST =
      Comparator.comparing(ApprovalRequest::requestedAt)
          .thenComparing(ApprovalRequest::id)
          .reversed();

  private final Map<String, Entry> byId = new LinkedHashMap<>();
  private final Map<String, Entry> byOpenCall = new HashMap<>();
  private long room;

  MemoryApprovalStore(long capacity) {
    room = capacity;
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
    long pending =
        byOpenCall.values().stream()
            .filter(entry -> entry.call.sender().equals(call.sender()) && isPending(entry, now))
            .count();
    Entry entry = new Entry(call, request);
    if (pending >= maxPending || !makeRoom(entry.weight(), now)) {
      return Queued.FULL;
    }
    room -= entry.weight();
    byId.put(request.id(), entry);
    byOpenCall.put(call.digest(), entry);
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
    for (Iterator<Entry> oldest = byId.values().iterator(); room < weight && oldest.hasNext(); ) {
      Entry entry = oldest.next();
      if (!isOpen(entry, now)) {
        forget(oldest, entry);
      }
    }
    return room >= weight;
  }

  private void forget(Iterator<Entry> position, Entry entry) {
    position.remove();
    byOpenCall.remove(entry.call.digest(), entry);
    room += entry.weight();
  }

  private boolean isOpen(Entry entry, Instant now) {
    return entry.equals(byOpenCall.get(entry.call.digest())) && Requests.inTime(entry.request, now);
  }

  private boolean isPending(Entry entry, Instant now) {
    return entry.request.status() == Status.PENDING && isOpen(entry, now);
  }

  private static final class Entry {
    final BoundCall call;
    ApprovalRequest request;

    Entry(BoundCall call, ApprovalRequest request) {
      this.call = call;
      this.request = request;
    }

    long weight() {
      return (long) OVERHEAD + call.size();
    }
  }
}
