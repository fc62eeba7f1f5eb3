package dev.bylaw.spring.audit;

import static java.util.concurrent.CompletableFuture.delayedExecutor;

import dev.bylaw.Call;
import dev.bylaw.Decision;
import dev.bylaw.Outcome;
import dev.bylaw.ToolCall;
import dev.bylaw.spring.AuditRecord;
import dev.bylaw.spring.AuditSink;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * Writes each record as one line of JSON to the logger {@code policy.audit}: allowed requests and
 * actions at DEBUG, and everything else at INFO. A flood of equal refusals becomes a count.
 */
public final class AuditLog implements AuditSink, AutoCloseable {
  private static final Log log = LogFactory.getLog("policy.audit");

  private final AuditFormat format;
  private final Floods floods;

  /** Creates the sink. */
  public AuditLog(AuditFormat format) {
    this(format, delayedExecutor(Floods.WINDOW.toMillis(), TimeUnit.MILLISECONDS, Runnable::run));
  }

  AuditLog(AuditFormat format, Executor afterWindow) {
    this.format = format;
    this.floods = new Floods(count -> log.info(format.line(count)), afterWindow);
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
      ObjectNode line = format.tree(record);
      if (!(record instanceof AuditRecord.Decided decided
          && !decided.granted()
          && floods.folds(line, decided.decision().outcome() == Outcome.RATE_LIMITED))) {
        log.info(format.line(line));
      }
    }
  }

  /** Writes the counts that are still open. */
  @Override
  public void close() {
    floods.flush();
  }

  private static boolean isRoutine(Call call, Decision decision) {
    return decision.permitted() && !(call instanceof ToolCall);
  }
}
