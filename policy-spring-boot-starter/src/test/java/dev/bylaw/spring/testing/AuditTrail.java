package dev.bylaw.spring.testing;

import dev.bylaw.Action;
import dev.bylaw.Call;
import dev.bylaw.ToolCall;
import dev.bylaw.spring.AuditRecord;
import dev.bylaw.spring.AuditSink;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** An audit sink that remembers each decision in a few words. */
public final class AuditTrail implements AuditSink {
  private final List<String> lines = new CopyOnWriteArrayList<>();
  private final List<AuditRecord.Decided> records = new CopyOnWriteArrayList<>();

  @Override
  public void record(AuditRecord record) {
    if (record instanceof AuditRecord.Decided decided) {
      records.add(decided);
      lines.add(name(decided.call()) + " " + decided.decision().outcome());
    }
  }

  /** Lines such as {@code GET /orders allow}. */
  public List<String> lines() {
    return List.copyOf(lines);
  }

  public AuditRecord.Decided last() {
    return records.get(records.size() - 1);
  }

  public void clear() {
    lines.clear();
    records.clear();
  }

  private static String name(Call call) {
    if (call instanceof ToolCall tool) {
      return tool.toolName();
    }
    return call instanceof Action action ? action.name() : call.toString();
  }
}
