package dev.bylaw.spring.approval.queue;

import dev.bylaw.spring.approval.ApprovalRequest;
import dev.bylaw.spring.approval.ApprovalRequest.Status;
import dev.bylaw.spring.approval.ApprovalStore;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Keeps requests in this JVM, each weighed by the bytes that it takes. A tenant never takes more
 * than it leaves free: half of the store if it is alone, and however large some tenants grow, a
 * small one finds room. Closed requests make room, the tenant's own first. Open ones never do, so
 * each sender's are limited to a share as well.
 */
public final class MemoryApprovalStore implements ApprovalStore {
  static final long CAPACITY = 64L << 20;

  /** Counted for each request on top of its call. It covers the longest comment. */
  static final int OVERHEAD = 5_120;

  private static final Comparator<ApprovalRequest> NEWEST_FIRST =
      Comparator.comparing(ApprovalRequest::requestedAt)
          .thenComparing(ApprovalRequest::id)
          .reversed();

  private final Map<String, Entry> byId = new LinkedHashMap<>();
  private final Map<String, Entry> byOpenCall = new HashMap<>();
  private final Map<String, Set<Entry>> bySender = new HashMap<>();
  private final Map<String, Long> tenantWeights = new HashMap<>();
  private final long sendersShare;
  private long room;

  /** Until then every request is known to be open, so a flood need not search them for room. */
  private Instant allOpenUntil = Instant.MAX;

  /** Creates an empty store of 64 MB. */
  public MemoryApprovalStore() {
    this(CAPACITY, CAPACITY / 8);
  }

  MemoryApprovalStore(long capacity, long sendersShare) {
    this.room = capacity;
    this.sendersShare = sendersShare;
  }

  @Override
  public synchronized Optional<ApprovalRequest> findOpen(String callDigest, Instant now) {
    return Optional.ofNullable(byOpenCall.get(callDigest))
        .filter(entry -> isOpen(entry, now))
        .map(entry -> entry.request);
  }

  @Override
  public Queued queue(
      ApprovalRequest request, String callDigest, String senderDigest, int maxPending) {
    return add(new Entry(request, callDigest, senderDigest), maxPending);
  }

  private synchronized Queued add(Entry entry, int maxPending) {
    Instant now = entry.request.requestedAt();
    if (findOpen(entry.call, now).isPresent()) {
      return Queued.RACED;
    }
    Set<Entry> sent = bySender.getOrDefault(entry.sender, Set.of());
    List<Entry> own = sent.stream().filter(other -> isOpen(other, now)).toList();
    if (own.stream().filter(other -> isPending(other, now)).count() >= maxPending
        || own.stream().mapToLong(other -> other.weight).sum() + entry.weight > sendersShare) {
      return Queued.SENDER_FULL;
    }
    if (!makeRoom(entry, now)) {
      return Queued.TENANT_FULL;
    }
    charge(entry.tenantId(), entry.weight);
    noteExpiry(entry);
    byId.put(entry.request.id(), entry);
    byOpenCall.put(entry.call, entry);
    bySender.computeIfAbsent(entry.sender, sender -> new HashSet<>()).add(entry);
    return Queued.ADDED;
  }

  @Override
  public synchronized Optional<ApprovalRequest> find(String tenantId, String id, Instant now) {
    return Optional.ofNullable(byId.get(id))
        .map(entry -> entry.request.at(now))
        .filter(request -> request.tenantId().equals(tenantId));
  }

  @Override
  public synchronized Stream<ApprovalRequest> list(String tenantId, Status status, Instant now) {
    List<ApprovalRequest> snapshot =
        byId.values().stream()
            .map(entry -> entry.request.at(now))
            .filter(request -> request.tenantId().equals(tenantId) && request.status() == status)
            .toList();
    return snapshot.stream().sorted(NEWEST_FIRST);
  }

  @Override
  public synchronized boolean answer(ApprovalRequest answered, Instant now) {
    Entry entry = byId.get(answered.id());
    if (entry == null
        || !isPending(entry, now)
        || !answered.approvedBy().containsAll(entry.request.approvedBy())) {
      return false;
    }
    entry.request = answered;
    noteExpiry(entry);
    return true;
  }

  @Override
  public synchronized boolean collect(ApprovalRequest answered, Instant now) {
    Entry entry = byId.get(answered.id());
    if (entry == null || !isOpen(entry, now) || entry.request.status() != answered.status()) {
      return false;
    }
    entry.request = entry.request.collected();
    byOpenCall.remove(entry.call);
    allOpenUntil = Instant.MIN;
    return true;
  }

  @Override
  public synchronized void deleteExpiredBefore(Instant instant) {
    byId.values().stream()
        .filter(entry -> entry.request.expiresAt().isBefore(instant))
        .toList()
        .forEach(this::forget);
  }

  private boolean makeRoom(Entry added, Instant now) {
    if (fits(added) || now.isBefore(allOpenUntil)) {
      return fits(added);
    }
    List<Entry> ownThenOldest =
        byId.values().stream()
            .filter(entry -> !isOpen(entry, now))
            .sorted(Comparator.comparing(entry -> !entry.tenantId().equals(added.tenantId())))
            .toList();
    for (Entry closed : ownThenOldest) {
      forget(closed);
      if (fits(added)) {
        return true;
      }
    }
    allOpenUntil = Instant.MAX;
    byId.values().forEach(this::noteExpiry);
    return false;
  }

  private boolean fits(Entry added) {
    return tenantWeights.getOrDefault(added.tenantId(), 0L) + added.weight <= room - added.weight;
  }

  private void noteExpiry(Entry open) {
    if (open.request.expiresAt().isBefore(allOpenUntil)) {
      allOpenUntil = open.request.expiresAt();
    }
  }

  private void forget(Entry entry) {
    byId.remove(entry.request.id());
    byOpenCall.remove(entry.call, entry);
    bySender.computeIfPresent(
        entry.sender, (sender, own) -> own.remove(entry) && own.isEmpty() ? null : own);
    charge(entry.tenantId(), -entry.weight);
  }

  private void charge(String tenantId, long weight) {
    room -= weight;
    tenantWeights.merge(tenantId, weight, (a, b) -> a + b == 0 ? null : a + b);
  }

  private boolean isOpen(Entry entry, Instant now) {
    return entry.equals(byOpenCall.get(entry.call)) && now.isBefore(entry.request.expiresAt());
  }

  private boolean isPending(Entry entry, Instant now) {
    return entry.request.status() == Status.PENDING && isOpen(entry, now);
  }

  private static final class Entry {
    final String call;
    final String sender;
    final long weight;
    ApprovalRequest request;

    Entry(ApprovalRequest request, String call, String sender) {
      this.request = request;
      this.call = call;
      this.sender = sender;
      this.weight = OVERHEAD + CallSize.of(request.call()).bytesInMemory();
    }

    String tenantId() {
      return request.tenantId();
    }
  }
}
