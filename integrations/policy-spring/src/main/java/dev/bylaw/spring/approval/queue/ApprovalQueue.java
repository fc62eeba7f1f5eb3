package dev.bylaw.spring.approval.queue;

import static dev.bylaw.spring.approval.Approvals.MAX_COMMENT_LENGTH;
import static dev.bylaw.spring.approval.Approvals.MAX_PAGE_LENGTH;
import static dev.bylaw.spring.approval.Approvals.MAX_PAGE_SIZE;

import dev.bylaw.Decision;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.ToolCall;
import dev.bylaw.spring.AuditRecord.ApprovalChanged;
import dev.bylaw.spring.AuditRecord.ApprovalChanged.Change;
import dev.bylaw.spring.approval.ApprovalEvent;
import dev.bylaw.spring.approval.ApprovalNotFoundException;
import dev.bylaw.spring.approval.ApprovalNotPendingException;
import dev.bylaw.spring.approval.ApprovalRequest;
import dev.bylaw.spring.approval.ApprovalRequest.RequestedCall;
import dev.bylaw.spring.approval.ApprovalRequest.Status;
import dev.bylaw.spring.approval.ApprovalStore;
import dev.bylaw.spring.approval.Approvals.Backlog;
import dev.bylaw.spring.approval.Approvals.Page;
import dev.bylaw.spring.call.CallIdentity;
import dev.bylaw.spring.call.Entities;
import dev.bylaw.spring.enforce.Auditor;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.util.Assert;

/**
 * The life of approval requests: it stores each change, and then tells the audit sinks and the
 * application. It decides nothing; the guards on either side of it do.
 */
public final class ApprovalQueue {
  private static final Log log = LogFactory.getLog(ApprovalQueue.class);
  private static final Pattern ID = Pattern.compile("[0-9a-f-]{36}");

  private final ApprovalStore store;
  private final Limits limits;
  private final Entities entities;
  private final InstantSource clock;
  private final Auditor auditor;
  private final ApplicationEventPublisher events;

  /**
   * What bounds the queue.
   *
   * @param expireAfter how long a request waits for an answer, and then an approval for its call
   * @param maxPending the most pending requests of one sender
   */
  public record Limits(Duration expireAfter, int maxPending) {}

  /** Creates a queue over a store. */
  public ApprovalQueue(
      ApprovalStore store,
      Limits limits,
      Entities entities,
      InstantSource clock,
      Auditor auditor,
      ApplicationEventPublisher events) {
    this.store = store;
    this.limits = limits;
    this.entities = entities;
    this.clock = clock;
    this.auditor = auditor;
    this.events = events;
  }

  /** Forgets the requests whose time has been up for longer than this. */
  public void cleanUp(Duration retention) {
    store.deleteExpiredBefore(now().minus(retention));
  }

  CallIdentity identify(PolicyPrincipal sender, ToolCall bound, ToolCall judged) {
    return CallIdentity.of(sender.tenantId(), bound, judged, entities);
  }

  /** Finds the call's open request or queues one. It is empty if another thread was in the way. */
  Optional<ApprovalRequest> open(Asking asking, PolicyPrincipal sender, Decision decision) {
    String own = asking.call().digest();
    Optional<ApprovalRequest> first = store.findOpen(own, now());
    return store
        .findOpen(asking.secondDigest(), now())
        .or(() -> first.filter(asking::isCoveredBy))
        .or(() -> queue(asking, first.isEmpty() ? own : asking.secondDigest(), sender, decision));
  }

  private Optional<ApprovalRequest> queue(
      Asking asking, String digest, PolicyPrincipal sender, Decision decision) {
    CallIdentity call = asking.call();
    Instant now = now();
    ApprovalRequest request =
        new ApprovalRequest(
            UUID.randomUUID().toString(),
            Status.PENDING,
            call.tenantId(),
            call.shown().get().within(asking.conversationId(), asking.sent()),
            asking.reason(),
            now,
            now.plus(limits.expireAfter()),
            null,
            null,
            null,
            asking.needs(),
            List.of());
    return switch (store.queue(request, digest, call.sender(), limits.maxPending())) {
      case ADDED -> {
        announce(Change.REQUESTED, request, sender, decision);
        yield Optional.of(request);
      }
      case RACED -> Optional.empty();
      case SENDER_FULL ->
          throw new FullException(
              "the sender has reached policy.approvals.max-pending, or its share of the store");
      case TENANT_FULL -> throw new FullException("the tenant has used its share of the store");
    };
  }

  /** The tenant is asked of what a store returns too, since a database may take two ids for one. */
  Optional<ApprovalRequest> find(String tenantId, String id) {
    return ID.matcher(id).matches()
        ? store.find(tenantId, id, now()).filter(request -> request.tenantId().equals(tenantId))
        : Optional.empty();
  }

  /** Pages count only what is readable, so their edges tell nothing of the rest. */
  Page list(
      String tenantId, Status status, int page, int size, Predicate<ApprovalRequest> readable) {
    Pager pager = new Pager(page, size);
    try (Stream<ApprovalRequest> all = store.list(tenantId, status, now())) {
      boolean hasNext =
          all.filter(request -> request.tenantId().equals(tenantId) && readable.test(request))
              .anyMatch(request -> !pager.offer(request));
      return new Page(List.copyOf(pager.content), page, size, hasNext);
    }
  }

