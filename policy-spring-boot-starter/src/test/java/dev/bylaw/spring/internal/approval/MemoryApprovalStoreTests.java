package dev.bylaw.spring.internal.approval;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.spring.internal.approval.ApprovalStore.Queued;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class MemoryApprovalStoreTests extends ApprovalStoreContract {
  private final ApprovalStore store = new MemoryApprovalStore(MemoryApprovalStore.DEFAULT_CAPACITY);

  @Override
  ApprovalStore store() {
    return store;
  }

  @Test
  void aFullStoreDropsClosedRequestsButNeverOpenOnes() {
    ApprovalStore small = new MemoryApprovalStore(MemoryApprovalStore.OVERHEAD + 1_000);

    assertThat(queue(small, call(1), NOW)).isEqualTo(Queued.ADDED);
    assertThat(queue(small, call(2), NOW)).isEqualTo(Queued.FULL);
    assertThat(queue(small, call(2), EXPIRY)).isEqualTo(Queued.ADDED);
  }

  private static Queued queue(ApprovalStore store, BoundCall call, Instant now) {
    return store.queue(call, Requests.pending(call, null, now, now.plusSeconds(60)), 5);
  }
}
