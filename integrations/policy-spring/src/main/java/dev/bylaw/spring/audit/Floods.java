package dev.bylaw.spring.audit;

import dev.bylaw.spring.support.Digests;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import tools.jackson.databind.node.ObjectNode;

/**
 * Counts the refusals that repeat an earlier one, so that a flood of them cannot fill the log.
 * Refusals that differ in anything but their time are each written, since each is evidence. Only a
 * limiter's are the same whatever the call, as it refuses the caller for calling at all.
 */
final class Floods {
  static final Duration WINDOW = Duration.ofSeconds(10);
  static final int WRITTEN = 10;

  private static final int MOST_KINDS = 10_000;
  private static final List<String> SUMMARY_KEYS = List.of("outcome", "by", "version");

  private final Consumer<ObjectNode> summaries;
  private final Executor afterWindow;
  private final Map<String, Integer> counts = new HashMap<>();
  private final Map<String, ObjectNode> folded = new HashMap<>();

  /** Takes what writes a count, and what runs a task once a window is over. */
  Floods(Consumer<ObjectNode> summaries, Executor afterWindow) {
    this.summaries = summaries;
    this.afterWindow = afterWindow;
  }

  /** Whether a refusal is counted, in place of being written. */
  boolean folds(ObjectNode line, boolean limited) {
    ObjectNode kind = limited ? summaryOf(line) : line.objectNode().setAll(line);
    kind.remove("time");
    String key = Digests.sha256(kind.toString());
    synchronized (this) {
      if (counts.isEmpty()) {
        afterWindow.execute(this::flush);
      }
      boolean counted = counts.size() < MOST_KINDS || counts.containsKey(key);
      int repeated = counted ? counts.merge(key, 1, Integer::sum) - WRITTEN : 0;
      if (repeated > 0) {
        folded.computeIfAbsent(key, first -> summaryOf(line)).put("repeated", repeated);
      }
      return repeated > 0;
    }
  }

  /** Writes the counts, and begins a new window. */
  void flush() {
    List<ObjectNode> ended;
    synchronized (this) {
      ended = List.copyOf(folded.values());
      folded.clear();
      counts.clear();
    }
    ended.forEach(summaries);
  }

  /** Who was refused, by what and since when. The lines that were written tell the rest. */
  private static ObjectNode summaryOf(ObjectNode line) {
    ObjectNode summary = line.objectNode().set("time", line.get("time"));
    SUMMARY_KEYS.stream().filter(line::has).forEach(key -> summary.set(key, line.get(key)));
    if (line.get("principal") instanceof ObjectNode principal) {
      summary.set("principal", line.objectNode().setAll(principal).retain("id", "tenantId"));
    } else if (line.path("request").has("remoteIp")) {
      summary.set("remoteIp", line.path("request").get("remoteIp"));
    }
    return summary;
  }
}
