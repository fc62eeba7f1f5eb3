package dev.bylaw.cli;

import dev.bylaw.internal.syntax.Node;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A call on one line of input.
 *
 * @param audited whether it is a record of the audit log, which leaves some values out
 */
record LoggedCall(Node asCase, boolean audited) {
  private static final String RECORD_START = "{\"time\":";
  private static final Set<String> CALL_KEYS =
      Set.of("time", "request", "action", "tool", "principal");

  /**
   * Reads a call, or an audit record: bare, after a log line's prefix, or as the message of a
   * structured log. Returns null for a log's other lines.
   */
  static @Nullable LoggedCall parse(String name, String line, int number) {
    int start =
        line.stripLeading().startsWith("{")
            ? 0
            : line.contains("policy.audit") ? line.indexOf(RECORD_START) : -1;
    if (start < 0) {
      return null;
    }
    Node.Mapping json = Lines.json(name, line.substring(start), number).mapping("a call");
    if (json.get("message") instanceof Node.Scalar message) {
      return message.value().startsWith(RECORD_START) ? parse(name, message.value(), number) : null;
    }
    if (json.get("repeated") != null) {
      return null;
    }
    if (json.get("outcome") == null) {
      return json.get("approval") != null ? null : new LoggedCall(json, false);
    }
    List<Node.Entry> call =
        json.entries().stream().filter(entry -> CALL_KEYS.contains(entry.key())).toList();
    return new LoggedCall(new Node.Mapping(call, json.position()), true);
  }
}
