package dev.bylaw.spring.internal.audit;

import dev.bylaw.Call;
import dev.bylaw.Decision;
import dev.bylaw.ToolCall;
import dev.bylaw.spring.AuditRecord;
import dev.bylaw.spring.AuditSink;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;

/**
 * Writes each record as one line of JSON to the logger {@code policy.audit}: allowed requests and
 * actions at DEBUG, and everything else at INFO.
 */
public final class AuditLog implements AuditSink {
  private static final Log log = LogFactory.getLog("policy.audit");

  private final AuditFormat format;

  /** Creates the sink. */
  public AuditLog(AuditFormat format) {
    this.format = format;
  }

  @Override
  public boolean wants(Call call, Decision decision) {
    return isRoutine(call, decision) ? log.isDebugEnabled() : log.isInfoEnabled();
  }

  @Override
  public void record(AuditRecord record) {
    if (record instanceof AuditRecord.Decided decided
        && isRoutine(decided.call(), decided.decision())) {
      log.debug(format.line(record));
    } else if (log.isInfoEnabled()) {
      log.info(format.line(record));
    }
  }

  private static boolean isRoutine(Call call, Decision decision) {
    return decision.permitted() && !(call instanceof ToolCall);
  }
}
