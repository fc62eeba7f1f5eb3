package dev.bylaw.spring.approval.queue;

import static dev.bylaw.spring.cluster.Races.race;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.bylaw.Outcome;
import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.spring.AuditRecord;
import dev.bylaw.spring.AuditRecord.ApprovalChanged;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.PolicyScope;
import dev.bylaw.spring.approval.ApprovalNotFoundException;
import dev.bylaw.spring.approval.ApprovalNotPendingException;
import dev.bylaw.spring.approval.ApprovalRequest;
import dev.bylaw.spring.approval.ApprovalRequest.Status;
import dev.bylaw.spring.approval.Approvals.Page;
import dev.bylaw.spring.cluster.Shop;
import java.io.InputStream;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.transaction.support.TransactionTemplate;

class ApprovalFlowTests extends ShopFixture {
  @Autowired TransactionTemplate transaction;

  @Test
  void aCallWaitsUnderOneIdAndRunsOnceWhenApproved() {
    String id = pending(() -> refund(50));
    assertThat(pending(() -> refund(50))).isEqualTo(id);
    ApprovalRequest request = as("manager", () -> approvals.get(id));
    assertThat(request.reason()).isEqualTo("Moves money");
    assertThat(request.call().arguments()).isEqualTo(Map.of("amount", 50));
    assertThat(request.toString()).doesNotContain("amount");
    assertThat(runs()).isZero();

    run("manager", () -> approvals.approve(id, "Fine"));
    refund(50);

    assertThat(runs()).isOne();
    assertThat(observer.events)
        .extracting(event -> event.getClass().getSimpleName() + " " + event.request().status())
        .containsExactly("Requested PENDING", "Approved APPROVED", "Used USED");
    assertThat(observer.audit)
        .filteredOn(ApprovalChanged.class::isInstance)
        .map(ApprovalChanged.class::cast)
        .extracting(step -> step.change() + " " + step.principal().roles() + " " + step.comment())
        .containsExactly(
            "REQUESTED [SUPPORT] null", "APPROVED [MANAGER] Fine", "USED [SUPPORT] null");
    assertThat(pending(() -> refund(50))).isNotEqualTo(id);
  }

  @Test
  void everyRecordOfAnApprovalNamesTheVersionOfThePolicies(@Autowired PolicyEngine engine) {
    approve(pending(() -> refund(50)));
    refund(50);

    assertThat(observer.audit).filteredOn(ApprovalChanged.class::isInstance).hasSize(3);
    assertThat(observer.audit)
        .extracting(AuditRecord::version)
        .containsOnly(engine.policies().version());
  }

  @Test
  void anApprovalServesNoOtherArgumentsSenderOrAgent() {
    approve(pending(() -> refund(50)));

    pending(() -> refund(51));
    pending(() -> run("intern", () -> payments.refund(50)));
    pending(() -> PolicyScope.current().withAgent("other").run(() -> refund(50)));
    assertThat(runs()).isZero();
  }

  @Test
  void ofManyRacingRepeatsOneRuns() {
    approve(pending(() -> refund(50)));

    assertThat(race(16, i -> catchThrowable(() -> refund(50))))
        .filteredOn(Objects::nonNull)
        .extracting("approvalId")
        .hasSize(15)
        .containsOnly(pending(() -> refund(50)));
    assertThat(runs()).isOne();
  }

  @Test
  void aRollbackNeitherLosesARequestNorRevivesAnApproval() {
    approve(pending(() -> transaction.executeWithoutResult(status -> refund(50))));

    transaction.executeWithoutResult(status -> {
      refund(50);
      status.setRollbackOnly();
    });

    pending(() -> refund(50));
    assertThat(runs()).isOne();
  }

  @Test
  void aNewDenyBeatsAnApproval() {
    approve(pending(() -> refund(50)));
    PolicyPrincipal suspended =
        PolicyPrincipal.builder(user("support")).tenantId(tenant).roles("SUSPENDED").build();

    assertThat(
            refusal(() ->
                    PolicyScope.current().withSender(suspended).run(() -> payments.refund(50)))
                .getDecision()
                .by())
        .isEqualTo("suspended");
    assertThat(runs()).isZero();
  }

  @Test
  void aQueuedAndRepeatedCallTakesOnePermit() {
    Runnable payout = () -> run("support", () -> payments.payout(5));
    pending(payout);
    approve(pending(payout));

    payout.run();

    assertThat(refusal(payout).getDecision().outcome()).isEqualTo(Outcome.RATE_LIMITED);
  }

  @Test
  void theNextRepeatLearnsOfARejectionAndALaterOneAsksAgain() {
    String id = pending(() -> refund(50));
    run("manager", () -> approvals.reject(id, "No receipt"));

    assertThat(refusal(() -> refund(50))).hasMessage("Approval was rejected");
    assertThat(pending(() -> refund(50))).isNotEqualTo(id);
    assertThat(as("support", () -> approvals.get(id)).comment()).isEqualTo("No receipt");
    assertThat(
            catchThrowableOfType(ApprovalNotPendingException.class, () -> approve(id)).getStatus())
        .isEqualTo(Status.REJECTED);
  }

