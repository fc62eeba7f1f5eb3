package dev.bylaw.spring.internal.approval;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.spring.approval.ApprovalRequest;
import dev.bylaw.spring.approval.ApprovalRequest.RequestedCall;
import dev.bylaw.spring.approval.ApprovalRequest.Status;
import dev.bylaw.spring.internal.approval.ApprovalStore.Queued;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MemoryApprovalStoreTests extends ApprovalStoreContract {
  private final ApprovalStore store = new MemoryApprovalStore();

  @Override
  ApprovalStore store() {
    return store;
  }

  @Test
  void aFullStoreDropsClosedRequestsButNeverOpenOnes() {
    ApprovalStore small =
        new MemoryApprovalStore(MemoryApprovalStore.OVERHEAD + 1_000, Long.MAX_VALUE);

    assertThat(queue(small, call(1), NOW)).isEqualTo(Queued.ADDED);
    assertThat(queue(small, call(2), NOW)).isEqualTo(Queued.FULL);
    assertThat(queue(small, call(2), EXPIRY)).isEqualTo(Queued.ADDED);
  }

  @Test
  void aCallWeighsWhatItTakesInMemoryHoweverShortItsText() {
    assertThat(queue(store, call(Collections.nCopies(200_000, Map.of())), NOW))
        .isEqualTo(Queued.FULL);
  }

  @Test
  void oneSenderCannotTakeTheRoomOfTheOthers() {
    List<Queued> results =
        IntStream.range(0, 5)
            .mapToObj(i -> queue(store, call(i + "x".repeat(1_000_000)), NOW))
            .toList();

    assertThat(results).startsWith(Queued.ADDED).endsWith(Queued.FULL);
    assertThat(queue(store, callOf("another"), NOW)).isEqualTo(Queued.ADDED);
  }

  @Test
  void aMillionSendersLeaveABoundedNumberOfRequests() {
    long most = MemoryApprovalStore.CAPACITY / MemoryApprovalStore.OVERHEAD;

    long added =
        IntStream.range(0, 1_000_000)
            .filter(i -> store.queue(callOf("sender-" + i), pendingAs(i), 5) == Queued.ADDED)
            .count();

    assertThat(added).isBetween(10_000L, most);
    assertThat(store.findOpen(callOf("sender-0"), NOW)).isPresent();
    store.deleteExpiredBefore(Instant.MAX);
    assertThat(List.of("byId", "byOpenCall", "bySender"))
        .allSatisfy(index -> assertThat(store).extracting(index).isEqualTo(Map.of()));
  }

  /** Spares a million random ids. */
  private static ApprovalRequest pendingAs(int id) {
    return new ApprovalRequest(
        "id-" + id,
        Status.PENDING,
        "acme",
        callOf("sender").shown(),
        null,
        NOW,
        EXPIRY,
        null,
        null,
        null);
  }

  private static Queued queue(ApprovalStore store, BoundCall call, Instant now) {
    return store.queue(call, Requests.pending(call, null, now, now.plusSeconds(60)), 5);
  }

  private static BoundCall callOf(String sender) {
    return new BoundCall(
        sender, sender, "acme", new RequestedCall("pay", null, Map.of(), sender, "agent", "http"));
  }
}
