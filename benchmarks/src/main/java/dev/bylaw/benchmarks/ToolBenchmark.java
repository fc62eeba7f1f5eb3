package dev.bylaw.benchmarks;

import dev.bylaw.Decision;
import dev.bylaw.PolicyDecision;
import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.ToolCall;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Warmup;
import tools.jackson.databind.JsonNode;

/** Tool rules over real commands: a plain regex loop, and Bylaw on text and on parsed shell. */
@SuppressWarnings("NullAway.Init")
// The shell parser is much code, which takes the compiler long to finish.
@Warmup(iterations = 10, time = 1)
public class ToolBenchmark extends Timed {
  @Param({"50", "500"})
  public int rules;

  private final ToolCall[] calls = ToolWorkload.calls();
  private final PolicyPrincipal caller = PolicyPrincipal.builder("user").build();
  private RegexLoop loop;
  private PolicyEngine text;
  private PolicyEngine shell;

  /** On text the answers must be the same. Parsing the shell finds more, so it may be stricter. */
  @Setup
  public void prepare() {
    JsonNode policy = ToolWorkload.policy(rules);
    loop = new RegexLoop(policy);
    text = ToolWorkload.engine(policy, "text");
    shell = ToolWorkload.engine(policy, "shell");
    for (int i = 0; i < INPUTS; i++) {
      PolicyDecision expected = loop.decide(calls[i]);
      Decision actual = text.decide(caller, calls[i]);
      agree(actual.toPolicyDecision().allowed(), expected.allowed(), i);
      agree(actual.toPolicyDecision().requiresApproval(), expected.requiresApproval(), i);
      agree(actual.warnings().equals(expected.warnings()), true, i);
      agree(shell.decide(caller, calls[i]).outcome().compareTo(actual.outcome()) >= 0, true, i);
    }
  }

  @Benchmark
  public PolicyDecision loop() {
    return loop.decide(calls[next()]);
  }

  @Benchmark
  public Decision text() {
    return text.decide(caller, calls[next()]);
  }

  @Benchmark
  public Decision shell() {
    return shell.decide(caller, calls[next()]);
  }
}
