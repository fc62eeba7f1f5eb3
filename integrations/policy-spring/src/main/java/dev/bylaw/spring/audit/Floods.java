package dev.bylaw.spring.audit;

import dev.bylaw.spring.support.Digests;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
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
  private Map<String, Flood> floods = new HashMap<>();

  private static final class Flood {
    int count;
    @Nullable ObjectNode summary;
  }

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
      if (floods.isEmpty()) {
        afterWindow.execute(this::flush);
      }
      Flood flood =
          floods.size() < MOST_KINDS
              ? floods.computeIfAbsent(key, it -> new Flood())
              : floods.get(key);
      if (flood == null || ++flood.count <= WRITTEN) {
        return false;
      }
      flood.summary = flood.summary != null ? flood.summary : summaryOf(line);
      return true;
    }
  }

  /** Writes the counts, and begins a new window. */
  void flush() {
    Map<String, Flood> ended;
    synchronized (this) {
      ended = floods;
      floods = new HashMap<>();
    }
    for (Flood flood : ended.values()) {
      if (flood.summary != null) {
        summaries.accept(flood.summary.put("repeated", flood.count - WRITTEN));
      }
    }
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
