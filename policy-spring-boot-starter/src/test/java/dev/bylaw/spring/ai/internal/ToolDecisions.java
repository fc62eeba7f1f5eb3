package dev.bylaw.spring.ai.internal;

import dev.bylaw.ToolCall;
import dev.bylaw.spring.AuditRecord;
import dev.bylaw.spring.AuditSink;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Keeps the decisions on tool calls, each as {@code sender channel tool outcome}. */
public final class ToolDecisions implements AuditSink {
  private final List<String> lines = new CopyOnWriteArrayList<>();

  public List<String> lines() {
    return lines;
  }

  @Override
  public void record(AuditRecord record) {
    if (record instanceof AuditRecord.Decided decided && record.call() instanceof ToolCall call) {
      lines.add(
          String.join(
              " ",
              call.sender().senderId(),
              call.sender().channelId(),
              call.toolName(),
              decided.decision().outcome().toString()));
    }
  }
}