  Backlog backlog(
      String tenantId, @Nullable String from, int size, Predicate<ApprovalRequest> readable) {
    OldestFirst page = new OldestFirst(from, size);
    try (Stream<ApprovalRequest> all = store.list(tenantId, Status.PENDING, now())) {
      all.filter(it -> it.tenantId().equals(tenantId) && readable.test(it)).forEach(page::offer);
    }
    return page.backlog();
  }

  ApprovalRequest answer(
      ApprovalRequest request,
      Status answer,
      @Nullable String comment,
      PolicyPrincipal by,
      Decision allowed) {
    Assert.isTrue(
        comment == null || (comment.length() <= MAX_COMMENT_LENGTH && comment.indexOf(0) < 0),
        "A comment holds at most " + MAX_COMMENT_LENGTH + " characters, and no NUL");
    String person = Objects.requireNonNull(by.id());
    // Each round that is lost has added an approver, and a request takes only so many.
    for (ApprovalRequest seen = request;
        ;
        seen = find(request.tenantId(), request.id()).orElseThrow(ApprovalNotFoundException::new)) {
      if (seen.status() != Status.PENDING) {
        throw new ApprovalNotPendingException(seen.status());
      }
      if (answer == Status.APPROVED && !seen.awaits(person)) {
        return seen;
      }
      Instant now = now();
      ApprovalRequest answered = answered(seen, answer, person, comment, now);
      if (store.answer(answered, now)) {
        Change change = answer == Status.APPROVED ? Change.APPROVED : Change.REJECTED;
        audit(change, answered, comment, by, allowed);
        if (answered.status() != Status.PENDING) {
          publish(change, answered);
        }
        return answered;
      }
    }
  }

  private ApprovalRequest answered(
      ApprovalRequest request,
      Status answer,
      String person,
      @Nullable String comment,
      Instant now) {
    List<String> approvers = new ArrayList<>(request.approvedBy());
    if (answer == Status.APPROVED) {
      approvers.add(person);
    }
    boolean settled = answer == Status.REJECTED || request.isMetBy(approvers);
    return new ApprovalRequest(
        request.id(),
        settled ? answer : Status.PENDING,
        request.tenantId(),
        request.call(),
        request.reason(),
        request.requestedAt(),
        now.plus(limits.expireAfter()),
        settled ? person : null,
        settled ? now : null,
        settled ? comment : null,
        request.needs(),
        approvers);
  }

  /** Closes an answered request. Of all who race, one gets true. */
  boolean collect(ApprovalRequest answered, PolicyPrincipal sender, Decision decision) {
    boolean won = store.collect(answered, now());
    if (won && answered.status() == Status.APPROVED) {
      announce(Change.USED, answered.collected(), sender, decision);
    }
    return won;
  }

  /** The time, as precisely as every store keeps it. */
  private Instant now() {
    return clock.instant().truncatedTo(ChronoUnit.MILLIS);
  }

  private void announce(
      Change change, ApprovalRequest request, PolicyPrincipal by, Decision under) {
    audit(change, request, null, by, under);
    publish(change, request);
  }

  private void audit(
      Change change,
      ApprovalRequest request,
      @Nullable String comment,
      PolicyPrincipal by,
      Decision under) {
    RequestedCall shown = request.call();
    var sender = new ToolCall.Sender(shown.channelId(), shown.senderId());
    ToolCall call =
        ToolCall.of(shown.agentId(), shown.toolName(), sender)
            .withCommand(shown.command())
            .withArguments(shown.arguments())
            .withConversationId(shown.conversationId());
    auditor.record(
        new ApprovalChanged(
            now(), by.unwrap(), call, request.id(), change, comment, under.version()));
  }

  private void publish(Change change, ApprovalRequest request) {
    try {
      events.publishEvent(
          switch (change) {
            case REQUESTED -> new ApprovalEvent.Requested(request);
            case APPROVED -> new ApprovalEvent.Approved(request);
            case REJECTED -> new ApprovalEvent.Rejected(request);
            case USED -> new ApprovalEvent.Used(request);
          });
    } catch (RuntimeException failure) {
      // A chat that is down must not hide the id from the caller, nor waste a spent approval.
      log.error("A listener failed on approval " + request.id() + " being " + change, failure);
    }
  }

  /** The sender or its tenant has no room for another request. */
  static final class FullException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    FullException(String detail) {
      super(detail, null, false, false);
    }
  }

  /**
   * Cuts a run of requests into pages, and keeps one. A page ends when it has its number of
   * requests or its amount of text. No call is ever cut short, since an approver must see all that
   * will run.
   */
  private static final class Pager {
    private final int wanted;
    private final int size;
    private final List<ApprovalRequest> content = new ArrayList<>();
    private int page;
    private int count;
    private long length;

    Pager(int wanted, int size) {
      Assert.isTrue(wanted >= 0, "page must not be negative");
      Assert.isTrue(size > 0 && size <= MAX_PAGE_SIZE, "size must be from 1 to " + MAX_PAGE_SIZE);
      this.wanted = wanted;
      this.size = size;
    }

    /** Takes the next request, or returns false if it comes after the wanted page. */
    boolean offer(ApprovalRequest request) {
      long added = CallSize.of(request.call()).length();
      if (count == size || (count > 0 && length + added > MAX_PAGE_LENGTH)) {
        if (page == wanted) {
          return false;
        }
        page++;
        count = 0;
        length = 0;
      }
      count++;
      length += added;
      if (page == wanted) {
        content.add(request);
      }
      return true;
    }
  }
}
