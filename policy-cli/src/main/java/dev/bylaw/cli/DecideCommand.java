package dev.bylaw.cli;

import dev.bylaw.Decision;
import dev.bylaw.Explanation;
import dev.bylaw.Outcome;
import dev.bylaw.PolicyEngine;
import dev.bylaw.internal.suite.Case;
import dev.bylaw.internal.suite.CaseClock;
import dev.bylaw.internal.suite.CaseReader;
import dev.bylaw.internal.syntax.Problems;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
    name = "decide",
    description = "Reads one call a line as JSON, and prints one decision a line.")
final class DecideCommand implements Callable<Integer> {
  private static final String INPUT = "stdin";

  private final InputStream in;
  private final PrintWriter out;
  private final PrintWriter err;

  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description = "Policy files, folders of them, or an application.yml.")
  private List<Path> paths = List.of();

  @Option(names = "--explain", description = "Show what matched, what did not, and why.")
  private boolean explain;

  private int status = Bylaw.OK;

  DecideCommand(InputStream in, PrintWriter out, PrintWriter err) {
    this.in = in;
    this.out = out;
    this.err = err;
  }

  @Override
  public Integer call() {
    CaseClock clock = new CaseClock(InstantSource.system());
    PolicyEngine engine = Bylaw.load(paths, clock);
    Lines.each(in, INPUT, out, (line, number) -> out.println(answer(engine, clock, line, number)));
    return status;
  }

  /** A line that cannot be read is denied, so that answers and calls stay in step. */
  private ObjectNode answer(PolicyEngine engine, CaseClock clock, String line, int number) {
    ObjectNode json = JsonMapper.shared().createObjectNode();
    Problems problems = new Problems();
    Case call =
        problems.attempt(
            () -> new CaseReader(problems).read(Lines.json(INPUT, line, number), false));
    if (call == null || problems.errorCount() > 0) {
      status = Bylaw.FINDINGS;
      problems.errors().forEach(err::println);
      return json.put("outcome", Outcome.DENY.toString())
          .put("error", problems.errors().get(0).toString());
    }
    clock.moveTo(call);
    List<Explanation.Step> steps =
        explain ? engine.explain(call.principal(), call.call()).steps() : List.of();
    write(engine.decide(call.principal(), call.call()), json);
    if (explain) {
      ArrayNode list = json.putArray("explanation");
      for (Explanation.Step step : steps) {
        list.addObject()
            .put("policy", step.policyId())
            .put("rule", step.rule())
            .put("effect", step.effect())
            .put("matched", step.matched())
            .put("detail", step.detail());
      }
    }
    return json;
  }

  private static void write(Decision decision, ObjectNode json) {
    json.put("outcome", decision.outcome().toString())
        .put("by", decision.by())
        .put("reason", decision.reason());
    if (decision.cause() != null) {
      json.put("cause", decision.cause());
    }
    decision.warnings().forEach(json.putArray("warnings")::add);
    decision.appliedRules().forEach(json.putArray("appliedRules")::add);
    if (decision.verifyContext() != null) {
      json.put("source", decision.verifyContext().source().name())
          .put("result", decision.verifyContext().result().name());
    }
    if (decision.retryAfter() != null) {
      json.put("retryAfter", decision.retryAfter().toString());
    }
  }
}
