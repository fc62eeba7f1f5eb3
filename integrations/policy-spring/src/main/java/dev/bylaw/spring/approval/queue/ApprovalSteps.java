package dev.bylaw.spring.approval.queue;

import dev.bylaw.PolicyPrincipal;
import dev.bylaw.ToolCall;
import dev.bylaw.spring.AuditRecord.ApprovalChanged;
import dev.bylaw.spring.AuditRecord.ApprovalChanged.Step;
import dev.bylaw.spring.approval.ApprovalEvent;
import dev.bylaw.spring.approval.ApprovalRequest;
import dev.bylaw.spring.approval.ApprovalRequest.RequestedCall;
import dev.bylaw.spring.enforce.Auditor;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.context.ApplicationEventPublisher;

/** Times the steps of approvals, and tells the audit sinks and the application of each. */
final class ApprovalSteps {
  private static final Log log = LogFactory.getLog(ApprovalSteps.class);

  private final InstantSource clock;
  private final Auditor auditor;
  private final ApplicationEventPublisher events;

  ApprovalSteps(InstantSource clock, Auditor auditor, ApplicationEventPublisher events) {
    this.clock = clock;
    this.auditor = auditor;
    this.events = events;
  }

  /** The time, as precisely as every store keeps it. */
  Instant now() {
    return clock.instant().truncatedTo(ChronoUnit.MILLIS);
  }

  /** Announces a step that is already stored. */
  void taken(Step step, PolicyPrincipal by, ApprovalRequest request) {
    String comment = step == Step.USED ? null : request.comment();
    auditor.record(
        new ApprovalChanged(now(), by, toolCall(request.call()), request.id(), step, comment));
    try {
      events.publishEvent(
          switch (step) {
            case REQUESTED -> new ApprovalEvent.Requested(request);
            case APPROVED -> new ApprovalEvent.Approved(request);
            case REJECTED -> new ApprovalEvent.Rejected(request);
            case USED -> new ApprovalEvent.Used(request);
          });
    } catch (RuntimeException failure) {
      // A chat that is down must not hide the id from the caller, nor waste a spent approval.
      log.error("A listener failed on approval " + request.id() + " being " + step, failure);
    }
  }

  private static ToolCall toolCall(RequestedCall call) {
    ToolCall.Sender sender = new ToolCall.Sender(call.channelId(), call.senderId());
    return ToolCall.of(call.agentId(), call.toolName(), sender)
        .withCommand(call.command())
        .withArguments(call.arguments());
  }
}
