package dev.bylaw.spring.approval.queue;

import static dev.bylaw.spring.approval.queue.ApprovalStoreContract.call;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WaitersTests {
  private final Waiters waiters = new Waiters(Duration.ZERO, 80);

  @Test
  void aSenderATenantAndTheInstanceEachHaveABound() {
    assertThat(admitted("acme", 1)).isEqualTo(5);
    assertThat(admitted("acme", 50)).isEqualTo(35);
    assertThat(admitted("globex", 50)).isEqualTo(40);
    assertThat(admitted("initech", 50)).isZero();
  }

  @Test
  void aCallThatLeavesFreesItsPlace() {
    admitted("acme", 1);

    waiters.leave(call("acme", "sender-0", 0));

    assertThat(admitted("acme", 1)).isOne();
  }

  private long admitted(String tenant, int senders) {
    return IntStream.range(0, 100)
        .filter(i -> waiters.enter(call(tenant, "sender-" + i % senders, i)))
        .count();
  }
}
