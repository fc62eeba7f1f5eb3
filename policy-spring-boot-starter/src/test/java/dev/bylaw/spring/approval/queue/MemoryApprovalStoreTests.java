package dev.bylaw.spring.approval.queue;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.spring.approval.ApprovalRequest;
import dev.bylaw.spring.approval.ApprovalRequest.RequestedCall;
import dev.bylaw.spring.approval.ApprovalRequest.Status;
import dev.bylaw.spring.approval.ApprovalStore;
import dev.bylaw.spring.approval.ApprovalStore.Queued;
import dev.bylaw.spring.call.CallIdentity;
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
        new MemoryApprovalStore(2 * (MemoryApprovalStore.OVERHEAD + 2_000), Long.MAX_VALUE);

    assertThat(queue(small, call(1), NOW)).isEqualTo(Queued.ADDED);
    assertThat(queue(small, call(2), NOW)).isEqualTo(Queued.TENANT_FULL);
    assertThat(queue(small, call(2), EXPIRY)).isEqualTo(Queued.ADDED);
  }

  @Test
  void aCallWeighsWhatItTakesInMemoryHoweverShortItsText() {
    assertThat(queue(store, call(Collections.nCopies(99_000, Map.of())), NOW))
        .isEqualTo(Queued.SENDER_FULL);
  }

  @Test
  void oneSenderCannotTakeTheRoomOfTheOthers() {
    List<Queued> results =
        IntStream.range(0, 5)
            .mapToObj(i -> queue(store, call(i + "x".repeat(1_000_000)), NOW))
            .toList();

    assertThat(results).startsWith(Queued.ADDED).endsWith(Queued.SENDER_FULL);
    assertThat(queue(store, callOf("another"), NOW)).isEqualTo(Queued.ADDED);
  }

  @Test
  void tenantsThatTakeAllTheyCanLeaveRoomForAnother() {
    for (int greedy = 0; greedy < 8; greedy++) {
      for (int length : List.of(1_000_000, 10_000, 1)) {
        Queued queued = Queued.ADDED;
        for (int i = 0; queued == Queued.ADDED; i++) {
          queued = queue(store, call("greedy-" + greedy, "s" + i, "x".repeat(length)), NOW);
        }
        assertThat(queued).isEqualTo(Queued.TENANT_FULL);
      }
    }

    assertThat(queue(store, call("x".repeat(10_000)), NOW)).isEqualTo(Queued.ADDED);
  }

  @Test
  void aBusyTenantMakesRoomFromItsOwnHistory() {
    queue(store, call(1), NOW);

    for (int i = 1; i <= 50; i++) {
      assertThat(queue(store, call("busy", "s", "x".repeat(1_000_000)), NOW.plusSeconds(60L * i)))
          .isEqualTo(Queued.ADDED);
    }

    assertThat(store.list(tenant, Status.EXPIRED, EXPIRY)).hasSize(1);
  }

  @Test
  void aMillionSendersLeaveABoundedNumberOfRequests() {
    long most = MemoryApprovalStore.CAPACITY / MemoryApprovalStore.OVERHEAD;

    long added =
        IntStream.range(0, 1_000_000)
            .filter(i -> store.queue(pendingAs(i), "call-" + i, "sender-" + i, 5) == Queued.ADDED)
            .count();

    assertThat(added).isBetween(5_000L, most);
    assertThat(store.findOpen("call-0", NOW)).isPresent();
    store.deleteExpiredBefore(Instant.MAX);
    assertThat(List.of("byId", "byOpenCall", "bySender", "tenantWeights"))
        .allSatisfy(index -> assertThat(store).extracting(index).isEqualTo(Map.of()));
  }

  /** Spares a million random ids. */
  private static ApprovalRequest pendingAs(int id) {
    return new ApprovalRequest(
        "id-" + id,
        Status.PENDING,
        "acme",
        callOf("sender").shown().get(),
        null,
        NOW,
        EXPIRY,
        null,
        null,
        null);
  }

  private static Queued queue(ApprovalStore store, CallIdentity call, Instant now) {
    return queue(store, call, now, 5);
  }

  private static CallIdentity callOf(String sender) {
    return new CallIdentity(
        sender,
        sender,
        "acme",
        () -> new RequestedCall("pay", null, Map.of(), sender, "agent", "http"));
  }
}
