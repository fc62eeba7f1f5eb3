package dev.bylaw.spring.enforce;

import dev.bylaw.Call;
import dev.bylaw.Decision;
import dev.bylaw.spring.AuditRecord;
import dev.bylaw.spring.AuditSink;
import dev.bylaw.spring.CallContext;
import dev.bylaw.spring.PolicyResult;
import java.time.InstantSource;
import java.util.List;
import java.util.function.Supplier;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.security.authentication.AuthenticationCredentialsNotFoundException;
import org.springframework.security.authorization.AuthorizationEventPublisher;
import org.springframework.security.core.Authentication;
import org.springframework.util.function.SingletonSupplier;

/**
 * Hands records to every audit sink, so that one sink's failure affects nothing else, and publishes
 * Spring Security's authorization events.
 */
public final class Auditor {
  private static final Log log = LogFactory.getLog(Auditor.class);

  private final SingletonSupplier<AuditSink[]> sinks;
  private final InstantSource clock;
  private final AuthorizationEventPublisher events;

  /** Creates an auditor that looks up its sinks on first use, since a sink may need a guard. */
  public Auditor(
      Supplier<List<AuditSink>> sinks, InstantSource clock, AuthorizationEventPublisher events) {
    this.sinks = SingletonSupplier.of(() -> sinks.get().toArray(AuditSink[]::new));
    this.clock = clock;
    this.events = events;
  }

  /** Records a step of an approval. */
  public void record(AuditRecord.ApprovalChanged record) {
    for (AuditSink sink : sinks.obtain()) {
      try {
        sink.record(record);
      } catch (RuntimeException e) {
        failed(sink, e);
      }
    }
  }

  void decided(CallContext context, Call call, Object secured, Verdict verdict) {
    Decision decision = verdict.decision();
    boolean granted = verdict instanceof Verdict.Granted;
    AuditRecord record = null;
    for (AuditSink sink : sinks.obtain()) {
      try {
        if (sink.wants(call, decision)) {
          record = record != null ? record : recordOf(context, call, verdict);
          if (sink instanceof RequestSink ofRequests) {
            ofRequests.record(record, context.request());
          } else {
            sink.record(record);
          }
        }
      } catch (RuntimeException e) {
        failed(sink, e);
      }
    }
    events.publishAuthorizationEvent(
        () -> authentication(context), secured, new PolicyResult(decision, granted));
  }

  private AuditRecord recordOf(CallContext by, Call call, Verdict verdict) {
    boolean granted = verdict instanceof Verdict.Granted;
    return new AuditRecord.Decided(
        clock.instant(),
        by.principal().unwrap(),
        call,
        verdict.decision(),
        granted,
        verdict.approvalId());
  }

  /** Throws when there is none, as the suppliers in Spring Security's own events do. */
  private static Authentication authentication(CallContext context) {
    Authentication authentication = context.authentication();
    if (authentication == null) {
      throw new AuthenticationCredentialsNotFoundException("The caller has no Authentication");
    }
    return authentication;
  }

  private static void failed(AuditSink sink, RuntimeException failure) {
    log.error("The audit sink " + sink.getClass().getName() + " lost a record", failure);
  }
}
