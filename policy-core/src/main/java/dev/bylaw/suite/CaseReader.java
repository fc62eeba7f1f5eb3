package dev.bylaw.suite;

import dev.bylaw.internal.compile.Sources;
import dev.bylaw.internal.syntax.Fields;
import dev.bylaw.internal.syntax.InvalidInput;
import dev.bylaw.internal.syntax.JsonTree;
import dev.bylaw.internal.syntax.Node;
import dev.bylaw.internal.syntax.Problems;
import dev.bylaw.model.Position;
import dev.bylaw.model.Problem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.Resource;

/**
 * Reads calls from suites, JSON and audit logs. It reads what it can, and collects what is wrong,
 * so use a result only after a look at {@link #errors}. Not thread-safe.
 */
public final class CaseReader {
  private static final String RECORD_START = "{\"time\":";
  private static final String NOT_ONE = "expected one JSON object a line";

  private final Problems problems = new Problems();
  private final CaseSyntax syntax = new CaseSyntax(problems);
  private int skippedLines;

  /** Reads a call without the further keys of a case, such as {@code time}. */
  public Optional<Case> call(String json) {
    return attempt(() -> {
      Node node = parse("call", 1, json, "Send one call, as a JSON object");
      new Fields(node, "a call", CaseSyntax.CALL_KEYS, problems);
      return syntax.read(node, false);
    });
  }

  /** Reads a line that holds a case as JSON. Its source and number are for positions. */
  public Optional<Case> line(String source, int number, String line) {
    return attempt(() -> syntax.read(parse(source, number, line, NOT_ONE), false));
  }

  /**
   * Like {@link #line}, and reads an audit record too: bare, after a log line's prefix, or as the
   * message of a structured log. A log's other lines are {@linkplain #skippedLines skipped}.
   */
  public Optional<Case> logLine(String source, int number, String line) {
    return attempt(() -> {
      Case found = find(source, number, line);
      skippedLines += found == null ? 1 : 0;
      return found;
    });
  }

  /** Returns a suite file, or those under a folder. */
  public List<Resource> suitesUnder(Path path) {
    return attempt(() -> Sources.under(path)).orElse(List.of());
  }

  /** Reads the cases of a suite, scenario by scenario. */
  public List<List<Case>> scenarios(Resource suite) {
    return Scenario.readAll(suite, problems).stream()
        .map(scenario -> scenario.cases().stream().map(Expectation::subject).toList())
        .toList();
  }

  /** What was wrong with all that has been read, by file and line. */
  public List<Problem> errors() {
    return problems.errors();
  }

  /** How many lines of a log held no call. */
  public int skippedLines() {
    return skippedLines;
  }

  private @Nullable Case find(String source, int number, String line) {
    int afterPrefix = line.contains("policy.audit") ? line.indexOf(RECORD_START) : -1;
    int start = line.stripLeading().startsWith("{") ? 0 : afterPrefix;
    if (start < 0) {
      return null;
    }
    Node.Mapping json = parse(source, number, line.substring(start), NOT_ONE).mapping("a call");
    // A record has a message too, if the deny that decided has one.
    boolean isRecord =
        json.get("outcome") != null
            && CaseSyntax.CALL_KEYS.stream().anyMatch(key -> json.get(key) != null);
    if (json.get("message") instanceof Node.Scalar message
        && (!isRecord
            || (message.value().startsWith(RECORD_START)
                && !line.startsWith(RECORD_START, start)))) {
      String text = message.value();
      return text.startsWith(RECORD_START) ? find(source, number, text) : null;
    }
    if (json.get("repeated") != null) {
      return null;
    }
    if (json.get("outcome") == null) {
      return json.get("approval") != null ? null : syntax.read(json, false);
    }
    List<Node.Entry> call = new ArrayList<>(json.entries());
    call.removeIf(it -> !it.key().equals("time") && !CaseSyntax.CALL_KEYS.contains(it.key()));
    return syntax.read(new Node.Mapping(call, json.position()), true);
  }

  private <T> Optional<T> attempt(Supplier<@Nullable T> reader) {
    return Optional.ofNullable(problems.<T>attempt(reader));
  }

  private static Node parse(String source, int line, String json, String ifNotOne) {
    List<Node> values = JsonTree.parse(source, json, line);
    if (values.size() != 1) {
      throw new InvalidInput(new Position(source, line, 1), ifNotOne);
    }
    return values.get(0);
  }
}
