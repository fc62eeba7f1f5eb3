package dev.bylaw.spring.internal.approval;

import static dev.bylaw.spring.cluster.Races.race;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.PolicyPrincipal;
import dev.bylaw.ToolCall;
import dev.bylaw.spring.approval.ApprovalRequest;
import dev.bylaw.spring.approval.ApprovalRequest.Status;
import dev.bylaw.spring.internal.approval.ApprovalStore.Queued;
import dev.bylaw.spring.internal.enforce.ToolInvocation;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What every store guarantees. Each test has a tenant of its own, so that they can share one. */
abstract class ApprovalStoreContract {
  static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");
  static final Instant EXPIRY = NOW.plusSeconds(60);

  private final String tenant = UUID.randomUUID().toString();

  abstract ApprovalStore store();

  @Test
  void aRequestReadsBackAsItWasQueued() {
    BoundCall call =
        call(
            List.of(
                "\0 \ud800 é '; --",
                new BigDecimal("0.10000000000000000000010"),
                Map.of("k".repeat(60_000), true)));
    ApprovalRequest request = queue(call);

    assertThat(store().findOpen(call, NOW)).contains(request);
    assertThat(store().find(tenant, request.id(), NOW)).contains(request);
  }

  @Test
  void anotherTenantFindsAndListsNothing() {
    ApprovalRequest request = queue(call(1));

    assertThat(store().find("other", request.id(), NOW)).isEmpty();
    assertThat(store().list("other", Status.PENDING, null, 10, NOW)).isEmpty();
  }

  @Test
  void racersQueueOneRequestForOneCall() {
    assertThat(race(12, i -> tryQueue(call(1), NOW, 5)))
        .containsOnlyOnce(Queued.ADDED)
        .doesNotContain(Queued.FULL);
  }

  @Test
  void racersCannotExceedTheBoundOfASender() {
    List<Queued> results =
        race(
            12,
            i -> {
              Queued queued;
              do {
                queued = tryQueue(call(i), NOW, 5);
              } while (queued == Queued.RACED);
              return queued;
            });

    assertThat(results).filteredOn(Queued.ADDED::equals).hasSize(5);
  }

  @Test
  void anAnswerOrExpiryFreesTheSendersRoom() {
    ApprovalRequest first = queue(call(1));
    assertThat(tryQueue(call(2), NOW, 1)).isEqualTo(Queued.FULL);

    store().answer(answered(first, Status.APPROVED), NOW);
    assertThat(tryQueue(call(2), NOW, 1)).isEqualTo(Queued.ADDED);
    assertThat(tryQueue(call(3), EXPIRY, 1)).isEqualTo(Queued.ADDED);
  }

  @Test
  void ofRacingAnswersOneCounts() {
    ApprovalRequest request = queue(call(1));

    assertThat(race(8, i -> store().answer(answered(request, Status.REJECTED), NOW)))
        .containsOnlyOnce(true);
  }

  @Test
  void ofRacingRepeatsOneSpendsTheApproval() {
    ApprovalRequest approved = answered(queue(call(1)), Status.APPROVED);
    assertThat(store().collect(approved, NOW)).as("while pending").isFalse();
    store().answer(approved, NOW);

    assertThat(race(12, i -> store().collect(approved, NOW))).containsOnlyOnce(true);
    assertThat(store().findOpen(call(1), NOW)).isEmpty();
    assertThat(store().list(tenant, Status.USED, null, 10, EXPIRY))
        .containsExactly(Requests.collected(approved));
  }

  @Test
  void whatHasExpiredIsNeitherAnsweredNorSpent() {
    ApprovalRequest pending = queue(call(1));
    ApprovalRequest approved = answered(queue(call(2)), Status.APPROVED);
    store().answer(approved, NOW);

    assertThat(store().answer(answered(pending, Status.APPROVED), EXPIRY)).isFalse();
    assertThat(store().collect(approved, EXPIRY)).isFalse();
    assertThat(store().findOpen(call(2), EXPIRY)).isEmpty();
    assertThat(store().list(tenant, Status.PENDING, null, 10, EXPIRY)).isEmpty();
    assertThat(store().list(tenant, Status.EXPIRED, null, 10, EXPIRY)).hasSize(2);
    assertThat(tryQueue(call(2), EXPIRY, 5)).isEqualTo(Queued.ADDED);
  }

  @Test
  void listingGoesOnAfterARequestWithoutGapsThoughTimesAreEqual() {
    IntStream.range(0, 5).forEach(i -> tryQueue(call(i), NOW.plusMillis(i / 4), 5));
    List<ApprovalRequest> all = store().list(tenant, Status.PENDING, null, 10, NOW);

    assertThat(all).hasSize(5);
    assertThat(all.get(0).call().arguments()).containsEntry("value", 4);
    assertThat(store().list(tenant, Status.PENDING, all.get(1), 2, NOW))
        .isEqualTo(all.subList(2, 4));
  }

  @Test
  void cleaningUpForgetsOnlyWhatIsOld() {
    ApprovalRequest old = queue(call(1));
    tryQueue(call(2), NOW.plusSeconds(1), 5);

    store().deleteExpiredBefore(EXPIRY.plusMillis(1));

    assertThat(store().find(tenant, old.id(), NOW)).isEmpty();
    assertThat(store().findOpen(call(2), NOW)).isPresent();
  }

  BoundCall call(Object value) {
    return BoundCall.of(
        PolicyPrincipal.builder("support").tenantId(tenant).build(),
        ToolInvocation.of(
            ToolCall.of("agent", "pay", new ToolCall.Sender("http", "support"))
                .withArguments(Map.of("value", value))));
  }

  private ApprovalRequest queue(BoundCall call) {
    ApprovalRequest request = Requests.pending(call, "Moves money", NOW, EXPIRY);
    assertThat(store().queue(call, request, 5)).isEqualTo(Queued.ADDED);
    return request;
  }

  private Queued tryQueue(BoundCall call, Instant now, int maxPending) {
    return store().queue(call, Requests.pending(call, null, now, now.plusSeconds(60)), maxPending);
  }

  private static ApprovalRequest answered(ApprovalRequest request, Status answer) {
    return Requests.answered(request, answer, "manager", "Seen", NOW, EXPIRY);
  }
}
