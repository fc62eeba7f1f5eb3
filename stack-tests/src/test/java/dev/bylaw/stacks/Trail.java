package dev.bylaw.stacks;

import dev.bylaw.Action;
import dev.bylaw.Request;
import dev.bylaw.ToolCall;
import dev.bylaw.spring.AuditRecord;
import dev.bylaw.spring.AuditSink;
import dev.bylaw.spring.NeverBlocks;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** An audit sink that remembers each decision in a few words, and the thread that made it. */
final class Trail implements AuditSink, NeverBlocks {

  private final List<String> lines = new CopyOnWriteArrayList<>();
  private volatile Thread thread;

  @Override
  public void record(AuditRecord record) {
    if (record instanceof AuditRecord.Decided decided) {
      String name =
          switch (decided.call()) {
            case ToolCall tool -> tool.toolName();
            case Action action -> action.name();
            case Request request -> request.method() + " " + request.path();
          };
      thread = Thread.currentThread();
      lines.add(name + " " + decided.decision().outcome());
    }
  }

  /** Returns and forgets lines such as {@code GET /orders allow}. */
  List<String> take() {
    List<String> taken = List.copyOf(lines);
    lines.clear();
    return taken;
  }

  Thread lastThread() {
    return thread;
  }
}
