package dev.bylaw.spring.approval.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bylaw.spring.approval.ApprovalEvent;
import dev.bylaw.spring.approval.ApprovalRequest.Status;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.springframework.test.context.TestPropertySource;

@TestPropertySource(properties = {"policy.approvals.wait=2s", "policy.approvals.store=memory"})
class ApprovalWaitTests extends ShopFixture {

  @Test
  void aWaitingCallGoesOnWhenApproved() {
    whenRequested(this::approve);

    refund(50);

    assertThat(runs()).isOne();
  }

  @Test
  void aWaitingCallEndsWhenRejected() {
    whenRequested(id -> run("manager", () -> approvals.reject(id, null)));

    assertThatThrownBy(() -> refund(50)).hasMessage("Approval was rejected");
  }

  @Test
  void aCallThatIsNotAnsweredInTimeStaysPending() {
    approve(pending(() -> refund(50)));
    assertThat(runs()).isZero();

    refund(50);
    assertThat(runs()).isOne();
  }

  @Test
  void anInterruptEndsTheWait() {
    observer.listener = event -> Thread.currentThread().interrupt();

    pending(() -> refund(50));

    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void aLimitReachedDuringTheWaitRefusesTheCallAndKeepsItsApproval() {
    whenRequested(id -> {
      whenRequested(this::approve);
      run("intern", () -> payments.payout(1));
      approve(id);
    });

    assertThatThrownBy(() -> run("support", () -> payments.payout(2)))
        .hasMessage("Too many requests");
    assertThat(as("support", () -> approvals.list(Status.APPROVED, 0, 5)).content()).hasSize(1);
  }

  /** Answers from another thread, as a person would. */
  private void whenRequested(Consumer<String> answer) {
    observer.listener =
        event -> {
          if (event instanceof ApprovalEvent.Requested) {
            new Thread(() -> answer.accept(event.request().id())).start();
          }
        };
  }
}