  @Test
  void requestsAndApprovalsExpire() {
    String unanswered = pending(() -> refund(1));
    String late = pending(() -> refund(2));
    String unused = pending(() -> refund(3));
    approve(unused);
    observer.advance(Duration.ofMinutes(29));
    approve(late);
    observer.advance(Duration.ofMinutes(1));

    assertThatThrownBy(() -> approve(unanswered)).hasMessageContaining("EXPIRED");
    assertThat(pending(() -> refund(3))).isNotEqualTo(unused);
    refund(2);
    assertThat(runs()).isOne();
  }

  @Test
  void aSendersPendingRequestsAreBounded() {
    IntStream.range(0, 5).forEach(amount -> pending(() -> refund(amount)));

    assertThat(refusal(() -> refund(5))).hasMessage("Too many calls are waiting for approval");
    pending(() -> refund(4));
    pending(() -> run("intern", () -> payments.refund(5)));
  }

  @Test
  void argumentsThatCannotBeBoundAreRefused() {
    PolicyDeniedException refusal =
        refusal(() -> run("support", () -> payments.attach(InputStream.nullInputStream())));

    assertThat(refusal).hasMessage("The call cannot be put up for approval");
    assertThat(refusal.getDecision().reason()).contains("'receipt' holds a java.io.InputStream");
    assertThat(observer.events).isEmpty();
  }

  @Test
  void aFailingListenerUndoesNothing() {
    observer.listener =
        event -> {
          throw new IllegalStateException("The chat is down");
        };

    approve(pending(() -> refund(50)));
    refund(50);

    assertThat(runs()).isOne();
  }

  @Test
  void nobodyApprovesTheirOwnCallThoughTheyMayWithdrawIt() {
    String id = pending(() -> run("manager", () -> payments.refund(50)));

    assertThat(refusal(() -> approve(id)).getDecision().reason())
        .isEqualTo("Nobody approves their own call");
    assertThat(as("manager", () -> approvals.canApprove(approvals.get(id)))).isFalse();
    assertThat(as("manager", () -> approvals.reject(id, null)).status()).isEqualTo(Status.REJECTED);
  }

  @Test
  void thePoliciesDecideWhoAnswersWhichRequest() {
    String small = pending(() -> refund(100));
    String large = pending(() -> refund(101));
    ApprovalRequest request = as("manager", () -> approvals.get(small));

    refusal(() -> run("intern", () -> approvals.approve(small, null)));
    refusal(() -> run("intern", () -> approvals.approve("no-such-id", null)));
    refusal(() -> run("intern", () -> approvals.get(small)));
    refusal(() -> run("lead", () -> approvals.approve(large, null)));
    refusal(() -> approvals.list(Status.PENDING, 0, 10));
    assertThat(as("lead", () -> approvals.canApprove(request))).isTrue();
    assertThat(as("lead", () -> approvals.approve(small, null)).decidedBy())
        .isEqualTo(user("lead"));
  }

  @Test
  void anotherTenantsManagerSeesNothing() {
    String id = pending(() -> refund(50));
    ApprovalRequest request = as("manager", () -> approvals.get(id));

    for (String other : new String[] {"other", PolicyPrincipal.PLATFORM_TENANT}) {
      PolicyScope foreign = PolicyScope.current().withSender(Shop.principal("manager@" + other));
      assertThat(foreign.call(() -> approvals.list(Status.PENDING, 0, 1)).content()).isEmpty();
      assertThat(foreign.call(() -> approvals.canApprove(request))).isFalse();
      assertThatThrownBy(() -> foreign.run(() -> approvals.approve(id, null)))
          .isInstanceOf(ApprovalNotFoundException.class);
    }
  }

  @Test
  void pagesHoldAndCountOnlyWhatTheCallerMayRead() {
    String oldest = pending(() -> refund(1));
    observer.advance(Duration.ofSeconds(1));
    IntStream.range(0, 110).forEach(i -> pending(() -> run("u" + i, () -> payments.refund(1))));
    observer.advance(Duration.ofSeconds(1));
    String newest = pending(() -> refund(2));

    Page first = as("support", () -> approvals.list(Status.PENDING, 0, 1));
    Page second = as("support", () -> approvals.list(Status.PENDING, 1, 1));

    assertThat(first.content()).extracting(ApprovalRequest::id).containsExactly(newest);
    assertThat(first.hasNext()).isTrue();
    assertThat(second.content()).extracting(ApprovalRequest::id).containsExactly(oldest);
    assertThat(second.hasNext()).isFalse();
  }

  @Test
  void aCommentThatCannotBeKeptLeavesTheRequestPending() {
    String id = pending(() -> refund(50));

    for (String comment : new String[] {"x".repeat(2_001), "\0"}) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> run("manager", () -> approvals.approve(id, comment)));
    }
    assertThat(pending(() -> refund(50))).isEqualTo(id);
  }

  private static PolicyDeniedException refusal(Runnable call) {
    return Objects.requireNonNull(catchThrowableOfType(PolicyDeniedException.class, call::run));
  }
}
