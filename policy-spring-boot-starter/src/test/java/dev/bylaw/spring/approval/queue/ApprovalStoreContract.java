package dev.bylaw.spring.approval.queue;

import static dev.bylaw.spring.cluster.Races.race;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.ApprovalNeed;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.ToolCall;
import dev.bylaw.spring.approval.ApprovalRequest;
import dev.bylaw.spring.approval.ApprovalRequest.Status;
import dev.bylaw.spring.approval.ApprovalStore;
import dev.bylaw.spring.approval.ApprovalStore.Queued;
import dev.bylaw.spring.call.CallIdentity;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What every store guarantees. Each test has a tenant of its own, so that they can share one. */
abstract class ApprovalStoreContract {
  static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");
  static final Instant EXPIRY = NOW.plusSeconds(60);

  String tenant;

  @BeforeEach
  void chooseTenant() {
    tenant = UUID.randomUUID().toString();
  }

  abstract ApprovalStore store();

  @Test
  void aRequestReadsBackAsItWasQueued() {
    CallIdentity call =
        call(
            List.of(
                "\0 \ud800 é '; --",
                new BigDecimal("0.10000000000000000000010"),
                Map.of("k".repeat(60_000), true)));
    ApprovalRequest request = queue(call);

    assertThat(store().findOpen(call.digest(), NOW)).contains(request);
    assertThat(store().find(tenant, request.id(), NOW)).contains(request);
  }

  @Test
  void ofApproversWhoHaveSeenTheSameRequestOnlyOneAddsToIt() {
    CallIdentity call = call(1);
    ApprovalRequest request = approvedBy(Requests.pending(call, "Why", NOW, EXPIRY));
    store().queue(request, call.digest(), call.sender(), 1);

    List<Boolean> won = race(6, i -> store().answer(approvedBy(request, "boss" + i), NOW));

    assertThat(won).containsOnlyOnce(true);
    assertThat(store().findOpen(call.digest(), NOW))
        .contains(approvedBy(request, "boss" + won.indexOf(true)));
    assertThat(queue(store(), call(2), NOW, 1))
        .as("it is still pending")
        .isEqualTo(Queued.SENDER_FULL);
  }

  /** A chat's request that needs three people, and is still pending. */
  private static ApprovalRequest approvedBy(ApprovalRequest request, String... people) {
    return new ApprovalRequest(
        request.id(),
        Status.PENDING,
        request.tenantId(),
        request.call().within("chat é", new ApprovalRequest.Sent("pay", "{\"a\":1}")),
        request.reason(),
        NOW,
        EXPIRY,
        null,
        null,
        null,
        List.of(new ApprovalNeed("r", "Why", ApprovalNeed.By.OTHERS, 3)),
        List.of(people));
  }

  @Test
  void anotherTenantFindsAndListsNothing() {
    ApprovalRequest request = queue(call(1));

    assertThat(store().find("other", request.id(), NOW)).isEmpty();
    assertThat(store().list("other", Status.PENDING, NOW)).isEmpty();
  }

  @Test
  void aCommandOfAnyShapeReadsBack() {
    for (Object command : List.of("ls é", List.of("ls", List.of(1)), Map.of("run", "ls"), 7)) {
      ToolCall call = ToolCall.of("agent", "exec", new ToolCall.Sender("http", "support"));
      ApprovalRequest request =
          queue(
              Requests.identify(
                  PolicyPrincipal.builder("support").tenantId(tenant).build(),
                  call.withCommand(command)));

      assertThat(store().find(tenant, request.id(), NOW)).contains(request);
    }
  }

  @Test
  void tenantsAndIdsAreComparedExactly() {
    List<String> tenants =
        Stream.of("acme", "ACME", "acmé", "acme\u0301", "acme ", "ß", "ss", "😀", "😁", "東", "?")
            .map(name -> tenant + name)
            .toList();
    List<ApprovalRequest> requests =
        tenants.stream().map(each -> queue(call(each, "support", 1))).toList();

    for (ApprovalRequest request : requests) {
      String own = request.tenantId();
      assertThat(store().list(own, Status.PENDING, NOW)).containsExactly(request);
      assertThat(tenants)
          .filteredOn(each -> store().find(each, request.id(), NOW).isPresent())
          .containsExactly(own);
      assertThat(store().find(own, request.id().toUpperCase(Locale.ROOT), NOW)).isEmpty();
      assertThat(store().find(own, request.id() + " ", NOW)).isEmpty();
    }
  }

