package dev.bylaw.spring.enforce;

import dev.bylaw.Call;
import dev.bylaw.Decision;
import dev.bylaw.spring.AuditRecord;
import dev.bylaw.spring.AuditSink;
import dev.bylaw.spring.PolicyResult;
import java.time.InstantSource;
import java.util.List;
import java.util.function.Supplier;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;

/** Hands records to every audit sink, so that one sink's failure affects nothing else. */
public final class Auditor {
  private static final Log log = LogFactory.getLog(Auditor.class);

  private final SingletonSupplier<AuditSink[]> sinks;
  private final InstantSource clock;

  /** Creates an auditor that looks up its sinks on first use, since a sink may need a guard. */
  public Auditor(Supplier<List<AuditSink>> sinks, InstantSource clock) {
    this.sinks = SingletonSupplier.of(() -> sinks.get().toArray(AuditSink[]::new));
    this.clock = clock;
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

  void decided(
      Supplier<Caller> caller, Call call, PolicyResult result, @Nullable String approvalId) {
    Decision decision = result.getDecision();
    AuditRecord record = null;
    for (AuditSink sink : sinks.obtain()) {
      try {
        if (sink.wants(call, decision)) {
          if (record == null) {
            record =
                new AuditRecord.Decided(
                    clock.instant(),
                    caller.get().principal(),
                    call,
                    decision,
                    result.isGranted(),
                    approvalId);
          }
          sink.record(record);
        }
      } catch (RuntimeException e) {
        failed(sink, e);
      }
    }
  }

  private static void failed(AuditSink sink, RuntimeException failure) {
    log.error("The audit sink " + sink.getClass().getName() + " lost a record", failure);
  }
}
