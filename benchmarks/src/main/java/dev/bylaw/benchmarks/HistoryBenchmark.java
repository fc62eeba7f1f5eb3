package dev.bylaw.benchmarks;

import dev.bylaw.Decision;
import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.ToolCall;
import dev.bylaw.load.PolicyLoader;
import dev.bylaw.load.PolicySource;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.springframework.util.Assert;

/**
 * A test of labels, in conversations of different lengths. The tool that it looks for is never
 * among the ten that were called, so no search ends early.
 */
@SuppressWarnings("NullAway.Init")
public class HistoryBenchmark extends Timed {

  private static final String POLICY =
      """
      tools:
        catalog:
          - {name: fetch, labels: untrusted}
          - {name: "read*", labels: internal}
          - {name: sendMail, labels: outbound}
        policies:
          - id: assistant
            rules:
              - id: leak
                match: {labels: outbound, condition: "history.any(c, c.labels.contains('untrusted'))"}
                action: deny
              - id: as-quoted
                match: {toolName: pay, condition: "not history.any(c, c.result.price == arguments.amount)"}
                action: deny
      """;

  private final PolicyPrincipal user = PolicyPrincipal.builder("ann").build();
  private final ToolCall mail = call("sendMail");
  private PolicyEngine engine;

  @Param({"10", "1000"})
  public int calls;

  /** The second rule has each of the calls kept on its own. */
  @Setup
  public void converse() {
    engine = new PolicyLoader().add(new PolicySource("history.yml", POLICY)).load();
    for (int i = 0; i < calls; i++) {
      Assert.state(engine.decide(user, call("read" + i % 10)).permitted(), "A call was refused");
    }
    Assert.state(labels().permitted(), "The mail was refused");
  }

  /** A preview, so that the conversation keeps its length. */
  @Benchmark
  public Decision labels() {
    return engine.preview(user, mail);
  }

  private static ToolCall call(String tool) {
    return ToolCall.of("assistant", tool, new ToolCall.Sender("chat", "ann"))
        .withConversationId("chat");
  }
}