  @Test
  void anAnswerReadsBackInAnyScript() {
    ApprovalRequest request = queue(call(1));
    ApprovalRequest answered =
        Requests.answered(request, Status.APPROVED, "Zoë 東 ", "😀".repeat(1_000), NOW, EXPIRY);

    store().answer(answered, NOW);

    assertThat(store().find(tenant, request.id(), NOW)).contains(answered);
  }

  @Test
  void sendersWhoQueueAnswerAndSpendTogetherNeverFail() {
    assertThat(
            race(
                8,
                i -> {
                  for (int round = 0; round < 10; round++) {
                    CallIdentity call = call(tenant, "sender-" + i % 2, i);
                    Queued queued;
                    do {
                      queued = tryQueue(call, NOW, 5);
                    } while (queued == Queued.RACED);
                    ApprovalRequest approved =
                        answered(
                            store().findOpen(call.digest(), NOW).orElseThrow(), Status.APPROVED);
                    if (!store().answer(approved, NOW) || !store().collect(approved, NOW)) {
                      return false;
                    }
                  }
                  return true;
                }))
        .containsOnly(true);
  }

  @Test
  void racersQueueOneRequestForOneCall() {
    assertThat(race(12, i -> tryQueue(call(1), NOW, 5)))
        .containsOnlyOnce(Queued.ADDED)
        .doesNotContain(Queued.SENDER_FULL);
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
    assertThat(tryQueue(call(2), NOW, 1)).isEqualTo(Queued.SENDER_FULL);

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
    assertThat(store().findOpen(call(1).digest(), NOW)).isEmpty();
    assertThat(store().list(tenant, Status.USED, EXPIRY)).containsExactly(approved.collected());
  }

  @Test
  void whatHasExpiredIsNeitherAnsweredNorSpent() {
    ApprovalRequest pending = queue(call(1));
    ApprovalRequest approved = answered(queue(call(2)), Status.APPROVED);
    store().answer(approved, NOW);

    assertThat(store().answer(answered(pending, Status.APPROVED), EXPIRY)).isFalse();
    assertThat(store().collect(approved, EXPIRY)).isFalse();
    assertThat(store().findOpen(call(2).digest(), EXPIRY)).isEmpty();
    assertThat(store().list(tenant, Status.PENDING, EXPIRY)).isEmpty();
    assertThat(store().list(tenant, Status.EXPIRED, EXPIRY)).hasSize(2);
    assertThat(tryQueue(call(2), EXPIRY, 5)).isEqualTo(Queued.ADDED);
  }

  @Test
  void aLongListHasNoGapsThoughTimesAreEqual() {
    IntStream.range(0, 110).forEach(i -> tryQueue(call(i), NOW.plusMillis(i / 109), 110));
    List<ApprovalRequest> all = store().list(tenant, Status.PENDING, NOW).toList();

    assertThat(all).hasSize(110).doesNotHaveDuplicates();
    assertThat(all.get(0).call().arguments()).containsEntry("value", 109);
    assertThat(all.subList(1, 110))
        .isSortedAccordingTo(Comparator.comparing(ApprovalRequest::id).reversed());
  }

  @Test
  void cleaningUpForgetsOnlyWhatIsOld() {
    ApprovalRequest old = queue(call(1));
    tryQueue(call(2), NOW.plusSeconds(1), 5);

    store().deleteExpiredBefore(EXPIRY.plusMillis(1));

    assertThat(store().find(tenant, old.id(), NOW)).isEmpty();
    assertThat(store().findOpen(call(2).digest(), NOW)).isPresent();
  }

  CallIdentity call(Object value) {
    return call(tenant, "support", value);
  }

  static CallIdentity call(String tenant, String sender, Object value) {
    return Requests.identify(
        PolicyPrincipal.builder(sender).tenantId(tenant).build(),
        ToolCall.of("agent", "pay", new ToolCall.Sender("http", sender))
            .withArguments(Map.of("value", value)));
  }

  private ApprovalRequest queue(CallIdentity call) {
    ApprovalRequest request = Requests.pending(call, "Moves money", NOW, EXPIRY);
    assertThat(store().queue(request, call.digest(), call.sender(), 5)).isEqualTo(Queued.ADDED);
    return request;
  }

  private Queued tryQueue(CallIdentity call, Instant now, int maxPending) {
    return queue(store(), call, now, maxPending);
  }

  static Queued queue(ApprovalStore store, CallIdentity call, Instant now, int maxPending) {
    ApprovalRequest request = Requests.pending(call, null, now, now.plusSeconds(60));
    return store.queue(request, call.digest(), call.sender(), maxPending);
  }

  private static ApprovalRequest answered(ApprovalRequest request, Status answer) {
    return Requests.answered(request, answer, "manager", "Seen", NOW, EXPIRY);
  }
}
