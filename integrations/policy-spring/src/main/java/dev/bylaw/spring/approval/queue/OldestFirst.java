package dev.bylaw.spring.approval.queue;

import dev.bylaw.spring.approval.ApprovalRequest;
import dev.bylaw.spring.approval.Approvals;
import dev.bylaw.spring.approval.Approvals.Backlog;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/**
 * Picks one page of the oldest requests as all go by, in any order, and holds no more than that.
 */
final class OldestFirst {

  private final @Nullable Place from;
  private final int size;
  private final NavigableMap<Place, ApprovalRequest> kept = new TreeMap<>();
  private @Nullable Place next;
  private long length;
  private int before;
  private int total;

  private record Place(Instant time, String id) implements Comparable<Place> {

    static Place parse(String text) {
      String[] parts = text.split("_", 2);
      try {
        return new Place(Instant.parse(parts[0]), parts[parts.length - 1]);
      } catch (DateTimeParseException e) {
        throw new IllegalArgumentException("from must be the 'next' of an earlier page", e);
      }
    }

    @Override
    public int compareTo(Place other) {
      int order = time.compareTo(other.time);
      return order != 0 ? order : id.compareTo(other.id);
    }
  }

  OldestFirst(@Nullable String from, int size) {
    Assert.isTrue(
        size > 0 && size <= Approvals.MAX_PAGE_SIZE,
        "size must be from 1 to " + Approvals.MAX_PAGE_SIZE);
    this.from = from != null ? Place.parse(from) : null;
    this.size = size;
  }

  void offer(ApprovalRequest request) {
    total++;
    Place place = new Place(request.requestedAt(), request.id());
    if (from != null && place.compareTo(from) < 0) {
      before++;
    } else if (next == null || place.compareTo(next) < 0) {
      kept.put(place, request);
      length += CallSize.of(request.call()).length();
      while (kept.size() > size || (kept.size() > 1 && length > Approvals.MAX_PAGE_LENGTH)) {
        Map.Entry<Place, ApprovalRequest> newest = kept.pollLastEntry();
        next = newest.getKey();
        length -= CallSize.of(newest.getValue().call()).length();
      }
    }
  }

  Backlog backlog() {
    return new Backlog(
        List.copyOf(kept.values()),
        before,
        total,
        next != null ? next.time() + "_" + next.id() : null);
  }
}
